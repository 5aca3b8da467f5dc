/* Serves the card's calls on an ATmega1284P, for a test in an emulator.
 *
 * The test feeds requests through one general-purpose register, each after its length in two bytes, and
 * takes replies from another: a status, a length and the message. The first request creates the role. */
#include <avr/io.h>

#include "base/abi.h"

void zk_mark(const char *part, uint32_t done, uint32_t total) {
    (void)part;
    (void)done;
    (void)total;
}

int main(void) {
    zk_slot *slot = zk_open();
    for (bool created = false;; created = true) {
        size_t len = GPIOR1;
        len |= (size_t)GPIOR1 << 8;
        uint8_t *request = zk_request(slot, len);
        for (size_t i = 0; i < len; i++) request[i] = GPIOR1;

        GPIOR2 = (uint8_t)(created ? zk_step(slot) : zk_create(slot));
        const zk_buffer *message = &slot->call.message;
        GPIOR2 = (uint8_t)message->len;
        GPIOR2 = (uint8_t)(message->len >> 8);
        for (size_t i = 0; i < message->len; i++) GPIOR2 = message->data[i];
    }
}
