/* One call of a role's step: its inputs, its randomness, the message it writes and how it ends. */
#pragma once

#include "base/bytes.h"
#include "base/memory.h"
#include "base/secret.h"
#include "hash/stream.h"

/* wasm/bindings/core.ts reads these numbers. Everything after ZK_REJECTED is misuse. */
typedef enum {
    ZK_OK,
    ZK_REJECTED,
    ZK_OUT_OF_ORDER,
    ZK_BAD_ARGUMENT,
    ZK_BAD_STATE,
    ZK_LIMIT,
    ZK_NO_MEMORY,
} zk_status;

enum { ZK_MAX_INPUTS = 8 };

typedef struct {
    const char *name;
    size_t end;
} zk_field;

/* wasm/bindings/core.ts reads the first four members, as 32-bit words. */
typedef struct {
    const char *name;  /* the message's name, the failed check, or a sentence about the misuse */
    zk_buffer message; /* bytes */
    zk_buffer fields;  /* zk_field records */
    const char *part;  /* the first timed part; the table of steps sets it, and a step may rename it */
    bool out_of_memory;
    bool inspected;
    const zk_bytes *input;
    size_t input_count;
    zk_stream *rng;
} zk_call;

/* Starts a new timed part of the step, or reports progress in the current one if `part` is NULL. */
void ZK_IMPORT(zk_mark)(const char *part, uint32_t done, uint32_t total);

/* wasm/bindings/inspection.ts reads these numbers. */
typedef enum {
    ZK_AS_BYTES,
    ZK_AS_TEXT,
    ZK_AS_BITS,
    ZK_AS_U8,
    ZK_AS_U16,
    ZK_AS_I16,
    ZK_AS_U32,
    ZK_AS_I32
} zk_value_type;

/* Hands out an intermediate value of `count` elements, secret or not. Call it only if zk_inspected(call).
 * Lists of numbers that follow each other under one name are the rows of a matrix. */
void ZK_IMPORT(zk_show)(const char *name, zk_value_type type, const void *data, size_t count);

#ifdef ZK_ON_CHIP
#define zk_inspected(call) ((void)(call), false)
#else
#define zk_inspected(call) ((call)->inspected)
#endif

#ifdef ZK_TEST_BUILD
bool zk_check_is_disabled(const char *name);
#else
#define zk_check_is_disabled(name) false
#endif

/* The next three macros return from a function that has `zk_call *call` in scope. */

/* The one way to refuse received bytes. */
#define ZK_CHECK(condition, check_name) \
    ZK_REQUIRE((condition) || zk_check_is_disabled(check_name), ZK_REJECTED, check_name)

/* Ends the step on a mistake of the caller. */
#define ZK_REQUIRE(condition, status, sentence) \
    do { \
        if (!(condition)) { \
            call->name = (sentence); \
            return (status); \
        } \
    } while (0)

#define ZK_ALLOCATED(block) ZK_REQUIRE((block) != NULL, ZK_NO_MEMORY, "its memory is full")

#define ZK_TRY(expression) \
    do { \
        zk_status tried = (expression); \
        if (tried != ZK_OK) return tried; \
    } while (0)

/* Appends a named field to the message. A lack of memory is reported when the step ends. */
void zk_write(zk_call *call, const char *field, const void *data, size_t len);
void zk_write_flag(zk_call *call, const char *field, bool flag);
void zk_write_be32(zk_call *call, const char *field, uint32_t number);

/* Appends a field for the caller to fill, since a card has no room for a second copy of it. */
ZK_MUST_USE zk_status zk_add_field(zk_call *call, uint8_t **space, const char *field, size_t len);

/* Ends a step that wrote the message `name`. */
ZK_INLINE zk_status zk_send(zk_call *call, const char *name) {
    call->name = name;
    return ZK_OK;
}

/* Takes the next `len` bytes of a received message. */
ZK_MUST_USE zk_status zk_read(zk_call *call, zk_bytes *from, void *out, size_t len);
ZK_MUST_USE zk_status zk_read_flag(zk_call *call, zk_bytes *from, bool *flag);
ZK_MUST_USE zk_status zk_read_be32(zk_call *call, zk_bytes *from, uint32_t *number);

/* Takes the next `len` bytes where they lie, without a copy. */
ZK_MUST_USE zk_status zk_read_view(zk_call *call, zk_bytes *from, zk_bytes *view, size_t len);

/* The same for bytes that follow their number, which has four big-endian bytes. */
ZK_MUST_USE ZK_INLINE zk_status zk_read_counted(zk_call *call, zk_bytes *from, zk_bytes *view) {
    uint32_t len;
    ZK_TRY(zk_read_be32(call, from, &len));
    return zk_read_view(call, from, view, len);
}

/* Refuses a message of another length, so that it can be decoded where it lies. */
ZK_MUST_USE zk_status zk_expect_length(zk_call *call, zk_bytes message, size_t len);

/* Refuses bytes left over. */
ZK_MUST_USE zk_status zk_read_end(zk_call *call, zk_bytes from);

/* Reads a message that has a single field. */
ZK_MUST_USE zk_status zk_read_all(zk_call *call, zk_bytes from, void *out, size_t len);

/* A list of records in a saved state: its length in bytes, then the records. */
void zk_write_list(zk_call *call, const char *field, const zk_buffer *list);
ZK_MUST_USE zk_status zk_read_list(zk_call *call, zk_bytes *from, zk_buffer *list, size_t record_len);

/* Appends a copy of `bytes` to a buffer of the role's state. */
ZK_MUST_USE zk_status zk_append(zk_call *call, zk_buffer *buffer, zk_bytes bytes);

ZK_INLINE zk_bytes zk_contents(const zk_buffer *buffer) {
    return zk_view(buffer->data, buffer->len);
}

/* The input at `index`, or NULL if the caller left it out. */
ZK_INLINE const zk_bytes *zk_optional_input(const zk_call *call, size_t index) {
    return index < call->input_count ? &call->input[index] : NULL;
}
