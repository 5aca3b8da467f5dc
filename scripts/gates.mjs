// Tries both gates on cases whose answer is known. Each trial has a process of its own.
import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { median } from "simple-statistics";
import { count } from "../dist/bench/counting/count.js";
import { withBaselines } from "../dist/bench/sampling/baseline.js";
import { benchEntries } from "../dist/bench/sampling/bench.js";
import { compareFiles, compareWithBaselines } from "../dist/report/comparison.js";
import { applyGate } from "../dist/report/gate.js";
import { resolveTarget, withSettings } from "../dist/schemes/catalog/targets.js";
import { fromRoot } from "./lib/paths.mjs";

/** @import { Gate } from "../dist/report/gate.js" */
/** @import { BenchResults } from "../dist/bench/results/schema.js" */

const SCRIPT = fileURLToPath(import.meta.url);
const OTHER_BUILD = fromRoot("build/other-attestlab");

/** Every round is the same work. A run has a little beside its rounds, so 99 and 100 are just over 1% apart. */
const COUNTED_ROUNDS = { base: 99, heavier: 100 };
const TIMED_ROUNDS = { base: 20, heavier: 21 };
const ALLOWANCES = { counts: 0.01, time: 0.03 };

/** @type {(gate: Gate) => string} */
const outcomeOf = ({ regressions, refusals }) =>
  regressions.length > 0 ? "failed" : refusals.length > 0 ? "refused" : "passed";

async function countingTrial() {
  const { base, heavier } = COUNTED_ROUNDS;
  return { same: await count("stern", { rounds: base }), heavier: await count("stern", { rounds: heavier }) };
}

/** Each case has a baseline of its own, from the other build, with the rounds of the base. @type {(seconds: number) => Promise<BenchResults>} */
async function timingTrial(seconds) {
  const stern = (/** @type {number} */ rounds) => withSettings(resolveTarget("stern"), { rounds });
  const cases = ["same", "heavier"].map((id) => ({
    id,
    target: stern(TIMED_ROUNDS.base),
    build: /** @type {const} */ ("simd"),
  }));
  const { entries } = await withBaselines(cases, { name: "a copy", url: pathToFileURL(`${OTHER_BUILD}/`).href });
  const changed = entries.map((entry) =>
    entry.id === "heavier" ? { ...entry, target: stern(TIMED_ROUNDS.heavier) } : entry,
  );
  return benchEntries(changed, { seconds });
}

/** @type {(...args: string[]) => any} */
const inProcess = (...args) =>
  JSON.parse(execFileSync(process.execPath, [SCRIPT, ...args], { maxBuffer: Infinity }).toString());

/** @type {(what: string, outcomes: string[]) => void} */
function printTally(what, outcomes) {
  const tally = ["failed", "refused", "passed"].map(
    (name) => `${outcomes.filter((own) => own === name).length} ${name}`,
  );
  console.log(`${what}: ${tally.join(", ")}`);
}

/** @type {(trials: number) => void} */
function tryCounts(trials) {
  const { same: base } = inProcess("counts");
  const all = Array.from({ length: trials }, () => inProcess("counts"));
  const judge = (/** @type {string} */ key, /** @type {["instructions"] | undefined} */ measures) =>
    all.map((trial) => outcomeOf(applyGate(compareFiles(base, trial[key], ["a", "b"]), ALLOWANCES.counts, measures)));
  printTally("Counts, the same build", judge("same", undefined));
  // A further round would also fail by its bytes, so only its instructions are judged.
  printTally("Counts, 1% more work", judge("heavier", ["instructions"]));
}

/** @type {(trials: number, seconds: string) => void} */
function tryTimes(trials, seconds) {
  rmSync(OTHER_BUILD, { recursive: true, force: true });
  for (const name of ["dist", "package.json"]) cpSync(fromRoot(name), `${OTHER_BUILD}/${name}`, { recursive: true });
  /** @type {BenchResults[]} */
  const all = Array.from({ length: trials }, () => inProcess("time", seconds));
  for (const [id, what] of Object.entries({ same: "the same build", heavier: "5% more time" })) {
    const compared = all.map((results) =>
      compareWithBaselines({
        ...results,
        targets: results.targets.filter((target) => (target.baseline?.of ?? target.id) === id),
      }),
    );
    printTally(
      `Two builds, ${what}`,
      compared.map((own) => outcomeOf(applyGate(own, ALLOWANCES.time, ["time"]))),
    );
    const rows = compared.flatMap(({ timed }) => timed?.pairs[0]?.comparison.rows[0] ?? []);
    const verdicts = ["slower", "faster"].map(
      (name) => `${rows.filter(({ verdict }) => verdict === name).length} called ${name}`,
    );
    const margin = median(rows.map(({ ratio, interval }) => (interval ? interval.high / ratio - 1 : Infinity)));
    console.log(
      `  ${verdicts.join(", ")}; median ratio ${median(rows.map(({ ratio }) => ratio)).toFixed(3)} ±${(100 * margin).toFixed(1)}%`,
    );
  }
  console.log(
    `The machine's speed varied by ${(100 * median(all.map(({ environment }) => environment.noise))).toFixed(0)}% within a trial.`,
  );
}

/** @type {(args: string[]) => void} */
export function tryGates(args) {
  const text = /** @type {const} */ ({ type: "string" });
  const { values } = parseArgs({ args, options: { trials: text, seconds: text, only: text } });
  const trials = Number(values.trials ?? 100);
  if (!Number.isInteger(trials) || trials < 1) throw new Error("--trials takes a whole number, from 1.");
  if (![undefined, "counts", "time"].includes(values.only)) throw new Error("--only takes counts or time.");
  if (values.only !== "time") tryCounts(trials);
  if (values.only !== "counts") tryTimes(trials, values.seconds ?? "1");
}

if (process.argv[1] === SCRIPT) {
  const [kind, seconds] = process.argv.slice(2);
  process.stdout.write(JSON.stringify(await (kind === "counts" ? countingTrial() : timingTrial(Number(seconds)))));
}
