/* Replays recorded calls against a module's native build, and prints each reply as a line.
 *
 * A call on standard input is: the operation (c, s, v, l or d for create, step, save, load and destroy),
 * a slot number in one byte, the request's length in four little-endian bytes, and the request.
 * A reply is: status|name|message in hex|field:end ...
 * In a test build, each argument names a check to disable. */
#include <stdio.h>

#include "base/abi.h"

static char **disabled_checks;

#ifdef ZK_TEST_BUILD
bool zk_check_is_disabled(const char *name) {
    for (char **check = disabled_checks; *check != NULL; check++) {
        if (strcmp(*check, name) == 0) return true;
    }
    return false;
}
#endif

void zk_mark(const char *part, uint32_t done, uint32_t total) {
}

static zk_status run_operation(zk_slot *slot, uint8_t operation) {
    if (operation == 'c') return zk_create(slot);
    if (operation == 'v') return zk_save(slot);
    return operation == 'l' ? zk_load(slot) : zk_step(slot);
}

static void print_reply(const zk_call *call, zk_status status) {
    const zk_field *fields = (const zk_field *)call->fields.data;
    printf("%d|%s|", (int)status, call->name);
    for (size_t i = 0; status == ZK_OK && i < call->message.len; i++) printf("%02x", call->message.data[i]);
    printf("|");
    for (size_t i = 0; status == ZK_OK && i < call->fields.len / sizeof *fields; i++) {
        printf("%s:%zu ", fields[i].name, fields[i].end);
    }
    printf("\n");
}

static bool serve_call(zk_slot **slot, uint8_t operation, size_t len) {
    if (*slot == NULL) *slot = zk_open();
    if (*slot == NULL) return false;
    if (operation == 'd') {
        zk_destroy(*slot);
        *slot = NULL;
        return true;
    }
    uint8_t *request = zk_request(*slot, len);
    if (request == NULL || fread(request, 1, len, stdin) != len) return false;
    zk_status status = run_operation(*slot, operation);
    print_reply(&(*slot)->call, status);
    return true;
}

int main(int argc, char **argv) {
    disabled_checks = argv + 1;
    zk_slot *slots[UINT8_MAX + 1] = {0};
    uint8_t header[6];
    bool healthy = true;
    while (healthy && fread(header, sizeof header, 1, stdin) == 1) {
        healthy = serve_call(&slots[header[1]], header[0], zk_load_le32(header + 2));
    }
    for (size_t i = 0; i < ZK_COUNT(slots); i++) {
        if (slots[i] != NULL) zk_destroy(slots[i]);
    }
    return healthy ? 0 : 1;
}
