/* Keccak-f[1600]. The state moves between two copies on the stack, which every load reaches without a pointer. */
#include "contacts.h"
#include "function.mac"
#include "signals.h"

#define STATE 0
#define SPARE 200
#define PARITY 400
#define EFFECT 440
#define NEXT_CONSTANT 480
#define CALLERS_STATE 484
#define FRAME 492

    .section .rodata.round_constants, "a"
    .balign 4
    .type ROUND_CONSTANTS, %object
ROUND_CONSTANTS:
    .quad 0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000
    .quad 0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009
    .quad 0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a
    .quad 0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003
    .quad 0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a
    .quad 0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008
    .size ROUND_CONSTANTS, . - ROUND_CONSTANTS

.macro signal value
    movs r3, #CONTACTS_START >> 24
    lsls r3, #24
    movs r2, #\value
    str r2, [r3, #CONTACT_SIGNAL]
.endm

/* Copies a state from r1 to r0. */
.macro copy_state
    .rept 10
        ldm r1!, {r3-r7}
        stm r0!, {r3-r7}
    .endr
.endm

/* Works out what theta adds to each column. */
.macro theta from
    add r0, sp, #\from
    .irp half, 0, 20
        ldm r0!, {r1-r5}
        .rept 4
            adds r0, #20
            ldm r0!, {r6, r7}
            eors r1, r6
            eors r2, r7
            ldm r0!, {r6, r7}
            eors r3, r6
            eors r4, r7
            ldm r0!, {r6}
            eors r5, r6
        .endr
        add r6, sp, #PARITY + \half
        stm r6!, {r1-r5}
        subs r0, #160
    .endr
    movs r4, #0
    .irp x, 0, 1, 2, 3, 4
        ldr r0, [sp, #PARITY + 8 * ((\x + 1) % 5)]
        ldr r1, [sp, #PARITY + 8 * ((\x + 1) % 5) + 4]
        adds r0, r0
        adcs r1, r1
        adcs r0, r4
        ldr r2, [sp, #PARITY + 8 * ((\x + 4) % 5)]
        ldr r3, [sp, #PARITY + 8 * ((\x + 4) % 5) + 4]
        eors r0, r2
        eors r1, r3
        str r0, [sp, #EFFECT + 8 * \x]
        str r1, [sp, #EFFECT + 8 * \x + 4]
    .endr
.endm

/* Takes the lane that pi moves to (x, y) through theta and rho. A rotation by 32 swaps its words. */
.macro lane from, x, y, rotation, low, high
    .set column, (\x + 3 * \y) % 5
    .set swap, 4 * (\rotation / 32)
    .set shift, \rotation % 32
    ldr r5, [sp, #\from + 8 * (column + 5 * \x) + swap]
    ldr r7, [sp, #EFFECT + 8 * column + swap]
    eors r5, r7
    ldr r6, [sp, #\from + 8 * (column + 5 * \x) + 4 - swap]
    ldr r7, [sp, #EFFECT + 8 * column + 4 - swap]
    eors r6, r7
    lsls \low, r5, #shift
    .if shift
        lsrs r7, r6, #32 - shift
        orrs \low, r7
        lsls r6, #shift
        lsrs r5, #32 - shift
        orrs r6, r5
    .endif
    mov \high, r6
.endm

.macro chi_word to, own, next, after
    movs r5, \after
    bics r5, \next
    eors r5, \own
    str r5, [sp, #\to]
.endm

.macro chi to
    chi_word (\to), r0, r1, r2
    chi_word (\to + 8), r1, r2, r3
    chi_word (\to + 16), r2, r3, r4
    chi_word (\to + 24), r3, r4, r0
    chi_word (\to + 32), r4, r0, r1
.endm

/* The low words of a row lie in r0 to r4, and the high words wait in r8 to r12. */
.macro row from, to, y, a, b, c, d, e
    lane \from, 0, \y, \a, r0, r8
    lane \from, 1, \y, \b, r1, r9
    lane \from, 2, \y, \c, r2, r10
    lane \from, 3, \y, \d, r3, r11
    lane \from, 4, \y, \e, r4, r12
    chi (\to + 40 * \y)
    mov r0, r8
    mov r1, r9
    mov r2, r10
    mov r3, r11
    mov r4, r12
    chi (\to + 40 * \y + 4)
.endm

/* Each row comes with the rotations of its lanes. The next round's constant is left at r0. */
.macro round from, to
    theta \from
    row \from, \to, 0, 0, 44, 43, 21, 14
    row \from, \to, 1, 28, 20, 3, 45, 61
    row \from, \to, 2, 1, 6, 25, 8, 18
    row \from, \to, 3, 27, 36, 10, 15, 56
    row \from, \to, 4, 62, 55, 39, 41, 2
    ldr r0, [sp, #NEXT_CONSTANT]
    ldm r0!, {r1, r2}
    str r0, [sp, #NEXT_CONSTANT]
    ldr r3, [sp, #\to]
    ldr r4, [sp, #\to + 4]
    eors r3, r1
    eors r4, r2
    str r3, [sp, #\to]
    str r4, [sp, #\to + 4]
.endm

function zk_keccak_permute
    signal SIGNAL_HASH_START
    save_registers
    sub sp, #FRAME
    str r0, [sp, #CALLERS_STATE]
    ldr r1, =ROUND_CONSTANTS
    str r1, [sp, #NEXT_CONSTANT]
    movs r1, r0
    mov r0, sp
    copy_state
    b 1f
    .ltorg
1:
    round STATE, SPARE
    round SPARE, STATE
    ldr r1, =ROUND_CONSTANTS + 24 * 8
    cmp r0, r1
    beq 2f
    bl 1b /* no other branch reaches that far */
2:
    ldr r0, [sp, #CALLERS_STATE]
    mov r1, sp
    copy_state
    add sp, #FRAME
    signal SIGNAL_HASH_STOP
    restore_and_return
    .ltorg
