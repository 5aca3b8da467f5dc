// Times our code and its peers in turns, in one thread, and holds the ratios against the targets.
import { parseArgs } from "node:util";
import { median } from "simple-statistics";
import { meanOfTurn } from "../../dist/bench/sampling/turn.js";
import { formatMs } from "../../dist/common/format.js";
import { table, words } from "../../dist/common/sheet/blocks.js";
import { printSheet } from "../../dist/node/cli/sheet-output.js";
import { printJson, withProgress } from "../../dist/node/cli/terminal.js";
import { describePlatform } from "../../dist/wasm/bindings/platform/node.js";
import { ROWS } from "./rows.mjs";
import { meanMsOf, startSampler } from "./timing.mjs";

/** @import { Row } from "./rows.mjs" */

const WARM_UP_MS = 500;
const TURN_MS = 100;
const TURNS = 15;
const MIB = 1024 * 1024;

/** @typedef {{ oursMs: number, peerMs: number, ratio: number, memoryBytes: number }} Measurement */

/** @type {(row: Row) => Promise<Measurement>} */
async function measure({ target, settings, phases, ours, peer, kind }) {
  const sampler = await startSampler(target, settings);
  const peerWork = await peer.prepare();
  const ourWork = await ours?.();
  /** @type {(ms: number) => Promise<number | undefined>} */
  const timeOurs = async (ms) => (ourWork ? meanMsOf(ourWork, ms) : meanOfTurn(await sampler.takeTurn(ms), phases));
  await timeOurs(WARM_UP_MS);
  await meanMsOf(peerWork, WARM_UP_MS);

  const turns = [];
  for (let tries = 0; turns.length < TURNS; tries++) {
    if (tries > 20 * TURNS) throw new Error(`${target} timed too little in ${phases.join(", ")}.`);
    const oursMs = await timeOurs(TURN_MS);
    if (oursMs) turns.push({ oursMs, peerMs: await meanMsOf(peerWork, TURN_MS) });
  }
  const { footprints } = await sampler.profile();
  return {
    oursMs: median(turns.map(({ oursMs }) => oursMs)),
    peerMs: median(turns.map(({ peerMs }) => peerMs)),
    ratio: median(turns.map(({ oursMs, peerMs }) => (kind === "speedup" ? peerMs / oursMs : oursMs / peerMs))),
    memoryBytes: Math.max(...footprints.map(({ memoryBytes }) => memoryBytes ?? 0)),
  };
}

/** @type {(kind: Row["kind"], ratio: number, bound: number) => boolean} */
const meets = (kind, ratio, bound) => (kind === "speedup" ? ratio >= bound : ratio <= bound);

/** @type {(result: Row & Measurement) => string[]} */
function cells({ target, phases, peer, kind, must, goal, oursMs, peerMs, ratio, memoryBytes }) {
  /** @type {(bound: number) => string} */
  const verdict = (bound) =>
    `${kind === "speedup" ? "≥" : "≤"} ${bound} ${meets(kind, ratio, bound) ? "met" : "MISSED"}`;
  return [
    `${target} ${phases.join(" + ")}`,
    formatMs(oursMs),
    peer.name,
    formatMs(peerMs),
    `${ratio.toFixed(2)}× ${kind === "speedup" ? "as fast" : "its time"}`,
    verdict(must),
    verdict(goal),
    `${(memoryBytes / MIB).toFixed(1)} MiB`,
  ];
}

/** Arguments keep only the rows whose target contains one of them. @param {string[]} args */
export async function comparePeers(args) {
  const { values, positionals } = parseArgs({ args, options: { json: { type: "boolean" } }, allowPositionals: true });
  const rows = ROWS.filter(
    ({ target }) => positionals.length === 0 || positionals.some((part) => target.includes(part)),
  );
  if (rows.length === 0) throw new Error(`No row's target contains ${positionals.join(" or ")}.`);

  const results = await withProgress(async (report) => {
    const measured = [];
    for (const row of rows) {
      report(`Timing ${row.target} against ${row.peer.name}`);
      measured.push({ ...row, ...(await measure(row)) });
    }
    return measured;
  });

  if (results.some(({ kind, ratio, must }) => !meets(kind, ratio, must))) process.exitCode = 1;
  const platform = describePlatform();
  if (values.json) return printJson({ platform, results });
  const columns = words("Work", "Ours", "Peer", "Theirs", "Ratio", "Must", "Goal", "Memory a role");
  const legend = [...new Set(rows.map(({ peer }) => peer))].map(({ name, about }) => `${name}: ${about}`);
  const method = `Medians of ${TURNS} alternating turns of ${TURN_MS} ms, each a mean. ${platform.runtime}, ${platform.processor}.`;
  await printSheet({ title: "", blocks: [table("", columns, results.map(cells), [...legend, method])] });
}
