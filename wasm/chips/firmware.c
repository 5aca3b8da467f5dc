/* Serves one role's calls on a chip. The build puts it after the module's sources, and names the role as FIRMWARE_ROLE.
 * Its counterpart is workers/chips/chip-player.ts.
 *
 * A request is an operation, a length, and the byte strings of base/abi.h. The reply is the names of the later timed
 * parts and then of the first, the status, the name, the message and its fields. Numbers are as wide as a pointer, and
 * texts follow their length. */
#include "base/abi.h"
#include "contacts.h"
#include "signals.h"

/* With no other role to be found, the other roles' code drops out of the image. */
static const zk_role_type *const ONE_ROLE[] = {&FIRMWARE_ROLE, NULL};
#define zk_module_roles ONE_ROLE
#include "base/abi.c"

enum { OPERATION_CREATE, OPERATION_STEP, OPERATION_SAVE };

/* The room for a longer reply is given back, so that it does not count in later steps. */
enum { MOST_KEPT_REPLY_BYTES = 8192 };

static void send_number(size_t number) {
    for (unsigned i = 0; i < sizeof number; i++, number >>= 8) send_byte((uint8_t)number);
}

static size_t receive_number(void) {
    size_t number = 0;
    for (unsigned i = 0; i < sizeof number; i++) number |= (size_t)receive_byte() << 8 * i;
    return number;
}

static void send_bytes(zk_bytes bytes) {
    send_number(bytes.len);
    for (size_t i = 0; i < bytes.len; i++) send_byte(bytes.data[i]);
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
        uint8_t wanted = receive_byte();
        size_t len = receive_number();
        uint8_t *request = zk_request(slot, len);
        for (size_t i = 0; i < len; i++) {
            uint8_t byte = receive_byte(); /* also without room for it, so that the next request starts in its place */
            if (request != NULL) request[i] = byte;
        }

        send_signal(SIGNAL_START);
        zk_status status = perform(slot, wanted);
        send_signal(SIGNAL_STOP);
        send_reply(&slot->call, status);
        if (slot->call.message.capacity > MOST_KEPT_REPLY_BYTES) zk_buffer_free(&slot->call.message);
        send_signal(SIGNAL_DONE);
    }
}
