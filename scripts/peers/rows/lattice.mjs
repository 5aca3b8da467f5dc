import { U } from "../yardsticks.mjs";

/** @import { Row } from "../row.mjs" */

/** A turn's mean counts the aborted attempts too. @type {(target: string, must: number, goal: number) => Row} */
const withRetries = (target, must, goal) => ({ target, phases: ["identify"], peer: U, kind: "cost", must, goal });

/** @type {Row[]} */
export const ROWS = [
  withRetries("glp/paper", 0.8, 0.35),
  withRetries("glp/paper+hashed", 0.8, 0.35),
  withRetries("bliss/paper", 0.5, 0.15),
  withRetries("dousti-jalili/paper", 0.5, 0.15),
];
