// Hand-assembled modules, for faults that the real ones never have.

export const name = (text) => [text.length, ...Buffer.from(text)];
const list = (items) => [items.length, ...items.flat()];
export const section = (id, items) => [id, list(items).length, ...list(items)];
export const body = (...code) => [code.length + 2, 0, ...code, 0x0b];

const I32 = 0x7f;
const constant = (value) => [0x41, value];
const UNREACHABLE = 0x00;
const LOOP_FOR_EVER = [0x03, 0x40, 0x0c, 0, 0x0b, UNREACHABLE];

/** It passes for Stern's module, creates a role as the real ones do, and then runs `step` for any step. */
function moduleWhoseStep(step) {
  const functions = [
    ["_initialize", 0, []],
    ["zk_open", 1, constant(8)],
    ["zk_request", 2, constant(60)],
    ["zk_create", 1, constant(0)],
    ["zk_step", 1, step],
  ];
  const types = [
    [0x60, 0, 0],
    [0x60, 0, 1, I32],
    [0x60, 2, I32, I32, 1, I32],
  ];
  return Uint8Array.from([
    ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...section(1, types),
    ...section(
      3,
      functions.map(([, type]) => [type]),
    ),
    ...section(5, [[0, 1]]),
    ...section(7, [[...name("memory"), 2, 0], ...functions.map(([text], index) => [...name(text), 0, index])]),
    ...section(
      10,
      functions.map(([, , code]) => body(...code)),
    ),
    ...[0, ...list([...name("attestlab.name"), ...Buffer.from("stern")])],
  ]);
}

export const TRAPS = moduleWhoseStep([UNREACHABLE]);
export const HANGS = moduleWhoseStep(LOOP_FOR_EVER);
