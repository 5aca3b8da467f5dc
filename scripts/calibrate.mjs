// Checks the statistics on this machine: how often is a target called different from itself, and how often is
// 10% of added work found? Each trial is a benchmark at the default budget, in a process of its own.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { median } from "simple-statistics";
import { compareResults, compareTargets } from "../dist/bench/results/compare.js";
import { parseResults, serialiseResults } from "../dist/bench/results/file.js";
import { benchEntries } from "../dist/bench/sampling/bench.js";
import { figures, table, words } from "../dist/common/sheet/blocks.js";
import { renderTerminal } from "../dist/common/sheet/terminal.js";
import { withProgress } from "../dist/node/cli/terminal.js";
import { resolveTarget, withSettings } from "../dist/schemes/catalog/targets.js";

/** @import { Ratio } from "../dist/bench/results/compare.js" */
/** @import { BenchResults } from "../dist/bench/results/schema.js" */

/** Every round of an identification is the same work, so a tenth more of them is a tenth more work. */
const ROUNDS = { base: 60, twin: 60, heavier: 66 };
const MOST_FALSE_ALARMS = 0.09;
const LEAST_DETECTIONS = 0.9;

const SCRIPT = fileURLToPath(import.meta.url);

/** @type {(name: string) => Promise<void>} */
async function printTrial(name) {
  const entries = Object.entries(ROUNDS).map(([id, rounds]) => ({
    id,
    target: withSettings(resolveTarget(name), { rounds }),
    build: /** @type {const} */ ("simd"),
  }));
  process.stdout.write(serialiseResults(await benchEntries(entries, {})));
}

/** @type {(before: BenchResults, after: BenchResults, id: string) => Ratio} */
function acrossFiles(before, after, id) {
  const renamed = after.targets.filter((target) => target.id === id).map((target) => ({ ...target, id: "base" }));
  const [oneUse] = compareResults(before, { ...after, targets: renamed }).rows;
  if (!oneUse) throw new Error(`A trial lacks "${id}".`);
  return oneUse;
}

/** Each comparison of files takes a trial and the next, so there is one more trial than comparisons. @type {(trials: BenchResults[]) => boolean} */
function printCalibration(trials) {
  const count = trials.length - 1;
  const pairs = trials.slice(1).map((after, at) => ({ before: trials[at] ?? after, after }));
  /** @type {Record<string, (id: string) => Ratio[]>} */
  const ways = {
    "In one file": (id) => pairs.map(({ after }) => compareTargets(after, "base", id)),
    "Between files": (id) => pairs.map(({ before, after }) => acrossFiles(before, after, id)),
  };
  const findings = Object.entries(ways).map(([way, ratiosOf]) => {
    const [same, heavier] = [ratiosOf("twin"), ratiosOf("heavier")];
    const alarms = same.filter(({ verdict }) => verdict !== "cannot tell").length;
    const [found = 0, reversed] = ["slower", "faster"].map(
      (is) => heavier.filter(({ verdict }) => verdict === is).length,
    );
    const margin = median(heavier.map(({ ratio, interval }) => (interval ? interval.high / ratio - 1 : Infinity)));
    const isMet = alarms <= MOST_FALSE_ALARMS * count && found >= LEAST_DETECTIONS * count;
    const ratio = median(heavier.map((own) => own.ratio));
    const counts = [alarms, found, reversed].map((times) => `${times} of ${count}`);
    return {
      isMet,
      cells: [way, ...counts, ratio.toFixed(3), `±${(100 * margin).toFixed(1)}%`, isMet ? "met" : "missed"],
    };
  });
  const titles = [
    "Itself called different",
    "10% more found",
    "Called faster",
    "Median ratio",
    "Median margin",
    "Goal",
  ];
  const noise = median(trials.map(({ environment }) => environment.noise));
  const { runtime, processor } = trials[0]?.environment ?? {};
  const machine = `${runtime} on ${processor}, whose speed varied by ${(100 * noise).toFixed(1)}% within a trial.`;
  const rows = findings.map(({ cells }) => cells);
  console.log(
    renderTerminal({ title: "", blocks: [table("", [...words("Compared"), ...figures(...titles)], rows, [machine])] }),
  );
  return findings.every(({ isMet }) => isMet);
}

/** @type {(args: string[]) => Promise<void>} */
export async function calibrate(args) {
  const text = /** @type {const} */ ({ type: "string" });
  const { values } = parseArgs({ args, options: { trials: text, target: text, keep: text } });
  const { target = "stern", keep } = values;
  const count = Number(values.trials ?? 100);
  if (!Number.isInteger(count) || count < 1) throw new Error("--trials takes a whole number, from 1.");
  if (!resolveTarget(target).scheme.binding.settings?.some(({ name }) => name === "rounds")) {
    throw new Error(`Work is added in rounds, and ${target} has none.`);
  }
  if (keep !== undefined) mkdirSync(keep, { recursive: true });
  const trials = await withProgress(async (report) =>
    Array.from({ length: count + 1 }, (_, trial) => {
      report(`Trial ${trial} of ${count}`);
      const output = execFileSync(process.execPath, [SCRIPT, target], { maxBuffer: Infinity });
      if (keep !== undefined) writeFileSync(join(keep, `${trial}.json`), output);
      return parseResults(output);
    }),
  );
  if (!printCalibration(trials)) process.exitCode = 1;
}

if (process.argv[1] === SCRIPT) await printTrial(process.argv[2] ?? "");
