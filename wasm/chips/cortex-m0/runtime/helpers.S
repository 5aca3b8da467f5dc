/* The compiler calls these for what the core has no instruction for. Those of libgcc branch on their operands. */
#include "function.mac"

/* r1:r0 times r3:r2, modulo 2^64. */
function __aeabi_lmul
    muls r1, r2
    muls r3, r0
    adds r1, r3
    mov ip, r4
    lsrs r3, r0, #16
    lsrs r4, r2, #16
    uxth r0, r0
    uxth r2, r2
    push {r1}
    movs r1, r3
    muls r1, r4
    muls r3, r2
    muls r4, r0
    muls r0, r2
    lsls r2, r3, #16
    lsrs r3, #16
    adds r0, r2
    adcs r1, r3
    lsls r2, r4, #16
    lsrs r4, #16
    adds r0, r2
    adcs r1, r4
    pop {r2}
    adds r1, r2
    mov r4, ip
    bx lr

/* Counts leading zeros by halving: each step shifts the number up if its top `bits` bits are all zero. */
function __clzsi2
    movs r1, r0
    movs r0, #0
    .irp bits, 16, 8, 4, 2, 1
        lsrs r2, r1, #32 - \bits
        subs r2, #1
        asrs r2, #31
        movs r3, #\bits
        ands r2, r3
        lsls r1, r2
        adds r0, r2
    .endr
    bx lr
