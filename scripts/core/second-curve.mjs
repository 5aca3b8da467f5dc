// The code in wasm/src/pairing serves one curve, which curve.h names. A module that needs a second compiles that code
// again, in a unit of its own and under other names. The two units exchange only bytes.
import { curveHeader } from "./curve-header.mjs";

/** @type {(first: string, second: string) => string} */
export const bothCurveHeaders = (first, second) =>
  `#ifdef ON_SECOND_CURVE\n${curveHeader(second)}#else\n${curveHeader(first)}#endif\n`;

/** Counts of operations are the first curve's alone. */
const WITHOUT_TALLIES = `#include "base/tally.h"
#undef ZK_TALLY
#undef ZK_OPERATION
#define ZK_TALLY(tally) ((void)0)
#define ZK_OPERATION(tally, label) __attribute__((unused)) static void tally ZK_REPEAT_PARAMETERS
`;

/** Takes the text of the curve's sources. @type {(sources: string[]) => string} */
export function secondCurvePrelude(sources) {
  const code = sources.join("\n").replaceAll(/GROUP\((\w+)\)/g, "g1_$1");
  const names = new Set(code.match(/\b(fp|g1|scalar|comb)_\w+/g));
  const renamed = [...names].filter((name) => !code.includes(`#define ${name} `));
  return `#define ON_SECOND_CURVE\n${WITHOUT_TALLIES}${renamed.map((name) => `#define ${name} second_${name}\n`).join("")}`;
}
