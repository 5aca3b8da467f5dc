import { U } from "../yardsticks.mjs";

/** @import { Row } from "../row.mjs" */

const MATRIX_KINDS = ["", "+qc", "+qd"];

/** @type {(set: string, must: number, goal: number) => Row[]} */
const identification = (set, must, goal) =>
  MATRIX_KINDS.map((kind) => ({ target: set + kind, phases: ["identify"], peer: U, kind: "cost", must, goal }));

/** @type {Row[]} */
export const ROWS = [...identification("stern/paper-768", 1.5, 0.8)];
