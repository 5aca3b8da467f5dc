/* A few words at an unused address stand for the chip's bus. Their counterpart is workers/chips/cortex-m0/bus.ts. */
#pragma once

#define CONTACTS_START 0x30000000
#define CONTACT_BYTE 0
#define CONTACT_SIGNAL 4
#define CONTACT_HEAP_END 8
#define CONTACT_RANGE_START 12
#define CONTACT_CLASSIFY 16
#define CONTACT_DECLASSIFY 20

#ifndef __ASSEMBLER__
#include <stddef.h>
#include <stdint.h>

/* The compiler may move no work across a contact. */
static inline __attribute__((always_inline)) void write_contact(unsigned contact, uintptr_t value) {
    __asm__ volatile("str %0, [%1, %2]" : : "l"(value), "l"(CONTACTS_START), "n"(contact) : "memory");
}

static inline void send_signal(uint8_t signal) {
    write_contact(CONTACT_SIGNAL, signal);
}

static inline uint8_t receive_byte(void) {
    return (uint8_t)*(volatile uint32_t *)(CONTACTS_START + CONTACT_BYTE);
}

static inline void send_byte(uint8_t byte) {
    write_contact(CONTACT_BYTE, byte);
}

/* The marks of base/secret.h stay in the firmware, so that the test of constant time judges the image that ships. */
#define MARK_RANGE(contact, data, len) \
    (write_contact(CONTACT_RANGE_START, (uintptr_t)(data)), write_contact(contact, len))
#endif
