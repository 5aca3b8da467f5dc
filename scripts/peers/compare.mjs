// Times our code and its peers in turns, in one thread, and holds the ratios against the targets.
import { parseArgs } from "node:util";
import { median } from "simple-statistics";
import { measureTick } from "../../dist/bench/clock.js";
import { formatMs } from "../../dist/bench/format.js";
import { Sampler } from "../../dist/bench/sampler.js";
import { printJson, table, withProgress } from "../../dist/node/cli/terminal.js";
import { localInputs } from "../../dist/schemes/local-inputs.js";
import { resolveTarget } from "../../dist/schemes/targets.js";
import { describePlatform } from "../../dist/wasm/bindings/platform/node.js";
import { preparePeers } from "./peers.mjs";

/**
 * `speedup` rows give the peer's time over ours, and must reach `must`. `cost` rows give ours over the
 * peer's, and must stay within it.
 * @typedef {{ target: string, phase: string, peer: string, kind: "speedup" | "cost", must: number, goal: number }} Row
 */

/** @type {Row[]} */
const ROWS = [
  { target: "primitive/pairing-bn-p256", phase: "run", peer: "mcl-wasm pairing", kind: "speedup", must: 1.5, goal: 2 },
  { target: "ecc-daa/bn-p256", phase: "verify", peer: "mcl-wasm verify", kind: "speedup", must: 1.5, goal: 2 },
  { target: "ecc-daa/bn-p256", phase: "sign", peer: "mcl-wasm sign", kind: "speedup", must: 1.2, goal: 2 },
  { target: "primitive/sha3-256-1mib", phase: "run", peer: "hash-wasm", kind: "speedup", must: 1, goal: 1.25 },
  { target: "stern/paper-768", phase: "identify", peer: "U", kind: "cost", must: 1.5, goal: 0.8 },
  { target: "stern/paper-768+qc", phase: "identify", peer: "U", kind: "cost", must: 1.5, goal: 0.8 },
  { target: "stern/paper-768+qd", phase: "identify", peer: "U", kind: "cost", must: 1.5, goal: 0.8 },
];

const WARM_UP_MS = 500;
const TURN_MS = 100;
const TURNS = 15;
const MIB = 1024 * 1024;

/** The mean time of `work`. @type {(work: () => void, ms: number) => number} */
function timePeer(work, ms) {
  const start = performance.now();
  let runs = 0;
  for (; performance.now() - start < ms; runs++) work();
  return (performance.now() - start) / runs;
}

/** @type {(row: Row, peer: () => void) => Promise<{ oursMs: number, peerMs: number, ratio: number, memoryBytes: number }>} */
async function measure({ target, phase, kind }, peer) {
  const settings = { build: /** @type {const} */ ("simd"), inputs: localInputs({}), tickMs: measureTick() };
  const sampler = await Sampler.start(resolveTarget(target), settings);
  await sampler.sampleFor(WARM_UP_MS);
  timePeer(peer, WARM_UP_MS);

  const turns = [];
  for (let turn = 0; turn < TURNS; turn++) {
    sampler.forget();
    await sampler.sampleFor(TURN_MS);
    const ours = sampler.rows().find((row) => row.phase === phase && row.role === "all");
    turns.push({ oursMs: ours?.meanMs ?? NaN, peerMs: timePeer(peer, TURN_MS) });
  }
  return {
    oursMs: median(turns.map(({ oursMs }) => oursMs)),
    peerMs: median(turns.map(({ peerMs }) => peerMs)),
    ratio: median(turns.map(({ oursMs, peerMs }) => (kind === "speedup" ? peerMs / oursMs : oursMs / peerMs))),
    memoryBytes: Math.max(...sampler.rows().map(({ memoryBytes }) => memoryBytes)),
  };
}

/** @type {(kind: Row["kind"], ratio: number, bound: number) => boolean} */
const meets = (kind, ratio, bound) => (kind === "speedup" ? ratio >= bound : ratio <= bound);

/** @type {(result: Row & Awaited<ReturnType<typeof measure>>) => string[]} */
function cells({ target, phase, peer, kind, must, goal, oursMs, peerMs, ratio, memoryBytes }) {
  const unit = kind === "speedup" ? "× as fast" : ` ${peer}`;
  /** @type {(bound: number) => string} */
  const verdict = (bound) =>
    `${kind === "speedup" ? "≥" : "≤"} ${bound} ${meets(kind, ratio, bound) ? "met" : "MISSED"}`;
  const times = [formatMs(oursMs), peer, formatMs(peerMs)];
  return [
    `${target} ${phase}`,
    ...times,
    ratio.toFixed(2) + unit,
    verdict(must),
    verdict(goal),
    `${(memoryBytes / MIB).toFixed(1)} MiB`,
  ];
}

/** @param {string[]} args */
export async function comparePeers(args) {
  const { values, positionals } = parseArgs({ args, options: { json: { type: "boolean" } }, allowPositionals: true });
  const rows = ROWS.filter(
    ({ target }) => positionals.length === 0 || positionals.some((part) => target.includes(part)),
  );
  if (rows.length === 0) throw new Error(`No row's target contains ${positionals.join(" or ")}.`);
  const peers = await preparePeers();

  const results = await withProgress(async (report) => {
    const measured = [];
    for (const row of rows) {
      report(`Timing ${row.target} ${row.phase} against ${row.peer}`);
      const peer = peers[row.peer];
      if (!peer) throw new Error(`There is no peer "${row.peer}".`);
      measured.push({ ...row, ...(await measure(row, peer)) });
    }
    return measured;
  });

  if (results.some(({ kind, ratio, must }) => !meets(kind, ratio, must))) process.exitCode = 1;
  const platform = describePlatform();
  if (values.json) return printJson({ platform, results });
  const titles = ["Work", "Ours", "Peer", "Theirs", "Ratio", "Must", "Goal", "Memory a role"];
  console.log(
    table(
      titles.map((title) => ({ title })),
      results.map(cells),
    ),
  );
  console.log(
    `\nMedians of ${TURNS} alternating turns of ${TURN_MS} ms, each a mean. ${platform.runtime}, ${platform.processor}.`,
  );
  console.log("U is ML-DSA-44 sign + verify in @oqs/liboqs-js.");
}
