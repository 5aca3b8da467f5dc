// The emulated core itself, on programs of a few instructions.
import { describe, expect, test } from "vitest";
import { CortexM0 } from "../../dist/workers/chips/cortex-m0/emulator.js";
import { thumbImage } from "../support/chips.ts";

const play = (instructions) => new CortexM0(thumbImage(instructions), 1024).exchange(new Uint8Array());
const cyclesOf = (instructions) => play(instructions).intervals[0].rest - play([]).intervals[0].rest;

// The counts are those of the instruction summary in Arm's Cortex-M0+ Technical Reference Manual (DDI 0484C, table 3-1),
// where N counts every register of a list, LR and PC too.
describe("the cycles agree with Arm's table", () => {
  test.each([
    ["MOVS r0, #1", [0x2001], 1],
    ["MOV r8, r0", [0x4680], 1],
    ["ADDS r0, r1, r2", [0x1888], 1],
    ["ADCS r0, r1", [0x4148], 1],
    ["SBCS r0, r1", [0x4188], 1],
    ["MULS r0, r1", [0x4348], 1],
    ["EORS r0, r1", [0x4048], 1],
    ["LSLS r0, r1, #3", [0x00c8], 1],
    ["RORS r0, r1", [0x41c8], 1],
    ["UXTH r0, r1", [0xb288], 1],
    ["REV r0, r1", [0xba08], 1],
    ["LDR r0, [r6]", [0x6830], 2],
    ["LDRH r0, [r6]", [0x8830], 2],
    ["LDRB r0, [r6, r0]", [0x5c30], 2],
    ["LDR r0, [pc]", [0x4800], 2],
    ["STR r0, [r6]", [0x6030], 2],
    ["STRB r0, [r6]", [0x7030], 2],
    ["LDM r6!, {r0-r3}", [0xce0f], 1 + 4],
    ["STM r6!, {r0-r2}", [0xc607], 1 + 3],
    ["PUSH {r0, r1}", [0xb403], 1 + 2],
    ["PUSH {r0, r1, lr}", [0xb503], 1 + 3],
    ["PUSH {r0}, and POP {r0}", [0xb401, 0xbc01], 2 * (1 + 1)],
    ["B", [0xe7ff], 2],
    ["BNE, taken", [0xd1ff], 2],
    ["BEQ, not taken", [0xd0ff], 1],
    ["BL", [0xf000, 0xf800], 3],
    ["BL over a B, and BX lr back to it", [0xf000, 0xf801, 0xe000, 0x4770], 3 + 2 + 2],
    [
      "the same with PUSH {r4, lr} and POP {r4, pc}",
      [0xf000, 0xf801, 0xe001, 0xb510, 0xbd10],
      3 + (1 + 2) + (3 + 2) + 2,
    ],
  ])("%s", (_, instructions, cycles) => expect(cyclesOf(instructions)).toBe(cycles));
});

test.each([
  ["a word at an odd address", [0x3601, 0x6830], "it faulted on 4 B at the address 0x20000001"],
  ["a halfword at an odd address", [0x3601, 0x8030], "it faulted on 2 B at the address 0x20000001"],
  ["a load through a null pointer", [0x2000, 0x6800], "it faulted on 4 B at the address 0x0"],
  ["a store to flash", [0x0870, 0x6000], "it faulted on 4 B at the address 0x10000000"],
  ["a store past the RAM", [0x4668, 0x6000], "it faulted on 4 B at the address 0x20000400"],
  ["a trap", [0xdeff], "it ran into a trap"],
])("%s ends the request, as on the real core", (_, instructions, message) => {
  expect(() => play(instructions)).toThrow(message);
});

test("a request's RAM is its heap and its deepest stack, and its flash the lines that it ran", () => {
  // The heap ends 16 bytes in, and three registers are pushed and popped.
  const { footprint } = play([0x3610, 0x60be, 0xb407, 0xbc07]);
  expect(footprint.ramBytes).toBe(16 + 12);
  expect([...footprint.flashLines]).toEqual([0, 1, 2, 3, 4]);
  expect(() => play([0x4668, 0x3804, 0x60b8, 0xb407])).toThrow("its stack ran into its heap");
});
