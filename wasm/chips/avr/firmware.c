/* Serves one role's calls on an ATmega1284P. The build puts it after the module's sources, and names the role as
 * FIRMWARE_ROLE. Its counterpart is workers/avr/chip-player.ts.
 *
 * A request arrives through GPIOR1: an operation, a length, and the byte strings of base/abi.h. The reply leaves
 * through GPIOR2: the names of the later timed parts and then of the first, the status, the name, the message and its
 * fields. Numbers take two bytes, and texts follow their length. */
#include <avr/io.h>

#include "base/abi.h"
#include "signals.h"

/* With no other role to be found, the reader's code drops out of the image. */
static const zk_role_type *const ONE_ROLE[] = {&FIRMWARE_ROLE, NULL};
#define zk_module_roles ONE_ROLE
#include "base/abi.c"

enum { OPERATION_CREATE, OPERATION_STEP, OPERATION_SAVE };

/* The compiler may move no work across a signal. */
static void send_signal(uint8_t signal) {
    __asm__ volatile("out %0, %1" : : "I"(_SFR_IO_ADDR(GPIOR0)), "r"(signal) : "memory");
}

static void send_number(size_t number) {
    GPIOR2 = (uint8_t)number;
    GPIOR2 = (uint8_t)(number >> 8);
}

static void send_bytes(zk_bytes bytes) {
    send_number(bytes.len);
    for (size_t i = 0; i < bytes.len; i++) GPIOR2 = bytes.data[i];
}

static void send_text(const char *text) {
    send_bytes(zk_text(text != NULL ? text : ""));
}

void zk_mark(const char *part, uint32_t done, uint32_t total) {
    if (part == NULL) return;
    send_signal(SIGNAL_STOP);
    send_text(part);
    send_signal(SIGNAL_START);
}

static void send_reply(const zk_call *call, zk_status status) {
    const zk_field *fields = (const zk_field *)call->fields.data;
    size_t field_count = call->fields.len / sizeof *fields;
    send_text(call->part);
    send_number(status);
    send_text(call->name);
    send_bytes(zk_view(call->message.data, call->message.len));
    send_number(field_count);
    for (size_t i = 0; i < field_count; i++) {
        send_text(fields[i].name);
        send_number(fields[i].end);
    }
}

static zk_status perform(zk_slot *slot, uint8_t wanted) {
    zk_call *call = &slot->call;
    if (slot->request == NULL) clear_reply(call);
    ZK_ALLOCATED(slot->request);
    if (wanted == OPERATION_CREATE) return zk_create(slot);
    return wanted == OPERATION_STEP ? zk_step(slot) : zk_save(slot);
}

int main(void) {
    zk_slot *slot = zk_open();
    for (;;) {
        uint8_t wanted = GPIOR1;
        size_t len = GPIOR1;
        len |= (size_t)GPIOR1 << 8;
        uint8_t *request = zk_request(slot, len);
        for (size_t i = 0; i < len; i++) {
            uint8_t byte = GPIOR1; /* also without room for it, so that the next request starts in its place */
            if (request != NULL) request[i] = byte;
        }

        send_signal(SIGNAL_START);
        zk_status status = perform(slot, wanted);
        send_signal(SIGNAL_STOP);
        send_reply(&slot->call, status);
        send_signal(SIGNAL_DONE);
    }
}
