/* What every role has: a set, its ring, private coins, and once it trusts an issuer, that issuer's public values. */
#pragma once

#include "lattice/wide_gaussian.h"
#include "lattice/wide_pack.h"
#include "lattice/wide_product.h"
#include "lattice/wide_sparse.h"
#include "schemes/v-ldaa/hash.h"
#include "schemes/v-ldaa/sets.h"

enum { VL_UNIFORM_POLYS = 12, VL_TERNARY_WIDTH = 2, VL_MOST_ROW = GADGET_MOST_DIGITS + 5 };

/* A chip only plays the TPM, whose proofs have one block. */
#ifdef ZK_ON_CHIP
enum { VL_MOST_BLOCKS = 1 };
#else
enum { VL_MOST_BLOCKS = VL_HOST_BLOCKS };
#endif

/* The rows are kept as transforms. Their uniform entries U0 to U11 come from the key's seed, so that nobody can plant
 * a trapdoor in them. */
typedef struct {
    bool present;
    uint8_t *key;
    uint8_t id[VL_DIGEST_BYTES];
    spectrum a_bar[2];  /* (1, U0) */
    spectrum a_tpm[2];  /* (U2, U3) */
    spectrum a_host[2]; /* (U4, U5) */
    spectrum a_ra[2];   /* (U6, 1) */
    spectrum a1[3];     /* the last three of (1, U7, U8, U9) */
    spectrum a2[3];     /* the last three of (0, 1, U10, U11) */
    int64_t *u;         /* U1 */
    int64_t *b;         /* k elements, and then u_RA */
} vl_group;

/* The base D of the basename that was used last. */
typedef struct {
    uint8_t id[VL_DIGEST_BYTES]; /* the id is zeros until a basename is used */
    int64_t *D;
    spectrum row[2]; /* (D, 1) */
} vl_base;

/* The shared steps need a party first in every role's state. It points into itself, so it must not be moved. */
typedef struct {
    vl_set set;
    scratch_space scratch;
    wide_ring ring;
    coin_source coins;
    gaussian_table mask_tables[VL_MOST_BLOCKS]; /* those last used for each block of a proof */
    bool is_tpm;                                /* it keeps only the rows that it uses, so that it fits a small chip */
    unsigned row_primes;
    unsigned most_primes;
    vl_group group;
    vl_base base;
} vl_party;

ZK_MUST_USE zk_status vl_party_open(vl_party *party, zk_call *call, const vl_recipe *recipe);
ZK_MUST_USE zk_status vl_party_init(void *state, zk_call *call, zk_bytes params);
void vl_party_release(void *state);
void vl_party_stir(void *state, zk_stream *rng);

/* Expands the uniform polynomials, which is all that making a key needs. */
void vl_group_expand(vl_party *party, zk_bytes seed);

/* Keeps a key that was decoded into group.b, once its seed is expanded. */
void vl_group_adopt(vl_party *party, const zk_bytes *pieces, size_t count);

zk_bytes vl_group_key(const vl_party *party);

/* Checks and pins a public key. The same one again does nothing. */
ZK_MUST_USE zk_status vl_trust(vl_party *party, zk_call *call, zk_bytes key);
ZK_MUST_USE zk_status vl_require_group(const vl_party *party, zk_call *call);
void vl_group_save(const vl_party *party, zk_call *call);
ZK_MUST_USE zk_status vl_group_load(vl_party *party, zk_call *call, zk_bytes *saved);

/* A framed basename is its length in four bytes and then the name, as in a message. This strips the length. */
ZK_INLINE zk_bytes vl_bare_name(zk_bytes framed) {
    zk_skip(&framed, VL_LENGTH_BYTES);
    return framed;
}

void vl_base_id(const vl_party *party, uint8_t out[VL_DIGEST_BYTES], zk_bytes framed);

/* Expands a basename's base, from the name or from the base's id. */
void vl_base_expand_id(vl_party *party, const uint8_t id[VL_DIGEST_BYTES]);
void vl_base_expand(vl_party *party, zk_bytes framed);
bool vl_base_is(const vl_party *party, zk_bytes framed);

/* Refuses a coefficient that is not below q. The bytes must be whole elements. */
ZK_MUST_USE zk_status vl_read_elements(const vl_party *party, zk_call *call, int64_t *out, zk_bytes bytes);
ZK_MUST_USE zk_status vl_check_endorsement_key(const vl_party *party, zk_call *call, zk_bytes key);

/* Reduces elements, and packs them into scratch space. */
zk_bytes vl_encode(const vl_party *party, int64_t *elements, size_t count);

/* Secret polynomials, at two bits a coefficient. */
void vl_write_ternary(const vl_party *party, zk_call *call, const char *field, const int64_t *x, size_t count);
ZK_MUST_USE zk_status vl_read_ternary(const vl_party *party, zk_call *call, zk_bytes *from, int64_t *x, size_t count);

/* Shows short polynomials of at most 32 bits, if the role is inspected. */
void vl_show(const vl_party *party, const zk_call *call, const char *name, const int64_t *x, size_t count);
void vl_show_count(const zk_call *call, const char *name, uint32_t count);

/* Reports progress, in the sets whose steps are long enough for it to be seen. */
void vl_progress(const vl_party *party, size_t done, size_t total);
