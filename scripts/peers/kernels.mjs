// Times our kernels in turns with the fastest native code for the same work, in OpenSSL or GMP.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { median } from "simple-statistics";
import { meanOfTurn } from "../../dist/bench/sampling/turn.js";
import { formatMs } from "../../dist/common/format.js";
import { table, words } from "../../dist/common/sheet/blocks.js";
import { printSheet } from "../../dist/node/cli/sheet-output.js";
import { describePlatform } from "../../dist/wasm/bindings/platform/node.js";
import { LANGUAGE_FLAGS } from "../core/compile.mjs";
import { fromRoot } from "../lib/paths.mjs";
import { findProgram, runProgram } from "../lib/process.mjs";
import { meanMsOf, startSampler } from "./timing.mjs";

const PROGRAM = fromRoot("build/native-kernels");
const WARM_UP_MS = 300;
const TURN_MS = 50;
const TURNS = 15;
const BATCH = 256;

/** The vector kernel holds 2048 bits in this many digits. */
const DIGITS_OF_2048 = 160;

/** @typedef {(ms: number) => number | Promise<number>} Timer Gives the mean time over a turn. */
/** @typedef {{ work: string, ours: () => Timer | Promise<Timer>, natives: string[], bits: number }} KernelRow */

/** Times one of a module's counted operations. @type {(module: string, name: string, variant?: number, each?: number) => () => Timer} */
const operation =
  (module, name, variant = 0, each = 1) =>
  () => {
    const compiled = new WebAssembly.Module(readFileSync(fromRoot(`wasm/prebuilt/${module}.simd.wasm`)));
    const env = Object.fromEntries(WebAssembly.Module.imports(compiled).map((wanted) => [wanted.name, () => {}]));
    const { exports } = new WebAssembly.Instance(compiled, { env });
    const repeat = /** @type {(variant: number, times: number) => void} */ (exports[`zk_repeat_${name}`]);
    return async (ms) => (await meanMsOf(() => repeat(variant, BATCH), ms)) / BATCH / each;
  };

/** @type {(target: string) => () => Promise<Timer>} */
const primitive = (target) => async () => {
  const sampler = await startSampler(target);
  return async (ms) => meanOfTurn(await sampler.takeTurn(ms), ["run"]) ?? NaN;
};

/** @type {(work: string, ours: KernelRow["ours"], bits: number, ...natives: string[]) => KernelRow} */
const row = (work, ours, bits, ...natives) => ({ work, ours, bits, natives });

/** @type {(bits: number) => KernelRow[]} */
function fieldRows(bits) {
  const module = `groups-bn-p${bits}`;
  return [
    row(`${bits}-bit field product`, operation(module, "fp_products"), bits, "openssl-product"),
    row(`${bits}-bit product, not reduced`, operation(module, "fp_wide_products"), bits, "gmp-wide-product"),
  ];
}

const ROWS = [
  row("Keccak permutation", operation("hashes", "keccak_permutations"), 64, "openssl-keccak"),
  row("Keccak, each of two", operation("hashes", "keccak_pairs", 0, 2), 64, "openssl-keccak"),
  ...fieldRows(256),
  ...fieldRows(638),
  row("2048-bit product", operation("integers", "residue_products", DIGITS_OF_2048), 2048, "openssl-product"),
  row("2048-bit square", operation("integers", "residue_squares", DIGITS_OF_2048), 2048, "openssl-square"),
  row("2048-bit exponentiation", primitive("primitive/modexp-2048"), 2048, "openssl-power", "gmp-power"),
];

async function buildProgram() {
  const needs =
    "It needs a C compiler and the headers of OpenSSL 3 and GMP: on Debian, gcc, libssl-dev and libgmp-dev.";
  const compiler = process.env.CC ?? findProgram("cc", "clang", "gcc");
  if (!compiler) throw new Error(needs);
  mkdirSync(fromRoot("build"), { recursive: true });
  const args = [...LANGUAGE_FLAGS, "-O2", "scripts/peers/native-kernels.c", "-o", PROGRAM, "-lcrypto", "-lgmp"];
  await runProgram(compiler, args).catch((cause) => Promise.reject(new Error(needs, { cause })));
}

/** @type {(...args: (string | number)[]) => string} */
const ask = (...args) => execFileSync(PROGRAM, args.map(String)).toString().trim();

/** @type {(row: KernelRow) => Promise<string[]>} */
async function measure({ work, ours, natives, bits }) {
  console.error(`Timing ${work}`);
  const timeOurs = await ours();
  await timeOurs(WARM_UP_MS);
  /** @type {{ oursMs: number, nativeMs: number[] }[]} */
  const turns = [];
  while (turns.length < TURNS) {
    const oursMs = await timeOurs(TURN_MS);
    turns.push({ oursMs, nativeMs: natives.map((name) => Number(ask(name, bits, TURN_MS)) / 1e6) });
  }
  const compared = natives.map((name, at) => ({
    library: name.startsWith("gmp") ? "GMP" : "OpenSSL",
    ms: median(turns.map(({ nativeMs }) => nativeMs[at] ?? NaN)),
    multiple: median(turns.map(({ oursMs, nativeMs }) => oursMs / (nativeMs[at] ?? NaN))),
  }));
  const { library, ms, multiple } = compared.reduce((best, other) => (other.multiple > best.multiple ? other : best));
  return [work, formatMs(median(turns.map(({ oursMs }) => oursMs))), library, formatMs(ms), `${multiple.toFixed(2)}×`];
}

export async function compareKernels() {
  await buildProgram();
  const rows = [];
  for (const each of ROWS) rows.push(await measure(each));
  const columns = words("Kernel", "Ours", "Native", "Theirs", "Multiple");
  const { runtime, processor } = describePlatform();
  const method = `Medians of ${TURNS} alternating turns of ${TURN_MS} ms. ${runtime}, ${ask()}, ${processor}.`;
  await printSheet({ title: "", blocks: [table("", columns, rows, [method])] });
}
