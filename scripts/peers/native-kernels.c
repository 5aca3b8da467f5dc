/* Times one kernel of OpenSSL or GMP: native-kernels NAME BITS MILLISECONDS prints the mean in nanoseconds. */
#define _POSIX_C_SOURCE 200809L
#include <gmp.h>
#include <openssl/bn.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SHA3_BLOCK_BYTES = 136, MOST_LIMBS = 64 };

typedef struct {
    BIGNUM *a;
    BIGNUM *b;
    BIGNUM *modulus;
    BIGNUM *out;
    BN_CTX *scratch;
    BN_MONT_CTX *montgomery;
    mpz_t gmp_a;
    mpz_t gmp_b;
    mpz_t gmp_modulus;
    mpz_t gmp_out;
} operands;

/* Each does its work `times` times, and returns whether the library reported success. */
typedef int (*kernel)(operands *x, size_t times);

static int openssl_keccak(operands *x, size_t times) {
    static const unsigned char BLOCKS[1024 * SHA3_BLOCK_BYTES];
    unsigned char digest[32];
    (void)x;
    return EVP_Digest(BLOCKS, times * SHA3_BLOCK_BYTES - 1, digest, NULL, EVP_sha3_256(), NULL);
}

static int openssl_product(operands *x, size_t times) {
    int ok = 1;
    while (times-- > 0) ok &= BN_mod_mul_montgomery(x->out, x->a, x->b, x->montgomery, x->scratch);
    return ok;
}

static int openssl_square(operands *x, size_t times) {
    int ok = 1;
    while (times-- > 0) ok &= BN_mod_mul_montgomery(x->out, x->a, x->a, x->montgomery, x->scratch);
    return ok;
}

static int openssl_power(operands *x, size_t times) {
    int ok = 1;
    while (times-- > 0) ok &= BN_mod_exp_mont_consttime(x->out, x->a, x->b, x->modulus, x->scratch, x->montgomery);
    return ok;
}

static int gmp_wide_product(operands *x, size_t times) {
    mp_limb_t product[2 * MOST_LIMBS];
    const mp_limb_t *a = mpz_limbs_read(x->gmp_a);
    const mp_limb_t *b = mpz_limbs_read(x->gmp_b);
    mp_size_t limbs = (mp_size_t)mpz_size(x->gmp_a);
    while (times-- > 0) mpn_mul_n(product, a, b, limbs);
    return 1;
}

static int gmp_power(operands *x, size_t times) {
    while (times-- > 0) mpz_powm(x->gmp_out, x->gmp_a, x->gmp_b, x->gmp_modulus);
    return 1;
}

static const struct {
    const char *name;
    kernel run;
    size_t batch; /* between two readings of the clock */
} KERNELS[] = {
    {"openssl-keccak", openssl_keccak, 1024},     {"openssl-product", openssl_product, 1024},
    {"openssl-square", openssl_square, 1024},     {"openssl-power", openssl_power, 1},
    {"gmp-wide-product", gmp_wide_product, 1024}, {"gmp-power", gmp_power, 1},
};

/* An odd number of exactly `bits` bits, in both libraries. */
static BIGNUM *draw_number(mpz_t twin, int bits) {
    BIGNUM *number = BN_new();
    if (number == NULL || !BN_rand(number, bits, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ODD)) exit(1);
    char *digits = BN_bn2hex(number);
    mpz_init_set_str(twin, digits, 16);
    OPENSSL_free(digits);
    return number;
}

static double now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static int print_mean(kernel run, size_t batch, int bits, double duration_ns) {
    operands x = {.out = BN_new(), .scratch = BN_CTX_new(), .montgomery = BN_MONT_CTX_new()};
    x.a = draw_number(x.gmp_a, bits - 1);
    x.b = draw_number(x.gmp_b, bits - 1);
    x.modulus = draw_number(x.gmp_modulus, bits);
    mpz_init(x.gmp_out);
    if (!BN_MONT_CTX_set(x.montgomery, x.modulus, x.scratch) || !run(&x, batch)) return 1;

    size_t done = 0;
    double start = now_ns();
    for (; now_ns() - start < duration_ns; done += batch) {
        if (!run(&x, batch)) return 1;
    }
    printf("%f\n", (now_ns() - start) / (double)done);
    return 0;
}

int main(int count, char **arguments) {
    for (size_t i = 0; count == 4 && i < sizeof KERNELS / sizeof *KERNELS; i++) {
        if (strcmp(arguments[1], KERNELS[i].name) != 0) continue;
        int bits = (int)strtol(arguments[2], NULL, 10);
        return print_mean(KERNELS[i].run, KERNELS[i].batch, bits, strtod(arguments[3], NULL) * 1e6);
    }
    printf("OpenSSL %s and GMP %s\n", OpenSSL_version(OPENSSL_VERSION_STRING), gmp_version);
    return count == 1 ? 0 : 2;
}
