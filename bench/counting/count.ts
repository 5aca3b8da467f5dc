// Exact cost: the same figures on every machine and in every engine.
import * as v from "valibot";
import { toHex, viewBytes, type Bytes } from "../../common/bytes.js";
import { unique } from "../../common/collections.js";
import { hasCode, refuseArgument } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import { referTo } from "../../schemes/catalog/reference.js";
import { SWEEP_OPTIONS } from "../../schemes/catalog/settings.js";
import { describeTarget } from "../../schemes/catalog/targets.js";
import { TERMS_OPTIONS } from "../../schemes/catalog/terms.js";
import { INPUT_OPTIONS, localInputs, type InputOptions } from "../../schemes/shared/local-inputs.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { withWorkers } from "../../workers/remote.js";
import type { CountResults } from "../results/counts-schema.js";
import { countsFile, type TargetCounts } from "../results/counts.js";
import { inputsOfResults } from "../sampling/again.js";
import { VERSION } from "../sampling/assemble.js";
import { chooseEntries, entryToRepeat } from "../sampling/entries.js";
import { failureOfTarget } from "../sampling/failure.js";
import type { BenchProgress } from "../sampling/schedule.js";
import type { BenchEntry } from "../sampling/session.js";
import { startBenchWorker } from "../sampling/worker.js";

const MONITORING_OPTIONS = { signal: opt.signal, onProgress: opt.callback<(progress: BenchProgress) => void>() };

const COUNT_OPTIONS = {
  ...MONITORING_OPTIONS,
  ...INPUT_OPTIONS,
  ...SWEEP_OPTIONS,
  ...TERMS_OPTIONS,
  /** With false, the scalar build is counted. */
  simd: opt.flag,
};

const WASM_OPTIONS = {
  /** Each call is an export's name and its arguments, as in "hash 0 1024". A 64-bit integer ends in n. */
  calls: v.array(v.string("text"), "a list of calls"),
  /** The counts go under this name. */
  name: opt.text,
  signal: opt.signal,
};

type Monitoring = opt.OptionsOf<typeof MONITORING_OPTIONS>;
export type CountOptions = opt.OptionsOf<typeof COUNT_OPTIONS>;
export type CountWasmOptions = opt.OptionsOf<typeof WASM_OPTIONS>;

/** A target that fails ends the count, since a file that lacked it would guard less than it seems to. */
function countEntries(entries: BenchEntry[], options: Monitoring & InputOptions): Promise<CountResults> {
  const inputs = localInputs(options);
  return withWorkers(options.signal, async (register) => {
    const worker = register(startBenchWorker());
    const counted: TargetCounts[] = [];
    for (const [at, { id, target, build: wanted }] of entries.entries()) {
      options.onProgress?.({ stage: "counting", target: id, fraction: at / entries.length });
      const build = wanted === "native" ? "scalar" : wanted;
      const counts = await worker.call("count", referTo(target), build, inputs).catch((error: unknown) => {
        throw hasCode(error, "CANCELLED") ? error : failureOfTarget(id, error);
      });
      const { scheme, settings, plugin, facts } = describeTarget(target);
      const about = { id, target: target.name, scheme, settings, ...(plugin !== undefined && { plugin }) };
      counted.push({ ...about, build: target.scheme.script ? null : build, rounds: facts.rounds ?? null, ...counts });
    }
    const basenameHex = inputs.basename ? toHex(inputs.basename) : null;
    return countsFile({ version: VERSION, options: { messageHex: toHex(inputs.message), basenameHex } }, counted);
  });
}

/** Counts each target's instructions, operations, bytes and memory on fixed seeds. It chooses targets as `bench` does. */
export async function count(
  patterns: string | readonly string[] = [],
  options: CountOptions = {},
): Promise<CountResults> {
  opt.check(COUNT_OPTIONS, options);
  return countEntries(chooseEntries(patterns, options, [chooseBuild(options.simd)]).entries, options);
}

/** Counts the same targets, with the same settings and inputs, on today's code. */
export async function countAgain(earlier: CountResults, options: Monitoring = {}): Promise<CountResults> {
  opt.check(MONITORING_OPTIONS, options);
  if (!Array.isArray(earlier?.targets) || earlier.targets.length === 0)
    refuseArgument("There is no target to count again.");
  const standalone = earlier.targets.find(({ scheme }) => scheme === null);
  if (standalone) refuseArgument(`A file of counts never loads code. Name ${standalone.id} and its calls again.`);
  const entries = earlier.targets.map((target) => entryToRepeat(target, "simd"));
  return countEntries(entries, { ...options, ...inputsOfResults(earlier) });
}

/** Counts calls into a standalone module. They are made in order, on one instance. */
export async function countWasm(wasm: Bytes, options: CountWasmOptions): Promise<CountResults> {
  opt.check(WASM_OPTIONS, options);
  const { name = "module", signal } = options;
  const calls = options.calls.map((call) => call.trim().replace(/\s+/g, " "));
  if (calls.length === 0) refuseArgument(`Name at least one call into ${name}, such as "hash 0 1024".`);
  if (unique(calls).length < calls.length) refuseArgument("Each call is a row of the counts, so give it only once.");
  const bytes = viewBytes(wasm, "The module").slice();
  const rows = await withWorkers(signal, (register) =>
    register(startBenchWorker()).call("countCalls", bytes, name, calls),
  );
  const target = { id: name, target: name, scheme: null, settings: {}, build: null, rounds: null, seeds: [], rows };
  return countsFile({ version: VERSION, options: { messageHex: "", basenameHex: null } }, [target]);
}
