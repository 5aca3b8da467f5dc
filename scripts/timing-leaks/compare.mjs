// Asks the clock whether it can tell a fixed secret scalar from random ones, in Node and in each installed browser.
// Usage: npm run bench:leaks -- [--batches N]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { build } from "rolldown";
import { mean, quantile, sampleVariance } from "simple-statistics";
import { figures, table, words } from "../../dist/common/sheet/blocks.js";
import { ENGINES } from "../../dist/node/browsers/driven.js";
import { findBrowser } from "../../dist/node/browsers/installed.js";
import { printSheet } from "../../dist/node/cli/sheet-output.js";
import { serveSite } from "../../dist/node/sockets/site-server.js";
import { fromRoot } from "../lib/paths.mjs";
import { CALLS_PER_BATCH, timeBatches } from "./measure.mjs";

/** @import { Batch } from "./measure.mjs" */
/** @typedef {(step: string) => Promise<Batch[]>} Timer */

/** Equal means give a larger |t| about once in 100,000 tries. */
const THRESHOLD = 4.5;

/** Slower batches were interrupted, and would hide a small difference. */
const KEPT_SHARE = 0.9;

const MULTIPLICATIONS = [
  { name: "variable", step: "multiplyG1", leaks: true },
  { name: "constant", step: "multiplyG1BySecret", leaks: false },
];

/** @type {(batches: Batch[]) => { fixed: number, random: number, t: number }} */
function welch(batches) {
  const slowest = quantile(
    batches.map(({ ms }) => ms),
    KEPT_SHARE,
  );
  /** @type {(wanted: boolean) => number[]} */
  const timesOf = (wanted) =>
    batches.filter(({ isFixed, ms }) => isFixed === wanted && ms <= slowest).map(({ ms }) => ms);
  const [fixed, random] = [timesOf(true), timesOf(false)];
  const error = Math.sqrt(sampleVariance(fixed) / fixed.length + sampleVariance(random) / random.length);
  return { fixed: mean(fixed), random: mean(random), t: (mean(fixed) - mean(random)) / error };
}

/** @type {(engine: string, time: Timer) => Promise<string[][]>} */
async function rowsOf(engine, time) {
  console.error(`Timing ${engine}`);
  /** @type {(ms: number) => string} */
  const perCall = (ms) => `${((1000 * ms) / CALLS_PER_BATCH).toFixed(1)} µs`;
  const rows = [];
  for (const { name, step, leaks } of MULTIPLICATIONS) {
    const { fixed, random, t } = welch(await time(step));
    const isToldApart = Math.abs(t) > THRESHOLD;
    if (isToldApart !== leaks) process.exitCode = 1;
    const verdict = `${isToldApart ? "yes" : "no"}${isToldApart === leaks ? "" : ", UNEXPECTED"}`;
    rows.push([engine, name, perCall(fixed), perCall(random), t.toFixed(1), verdict]);
  }
  return rows;
}

/** @type {(module: number[], batches: number) => Promise<string[][]>} */
async function rowsOfBrowsers(module, batches) {
  const input = fromRoot("scripts/timing-leaks/measure.mjs");
  const { output } = await build({
    input,
    platform: "browser",
    write: false,
    output: { format: "iife", name: "leaks" },
  });
  const files = new Map([
    ["leaks.html", '<!doctype html><title>Timing check</title><script src="leaks.js"></script>'],
    ["leaks.js", `${output[0].code}\nleaks.module = ${JSON.stringify(module)};`],
  ]);
  const { server, url } = await serveSite("127.0.0.1", 0, files);
  const rows = [];
  try {
    for (const finding of await Promise.all(ENGINES.map(findBrowser))) {
      if (!finding.found) {
        console.error(`warning: ${finding.engine} is not available. ${finding.remedy}`);
        continue;
      }
      const browser = await finding.launch();
      /** @type {Timer} */
      const time = async (step) =>
        /** @type {Batch[]} */ (await browser.evaluate(`leaks.timeBatches(leaks.module, "${step}", ${batches})`));
      try {
        await browser.open(new URL("leaks.html", url).href);
        rows.push(...(await rowsOf(browser.name, time)));
      } finally {
        await browser.close();
      }
    }
  } finally {
    server.close().closeAllConnections();
  }
  return rows;
}

/** @type {(args: string[]) => Promise<void>} */
export async function compareSecrets(args) {
  const { values } = parseArgs({ args, options: { batches: { type: "string", default: "10000" } } });
  const batches = Number(values.batches);
  if (!Number.isInteger(batches) || batches < 100 || batches > 30_000) {
    throw new Error("--batches takes a whole number from 100 to 30000.");
  }
  const module = [...readFileSync(fromRoot("wasm/prebuilt/groups-bn-p256.simd.wasm"))];
  const rows = [
    ...(await rowsOf(`Node ${process.versions.node}`, (step) => timeBatches(module, step, batches))),
    ...(await rowsOfBrowsers(module, batches)),
  ];
  const columns = [...words("Engine", "Time"), ...figures("Fixed", "Random", "Welch's t"), ...words("Told apart")];
  const method =
    `A point of bn-p256 times a scalar, in ${batches} batches of ${CALLS_PER_BATCH}, of which the slowest tenth is ` +
    `dropped. The scalars are told apart if |t| exceeds ${THRESHOLD}.`;
  await printSheet({ title: "", blocks: [table("", columns, rows, [method])] });
}
