import { U } from "../yardsticks.mjs";

/** @import { Row } from "../row.mjs" */

/** @type {(set: string, phase: string, must: number, goal: number) => Row} */
const row = (set, phase, must, goal) => ({
  target: `v-ldaa/${set}`,
  phases: [phase],
  peer: U,
  kind: "cost",
  must,
  goal,
});

/** `verify` is that of a certificate not seen before. @type {Row[]} */
export const ROWS = [
  row("128", "join", 20, 8),
  row("128", "create", 80, 30),
  row("128", "sign", 2, 0.8),
  row("128", "verify", 8, 3),
  row("sound", "create", 1500, 500),
  row("sound", "verify", 150, 60),
];
