#include "schemes/tpm2/wire.h"

enum {
    TPM_SIZE_AT = 2,
    TPM_HEADER_BYTES = 10, /* tag, size and code */
    TPM_SUCCESS = 0,
};

static const uint8_t TPM_TAGS[2][2] = {{0x80, 0x01}, {0x80, 0x02}}; /* without sessions, and with */
static const uint8_t TPM_EMPTY_PASSWORD[] = {0x40, 0, 0, 9, 0, 0, 0, 0, 0};
static const uint8_t TPM_PASSWORD_ACCEPTED[] = {0, 0, 1, 0, 0};

static const struct {
    uint8_t len;
    uint8_t bytes[6];
} TPM_CONSTANTS[] = {
    [TPM_NO_POINT] = {6, {0, 4, 0, 0, 0, 0}},
    [TPM_NO_BASENAME] = {4, {0, 0, 0, 0}},
    [TPM_SHA256_AS_OWNER] = {6, {0, 0x0B, 0x40, 0, 0, 1}},
    [TPM_ECDAA_SHA256] = {4, {0, 0x1A, 0, 0x0B}},
};

static size_t keys_of(tpm_command command) {
    if (command == TPM_HASH || command == TPM_HASH_SEQUENCE) return 0;
    return command == TPM_CERTIFY ? 2 : 1;
}

static bool uses_key(tpm_command command) {
    return keys_of(command) > 0;
}

enum { MOST_SESSION_BYTES = 4 + 2 * sizeof TPM_EMPTY_PASSWORD };

static zk_bytes empty_passwords(uint8_t space[MOST_SESSION_BYTES], tpm_command command) {
    size_t len = keys_of(command) * sizeof TPM_EMPTY_PASSWORD;
    zk_store_be32(space, (uint32_t)len);
    for (size_t at = 0; at < len; at += sizeof TPM_EMPTY_PASSWORD) {
        memcpy(space + 4 + at, TPM_EMPTY_PASSWORD, sizeof TPM_EMPTY_PASSWORD);
    }
    return zk_view(space, 4 + len);
}

static void store_be16(uint8_t out[2], size_t value) {
    out[0] = (uint8_t)(value >> 8);
    out[1] = (uint8_t)value;
}

static zk_status read_expected(zk_call *call, zk_bytes *from, const uint8_t *expected, size_t len) {
    uint8_t found[MOST_SESSION_BYTES];
    ZK_ASSERT(len <= sizeof found);
    ZK_TRY(zk_read(call, from, found, len));
    ZK_CHECK(zk_equal(found, expected, len), "tpm-format");
    return ZK_OK;
}

void tpm_write_constant(zk_call *call, const char *field, tpm_constant constant) {
    zk_write(call, field, TPM_CONSTANTS[constant].bytes, TPM_CONSTANTS[constant].len);
}

zk_status tpm_read_constant(zk_call *call, zk_bytes *from, tpm_constant constant) {
    return read_expected(call, from, TPM_CONSTANTS[constant].bytes, TPM_CONSTANTS[constant].len);
}

/* The sizes are filled in when the message is sent. */
static void write_header(zk_call *call, tpm_command command, uint32_t code) {
    zk_write(call, "tag", TPM_TAGS[uses_key(command)], 2);
    zk_write_be32(call, "size", 0);
    zk_write_be32(call, "code", code);
}

static void fill_size(zk_call *call, size_t at, size_t size) {
    if (!call->out_of_memory) zk_store_be32(call->message.data + at, (uint32_t)size);
}

void tpm_start_command(zk_call *call, tpm_command command, const uint8_t *handles) {
    write_header(call, command, command);
    if (!uses_key(command)) return;
    uint8_t space[MOST_SESSION_BYTES];
    zk_bytes sessions = empty_passwords(space, command);
    zk_write(call, "handle", handles, keys_of(command) * TPM_HANDLE_BYTES);
    zk_write(call, "session", sessions.data, sessions.len);
}

zk_status tpm_send_command(zk_call *call, const char *name) {
    fill_size(call, TPM_SIZE_AT, call->message.len);
    return zk_send(call, name);
}

void tpm_start_response(zk_call *call, tpm_command command) {
    write_header(call, command, TPM_SUCCESS);
    if (uses_key(command)) zk_write_be32(call, "parameterSize", 0);
}

zk_status tpm_send_response(zk_call *call, tpm_command command, const char *name) {
    if (uses_key(command)) {
        fill_size(call, TPM_HEADER_BYTES, call->message.len - TPM_HEADER_BYTES - 4);
        zk_write(call, "session", TPM_PASSWORD_ACCEPTED, sizeof TPM_PASSWORD_ACCEPTED);
    }
    return tpm_send_command(call, name);
}

/* The code comes before the tag, since a response that reports an error has no session. */
static zk_status read_header(zk_call *call, zk_bytes *message, tpm_command command, uint32_t code) {
    uint8_t header[TPM_HEADER_BYTES];
    size_t len = message->len;
    ZK_TRY(zk_read(call, message, header, sizeof header));
    ZK_CHECK(zk_load_be32(header + TPM_SIZE_AT) == len, "length");
    ZK_CHECK(zk_load_be32(header + TPM_SIZE_AT + 4) == code, "tpm-code");
    ZK_CHECK(zk_equal(header, TPM_TAGS[uses_key(command)], 2), "tpm-format");
    return ZK_OK;
}

zk_status tpm_open_command(zk_call *call, zk_bytes *message, tpm_command command,
                           const uint8_t handle[TPM_HANDLE_BYTES]) {
    ZK_TRY(read_header(call, message, command, command));
    if (!uses_key(command)) return ZK_OK;
    uint8_t named[TPM_HANDLE_BYTES];
    ZK_TRY(zk_read(call, message, named, sizeof named));
    ZK_CHECK(zk_equal(named, handle, sizeof named), "tpm-handle");
    uint8_t space[MOST_SESSION_BYTES];
    zk_bytes sessions = empty_passwords(space, command);
    return read_expected(call, message, sessions.data, sessions.len);
}

zk_status tpm_open_response(zk_call *call, zk_bytes *message, tpm_command command) {
    ZK_TRY(read_header(call, message, command, TPM_SUCCESS));
    if (!uses_key(command)) return ZK_OK;
    zk_bytes rest = *message;
    uint32_t size;
    ZK_TRY(zk_read_be32(call, &rest, &size));
    ZK_TRY(zk_read_view(call, &rest, message, size));
    for (size_t i = 0; i < keys_of(command); i++) {
        ZK_TRY(read_expected(call, &rest, TPM_PASSWORD_ACCEPTED, sizeof TPM_PASSWORD_ACCEPTED));
    }
    return zk_read_end(call, rest);
}

void tpm_write_sized(zk_call *call, const char *field, zk_bytes data) {
    uint8_t bytes[2 + TPM_MAX_DATA_BYTES];
    ZK_ASSERT(data.len <= TPM_MAX_DATA_BYTES);
    store_be16(bytes, data.len);
    memcpy(bytes + 2, data.data, data.len);
    zk_write(call, field, bytes, 2 + data.len);
}

zk_status tpm_read_sized(zk_call *call, zk_bytes *from, zk_bytes *data, size_t most) {
    uint8_t size[2];
    ZK_TRY(zk_read(call, from, size, sizeof size));
    size_t len = (size_t)size[0] << 8 | size[1];
    ZK_CHECK(len <= most, "length");
    return zk_read_view(call, from, data, zk_min(len, most));
}

static zk_status read_padded(zk_call *call, zk_bytes *from, uint8_t padded[CURVE_BYTES]) {
    zk_bytes number;
    ZK_TRY(tpm_read_sized(call, from, &number, CURVE_BYTES));
    memset(padded, 0, CURVE_BYTES);
    memcpy(padded + CURVE_BYTES - number.len, number.data, number.len);
    return ZK_OK;
}

zk_status tpm_read_scalar(zk_call *call, zk_bytes *from, scalar *out) {
    uint8_t padded[CURVE_BYTES];
    ZK_TRY(read_padded(call, from, padded));
    return scalar_read(call, &(zk_bytes){padded, sizeof padded}, out);
}

void tpm_write_point(zk_call *call, const char *field, const g1_point *point) {
    uint8_t coordinates[2][2 + CURVE_BYTES];
    for (size_t i = 0; i < 2; i++) {
        store_be16(coordinates[i], CURVE_BYTES);
        fp_to_bytes(coordinates[i] + 2, i == 0 ? &point->x : &point->y);
    }
    tpm_write_sized(call, field, zk_view(coordinates, sizeof coordinates));
}

zk_status tpm_read_point(zk_call *call, zk_bytes *from, g1_point *out) {
    zk_bytes coordinates;
    ZK_TRY(tpm_read_sized(call, from, &coordinates, TPM_MAX_DATA_BYTES));
    for (size_t i = 0; i < 2; i++) {
        uint8_t padded[CURVE_BYTES];
        ZK_TRY(read_padded(call, &coordinates, padded));
        ZK_CHECK(fp_from_bytes(i == 0 ? &out->x : &out->y, padded), "coordinate-range");
    }
    ZK_CHECK(tpm_is_on_curve(out), "on-curve");
    out->is_identity = false;
    return zk_read_end(call, coordinates);
}

size_t tpm_trimmed_len(const scalar *nonce) {
    uint8_t bytes[CURVE_BYTES];
    size_t len = CURVE_BYTES;
    scalar_to_bytes(bytes, nonce);
    while (len > 0 && bytes[CURVE_BYTES - len] == 0) len--;
    return len;
}

static zk_bytes nonce_as_sent(uint8_t space[CURVE_BYTES], const tpm_proof *proof) {
    scalar_to_bytes(space, &proof->nonce);
    return zk_view(space + CURVE_BYTES - proof->nonce_len, proof->nonce_len);
}

void tpm_write_nonce(zk_call *call, const char *field, const tpm_proof *proof) {
    uint8_t space[CURVE_BYTES];
    tpm_write_sized(call, field, nonce_as_sent(space, proof));
}

zk_status tpm_read_nonce(zk_call *call, zk_bytes *from, tpm_proof *proof) {
    size_t before = from->len;
    ZK_TRY(tpm_read_scalar(call, from, &proof->nonce));
    proof->nonce_len = before - from->len - 2;
    return ZK_OK;
}

void tpm_challenge(scalar *c, const tpm_proof *proof, const uint8_t digest[SHA256_BYTES]) {
    uint8_t space[CURVE_BYTES];
    uint8_t hashed[SHA256_BYTES];
    zk_sha256_of_parts(hashed, (zk_bytes[]){nonce_as_sent(space, proof), zk_view(digest, SHA256_BYTES)}, 2);
    scalar_from_long_bytes(c, hashed, sizeof hashed);
}

bool tpm_is_on_curve(const g1_point *point) {
    fp y_squared;
    fp curve_side;
    fp_sqr(&y_squared, &point->y);
    g1_curve_side(&curve_side, &point->x);
    return fp_equal(&y_squared, &curve_side);
}
