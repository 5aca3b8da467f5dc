/* The row of products that row.h declares. Its time depends on its length alone. */
#include "bigint/row.mac"

#define BLOCK_WORDS 8

/* Takes `words` words at a time until r1 reaches `end`. A comparison that fails leaves the carry flag clear. */
.macro loop_until end, words
    cmp r1, \end
    bne 1f
    b 3f
1:
    .set at, 0
    .rept \words
        ldrh r4, [r1, #at]
        ldrh r5, [r1, #at + 2]
        multiply_word
        add_word r0, at
        .set at, at + 4
    .endr
    end_row
    adds r0, #at
    adds r1, #at
    cmp r1, \end
    beq 3f
    b 1b
3:
.endm

function add_row
    push {r4-r7, lr}
    mov r4, r8
    push {r4}
    lsls r3, #2
    adds r4, r1, r3
    mov r8, r4
    movs r4, #4 * BLOCK_WORDS - 1
    ands r3, r4
    adds r3, r1
    mov lr, r3
    lsrs r4, r2, #16
    mov ip, r4
    uxth r2, r2
    movs r3, #0
    loop_until lr, 1
    loop_until r8, BLOCK_WORDS
    movs r0, r3
    pop {r4}
    mov r8, r4
    pop {r4-r7, pc}
