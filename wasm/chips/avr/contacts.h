/* Three spare registers stand for the card's contacts. Their counterpart is workers/chips/avr/emulator.ts. */
#pragma once

#include <avr/io.h>

/* The compiler may move no work across a signal. */
static void send_signal(uint8_t signal) {
    __asm__ volatile("out %0, %1" : : "I"(_SFR_IO_ADDR(GPIOR0)), "r"(signal) : "memory");
}

static uint8_t receive_byte(void) {
    return GPIOR1;
}

static void send_byte(uint8_t byte) {
    GPIOR2 = byte;
}
