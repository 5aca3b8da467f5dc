/* Sums and products in the field, unrolled for the curve's number of words. Nothing here branches on an operand. */
#include "bigint/row.mac"
#include "curve.h"

#define WORDS CURVE_WORDS
#define BYTES (4 * WORDS)

#if WORDS % 2 != 0
#error "Sums take two words at a time."
#endif

    .section .rodata.prime, "a"
    .balign 4
    .type PRIME, %object
PRIME:
    .word CURVE_P_LIST
    .size PRIME, BYTES

    .type PRIME_HALVES, %object
PRIME_HALVES:
    .irp word, CURVE_P_LIST
        .word \word & 0xffff, \word >> 16
    .endr
    .size PRIME_HALVES, 2 * BYTES

/* Writes to r0 the words at r1 with those at r2, and moves all three past them. r3 is the mask of the second, if any. */
.macro combine_words first, later, masked=0
    .set at, 0
    .rept WORDS / 2
        ldm r1!, {r4, r5}
        ldm r2!, {r6, r7}
        .if \masked
            ands r6, r3
            ands r7, r3
        .endif
        .if at == 0
            \first r4, r6
        .else
            \later r4, r6
        .endif
        \later r5, r7
        stm r0!, {r4, r5}
        .set at, at + 8
    .endr
.endm

/* Makes the number that was just written both the result and the first operand, with p as the second. */
.macro again_with_p
    subs r0, #BYTES
    movs r1, r0
    ldr r2, =PRIME
.endm

/* The sum less p is negative unless it carried or did not borrow, and then p is added again. */
.macro add_and_reduce
    movs r3, #0
    combine_words adds, adcs
    adcs r3, r3
    again_with_p
    combine_words subs, sbcs
    movs r4, #0
    sbcs r3, r4
    again_with_p
    combine_words adds, adcs, 1
.endm

function fp_add
    push {r4-r7, lr}
    add_and_reduce
    pop {r4-r7, pc}
    .ltorg

function fp_sub
    push {r4-r7, lr}
    combine_words subs, sbcs
    sbcs r3, r3
    again_with_p
    combine_words adds, adcs, 1
    pop {r4-r7, pc}
    .ltorg

/* Loads the halves of a word of the number at r1. An offset reaches 16 words, and a plain add leaves the flags alone. */
.macro load_word index
    .if \index >= 16 && passed == 0
        movs r4, #64
        add r1, r4
        .set passed, 16
    .endif
    ldrh r4, [r1, #4 * (\index - passed)]
    ldrh r5, [r1, #4 * (\index - passed) + 2]
.endm

/* Multiplies the words of r1 from `first` on by the factor, and writes or adds them at `base` + `offset`. */
.macro product_row first, adds, base, offset
    start_row
    .set passed, 0
    .set index, \first
    .rept WORDS - \first
        load_word index
        multiply_word
        .if \adds
            add_word \base, \offset + 4 * index
        .else
            str r4, [\base, #\offset + 4 * index]
        .endif
        .set index, index + 1
    .endr
    end_row
    str r3, [\base, #\offset + BYTES]
    .if passed
        subs r1, #4 * passed
    .endif
.endm

/* A product has its double-length number at the top of the stack, and its result's address in r11. */
.macro start_product
    save_registers
    sub sp, #2 * BYTES
    mov r11, r0
.endm

/* Multiplies the factor by a word of p. Curves' primes have words of all ones or all zeros, which need no product. */
.macro reduction_word word
    .if \word == 0
        movs r4, #0
        adcs r4, r3
        movs r3, #0
        adcs r3, r3
    .elseif \word == 0xffffffff
        mov r4, r9
        mov r7, r10
        adcs r4, r3
        movs r3, #0
        adcs r3, r7
    .else
        .if skipped
            movs r4, #skipped
            add r1, r4
            .set skipped, 0
        .endif
        ldm r1!, {r4, r5}
        multiply_word
    .endif
    .if \word == 0 || \word == 0xffffffff
        .set skipped, skipped + 8
    .endif
.endm

/* Ends a product. Each row clears a word of the low half, and leaves its carry there to be added to the high half. */
function reduce_and_return
    add r0, sp, #BYTES
    mov r8, r0
    mov r0, sp
1:
    ldr r2, [r0]
    ldr r4, 3f
    muls r2, r4
    /* r10:r9 is the factor times 2^32 - 1. */
    movs r3, #0
    movs r5, r2
    subs r4, r3, r2
    sbcs r5, r3
    mov r9, r4
    mov r10, r5
    lsrs r4, r2, #16
    mov ip, r4
    uxth r2, r2
    ldr r1, 4f
    adds r3, #0
    .set at, 0
    .set skipped, 0
    .irp word, CURVE_P_LIST
        reduction_word \word
        add_word r0, at
        .set at, at + 4
    .endr
    end_row
    stm r0!, {r3}
    cmp r0, r8
    beq 2f
    b 1b
    .balign 4
3:  .word CURVE_MINUS_P_INVERSE_WORD
4:  .word PRIME_HALVES
2:
    mov r2, r0
    mov r1, sp
    mov r0, r11
    add_and_reduce
    add sp, #2 * BYTES
    restore_and_return
    .ltorg

function fp_mul
    start_product
    mov r9, r2
    adds r2, #BYTES - 4
    mov r8, r2
    mov r0, sp
    mov r4, r9
    load_factor r4, 0
    product_row 0, 0, r0, 0
1:
    adds r0, #4
    mov r4, r9
    adds r4, #4
    mov r9, r4
    load_factor r4, 0
    product_row 0, 1, r0, 0
    cmp r9, r8
    beq 2f
    b 1b
2:
    bl reduce_and_return

/* The products of different words count twice, and the squares of the words once. */
function fp_sqr
    start_product
    movs r0, #0
    str r0, [sp]
    str r0, [sp, #2 * BYTES - 4]
    movs r0, r1
    .set row, 0
    .rept WORDS - 1
        load_factor r0, 0
        adds r0, #4
        product_row (row + 1), row, sp, (4 * row)
        .set row, row + 1
    .endr

    mov r0, sp
    mov r2, sp
    .set at, 0
    .rept WORDS / 2
        ldm r0!, {r4-r7}
        .if at == 0
            adds r4, r4
        .else
            adcs r4, r4
        .endif
        adcs r5, r5
        adcs r6, r6
        adcs r7, r7
        stm r2!, {r4-r7}
        .set at, at + 16
    .endr

    /* r3 holds the carry between two squares. */
    movs r3, #0
    .set at, 0
    .rept WORDS
        ldm r1!, {r5}
        uxth r4, r5
        lsrs r5, #16
        movs r6, r4
        muls r6, r5
        muls r4, r4
        muls r5, r5
        lsls r7, r6, #17
        lsrs r6, #15
        adds r4, r7
        adcs r5, r6
        ldr r6, [sp, #at]
        ldr r7, [sp, #at + 4]
        lsrs r3, #1
        adcs r4, r6
        adcs r5, r7
        adcs r3, r3
        str r4, [sp, #at]
        str r5, [sp, #at + 4]
        .set at, at + 8
    .endr
    bl reduce_and_return
