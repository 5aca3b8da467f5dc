/* Times recorded calls against a module's native build, for the benchmark.
 *
 * Standard input has batches: a length in four little-endian bytes, and then calls as replay.c reads them. The
 * answer to a batch is one line, with "status checksum nanoseconds...;" for each call and a time for each part.
 * A batch is read whole and answered at its end, so that no step waits for a pipe. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX names it. */
#define _POSIX_C_SOURCE 200809L

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/abi.h"

enum { CALL_HEADER_BYTES = 6, MOST_MARKS = 1 << 16, OUTPUT_BUFFER_BYTES = 1 << 22 };

static uint64_t marks[MOST_MARKS];
static size_t mark_count;

static void note_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (mark_count < MOST_MARKS) marks[mark_count++] = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void zk_mark(const char *part, __attribute__((unused)) uint32_t done, __attribute__((unused)) uint32_t total) {
    if (part != NULL) note_time();
}

/* A benchmark inspects nothing. */
void zk_show(__attribute__((unused)) const char *name, __attribute__((unused)) zk_value_type type,
             __attribute__((unused)) const void *data, __attribute__((unused)) size_t count) {
}

/* FNV-1a. */
static uint32_t checksum_of(const zk_buffer *message) {
    uint32_t hash = 0x811c9dc5;
    for (size_t i = 0; i < message->len; i++) hash = (hash ^ message->data[i]) * 0x01000193;
    return hash;
}

static bool time_call(zk_slot **slot, uint8_t operation, zk_bytes request) {
    if (*slot == NULL) *slot = zk_open();
    if (*slot == NULL) return false;
    if (operation == 'd') {
        zk_destroy(*slot);
        *slot = NULL;
        return printf("0;") > 0;
    }
    mark_count = 0;
    note_time();
    uint8_t *copy = zk_request(*slot, request.len);
    if (copy == NULL) return false;
    memcpy(copy, request.data, request.len);
    zk_status status = operation == 'c' ? zk_create(*slot) : zk_step(*slot);
    note_time();
    printf("%d %" PRIu32, (int)status, checksum_of(&(*slot)->call.message));
    for (size_t i = 1; i < mark_count; i++) printf(" %" PRIu64, marks[i] - marks[i - 1]);
    return printf(";") > 0;
}

static bool time_batch(zk_slot **slots, zk_bytes batch) {
    while (batch.len >= CALL_HEADER_BYTES) {
        const uint8_t *header = batch.data;
        zk_bytes request = zk_view(header + CALL_HEADER_BYTES, zk_load_le32(header + 2));
        if (request.len > batch.len - CALL_HEADER_BYTES || !time_call(&slots[header[1]], header[0], request)) {
            return false;
        }
        zk_skip(&batch, CALL_HEADER_BYTES + request.len);
    }
    return printf("\n") > 0 && fflush(stdout) == 0;
}

int main(void) {
    static zk_slot *slots[UINT8_MAX + 1];
    static char output[OUTPUT_BUFFER_BYTES];
    bool healthy = setvbuf(stdout, output, _IOFBF, sizeof output) == 0;
    uint8_t length[4];
    while (healthy && fread(length, sizeof length, 1, stdin) == 1) {
        size_t len = zk_load_le32(length);
        uint8_t *batch = malloc(len + 1);
        healthy = batch != NULL && fread(batch, 1, len, stdin) == len && time_batch(slots, zk_view(batch, len));
        free(batch);
    }
    return healthy ? 0 : 1;
}
