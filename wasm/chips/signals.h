/* What the firmware signals to whoever counts its cycles. workers/chips/chip.ts reads these numbers. */
#pragma once

#define SIGNAL_START 1
#define SIGNAL_STOP 2
#define SIGNAL_HASH_START 3
#define SIGNAL_HASH_STOP 4
#define SIGNAL_DONE 5
