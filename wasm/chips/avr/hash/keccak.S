; Keccak-f[1600] for an 8-bit AVR, in place of hash/keccak.c. Its cycles do not depend on the state.
;
; It works on a copy at a fixed address, so that one instruction reaches any byte. A lane is held in one of two banks
; of eight registers. Rotating by whole bytes is only an order of storing, so no lane moves by more than four bits.
#include <avr/io.h>

#include "signals.h"

#define BANK_A 2
#define BANK_B 10
#define SPARE r18
#define COUNT r19
#define ROUNDS_LEFT r20

    .lcomm lanes, 200
    .lcomm parities, 40
    .lcomm effects, 40

    .section .progmem.data.keccak, "a", @progbits
    .type KECCAK_ROUND_CONSTANTS, @object
KECCAK_ROUND_CONSTANTS:
    .quad 0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000
    .quad 0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009
    .quad 0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a
    .quad 0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003
    .quad 0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a
    .quad 0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008
    .size KECCAK_ROUND_CONSTANTS, . - KECCAK_ROUND_CONSTANTS

.macro signal value
    ldi SPARE, \value
    out _SFR_IO_ADDR(GPIOR0), SPARE
.endm

.macro point low, address
    ldi \low, lo8(\address)
    ldi \low + 1, hi8(\address)
.endm

.macro load bank, address
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    lds \bank + \i, \address + \i
    .endr
.endm

.macro xor_with bank, address
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    lds r0, \address + \i
    eor \bank + \i, r0
    .endr
.endm

.macro left_one bank
    lsl \bank
    .irp i, 1, 2, 3, 4, 5, 6, 7
    rol \bank + \i
    .endr
    adc \bank, r1
.endm

.macro right_one bank
    bst \bank, 0
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    ror \bank + \i
    .endr
    bld \bank + 7, 7
.endm

; Stores the bank, rotated left by `count` bits.
.macro store_rotated bank, address, count
    .if \count % 8 <= 4
    .rept \count % 8
    left_one \bank
    .endr
    .else
    .rept 8 - \count % 8
    right_one \bank
    .endr
    .endif
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    sts \address + (\i + (\count + 3) / 8) % 8, \bank + \i
    .endr
.endm

.macro load_after_theta bank, lane
    load \bank, (lanes+8*\lane)
    xor_with \bank, (effects+8*(\lane%5))
.endm

; The parity of each column, and then what theta adds to each.
.macro theta
    .irp x, 0, 1, 2, 3, 4
    load BANK_A, (lanes+8*\x)
    .irp y, 1, 2, 3, 4
    xor_with BANK_A, (lanes+8*\x+40*\y)
    .endr
    store_rotated BANK_A, (parities+8*\x), 0
    .endr
    .irp x, 0, 1, 2, 3, 4
    load BANK_A, (parities+8*((\x+1)%5))
    left_one BANK_A
    xor_with BANK_A, (parities+8*((\x+4)%5))
    store_rotated BANK_A, (effects+8*\x), 0
    .endr
.endm

; Pi moves all lanes but the first around one cycle, (x, y) to (y, 2x + 3y), and rho rotates the one at place t of it
; by (t + 1)(t + 2) / 2. Each lane is picked up before the one behind it is put in its place.
.macro rho_pi
    load_after_theta BANK_A, 0
    store_rotated BANK_A, lanes, 0
    load_after_theta BANK_A, 1
    .set held, BANK_A
    .set lane, 1
    .set place, 0
    .rept 24
    .set lane, lane / 5 + 5 * ((2 * (lane % 5) + 3 * (lane / 5)) % 5)
    .set free, BANK_A + BANK_B - held
    .if place < 23
    load_after_theta free, lane
    .endif
    store_rotated held, (lanes+8*lane), ((place+1)*(place+2)/2%64)
    .set held, free
    .set place, place + 1
    .endr
.endm

; A row at a time, and in it a byte of each lane at a time.
.macro chi
    point 28, lanes
    ldi COUNT, 5
2:  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    .irp x, 0, 1, 2, 3, 4
    ldd BANK_A + \x, Y + 8 * \x + \i
    .endr
    .irp x, 0, 1, 2, 3, 4
    mov r0, BANK_A + (\x + 1) % 5
    com r0
    and r0, BANK_A + (\x + 2) % 5
    eor r0, BANK_A + \x
    std Y + 8 * \x + \i, r0
    .endr
    .endr
    adiw r28, 40
    dec COUNT
    breq 3f
    rjmp 2b
3:
.endm

; Z walks through the constants.
.macro iota
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    lpm BANK_A + \i, Z+
    .endr
    xor_with BANK_A, lanes
    store_rotated BANK_A, lanes, 0
.endm

#define KEPT_BY_CALLEE 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
#define KEPT_IN_REVERSE 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2

    .text
    .global zk_keccak_permute
    .type zk_keccak_permute, @function
zk_keccak_permute:
    signal SIGNAL_HASH_START
    .irp register, KEPT_BY_CALLEE
    push \register
    .endr
    movw r26, r24
    point 28, lanes
    ldi COUNT, 200
copy_in:
    ld r0, X+
    st Y+, r0
    dec COUNT
    brne copy_in

    point 30, KECCAK_ROUND_CONSTANTS
    ldi ROUNDS_LEFT, 24
round:
    theta
    rho_pi
    chi
    iota
    dec ROUNDS_LEFT
    breq finish
    jmp round

finish:
    movw r26, r24
    point 28, lanes
    ldi COUNT, 200
copy_out_and_wipe:
    ld r0, Y
    st Y+, r1
    st X+, r0
    dec COUNT
    brne copy_out_and_wipe
    point 26, parities
    point 28, effects
    ldi COUNT, 40
wipe_columns:
    st X+, r1
    st Y+, r1
    dec COUNT
    brne wipe_columns
    .irp register, KEPT_IN_REVERSE
    pop \register
    .endr
    signal SIGNAL_HASH_STOP
    ret
    .size zk_keccak_permute, . - zk_keccak_permute
