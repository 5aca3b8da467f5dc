// Times a first run of each default target in a new process, over Node's own start-up.
// Usage: npm run bench:startup -- [TARGET...] [--rounds N]
import { execFileSync } from "node:child_process";
import { parseArgs } from "node:util";
import { median } from "simple-statistics";
import { figures, table, words } from "../dist/common/sheet/blocks.js";
import { printSheet } from "../dist/node/cli/sheet-output.js";
import { selectTargets } from "../dist/schemes/catalog/targets.js";
import { fromRoot, ROOT } from "./lib/paths.mjs";

const GOAL_MS = 500;
const DEFAULT_ROUNDS = "5";

/** These targets' own arithmetic takes longer than the goal. */
const EXEMPT = ["v-ldaa/sound", "rsa-daa/2048", "rsa-daa/3072"];

/** @type {(args: string[]) => number} */
function msOfNode(args) {
  const start = performance.now();
  execFileSync(process.execPath, args, { cwd: ROOT, stdio: ["ignore", "ignore", "inherit"] });
  return performance.now() - start;
}

/** Node alone is timed next to each run, so that a drift of the machine cancels. @type {(args: string[], rounds: number) => number} */
const msOverNode = (args, rounds) =>
  median(Array.from({ length: rounds }, () => msOfNode(args) - msOfNode(["-e", ""])));

/** @type {(target: string) => string[][]} */
const waysToRun = (target) => [
  ["--input-type=module", "-e", `import { run } from "attestlab"; await run(${JSON.stringify(target)});`],
  [fromRoot("dist/node/bin.js"), "run", target],
];

/** @type {(args: string[]) => Promise<void>} */
export async function timeStartup(args) {
  const options = /** @type {const} */ ({ rounds: { type: "string", default: DEFAULT_ROUNDS } });
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const rounds = Number(values.rounds);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error("--rounds takes a whole number from 1.");

  const names = selectTargets(positionals).map(({ name }) => name);
  const targets = positionals.length > 0 ? names : names.filter((name) => !EXEMPT.includes(name));
  const rows = targets.map((target) => {
    console.error(`Timing ${target}`);
    const times = waysToRun(target).map((way) => msOverNode(way, rounds));
    const missed = !EXEMPT.includes(target) && Math.max(...times) > GOAL_MS;
    if (missed) process.exitCode = 1;
    return [target, ...times.map((ms) => `${ms.toFixed(0)} ms`), missed ? `over ${GOAL_MS} ms` : ""];
  });

  const bare = median(Array.from({ length: rounds }, () => msOfNode(["-e", ""])));
  const method = `Measured: the median of ${rounds}, beyond the ${bare.toFixed(0)} ms of node -e "".`;
  await printSheet({
    title: "",
    blocks: [table("", [...words("Target"), ...figures("Library", "Command line"), ...words("")], rows, [method])],
  });
}
