// What `play` adds to a run: one use of a target over loopback TCP, taking turns with the same use in one thread.
import { inputsOfResults } from "../../bench/again.js";
import { formatBytes, formatCount, formatMs, formatStrength } from "../../bench/format.js";
import type { BenchResults } from "../../bench/results.js";
import type { Strength } from "../../schemes/definition.js";
import { localInputs, type InputOptions } from "../../schemes/local-inputs.js";
import { withSettings } from "../../schemes/settings.js";
import { resolveTarget } from "../../schemes/targets.js";
import { messageOf } from "../../wasm/bindings/errors.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { prepareDirectUse } from "../../workers/direct-run.js";
import { Party } from "../../workers/play/party.js";
import { isServing } from "../../workers/play/survey.js";
import type { PlayFlags } from "../cli/shared-options.js";
import { colours, numeric, printable, table, withProgress } from "../cli/terminal.js";
import { openLoopback, type Loopback } from "./loopback.js";

const WARM_UP_SHARE = 0.25;
const FEWEST_RUNS = 3;

/** Settings that only a benchmark's own roles can have. */
const BENCHMARK_ONLY = ["revoked", "messageSize"];

export interface LoopbackCost {
  target: string;
  rounds: number | null;
  strength: Strength | null;
  runs: number;
  /** Both are means of the whole time that passes, since a flow that retries has no typical run. */
  directMs: number;
  loopbackMs: number;
  /** The messages that cross the wire in a run, their bytes, and the bytes on the socket with all framing. */
  messages: number;
  messageBytes: number;
  wireBytes: number;
}

interface CostOptions extends InputOptions {
  seconds: number;
  simd: boolean;
  signal: AbortSignal;
}

async function takeTurns(
  direct: () => Promise<void>,
  overLoopback: () => ReturnType<Loopback["play"]>,
  seconds: number,
): Promise<Omit<LoopbackCost, "target" | "rounds" | "strength">> {
  const sums = { directMs: 0, loopbackMs: 0, messages: 0, messageBytes: 0, wireBytes: 0 };
  let runs = 0;
  for (; runs < FEWEST_RUNS || sums.directMs + sums.loopbackMs < 1000 * seconds; runs++) {
    const start = performance.now();
    await direct();
    sums.directMs += performance.now() - start;
    const { ms, result, wireBytes } = await overLoopback();
    sums.loopbackMs += ms;
    sums.messages += result.messages.length;
    sums.messageBytes += result.messages.reduce((total, { size }) => total + size, 0);
    sums.wireBytes += wireBytes;
  }
  const means = Object.fromEntries(Object.entries(sums).map(([name, sum]) => [name, sum / runs])) as typeof sums;
  return { runs, ...means };
}

async function measure(info: BenchResults["targets"][number], options: CostOptions): Promise<LoopbackCost> {
  const { message, basename, simd, signal, seconds } = options;
  signal.throwIfAborted();
  const target = withSettings(resolveTarget(info.target), info.settings);
  const { rounds } = info.facts;
  const open = (serving: boolean): Promise<Party> => {
    const as = info.roles.filter((role) => isServing(role) === serving);
    return Party.open(target.name, { as, rounds, simd, workers: 0, onWarning: () => undefined });
  };
  const [server, client] = [await open(true), await open(false)];
  const inputs = { message, basename: localInputs({ basename }).basename ?? null, signal, timeout: 600 };
  const loopback = await openLoopback(server.server({ ...inputs, admitAnyone: true }));
  try {
    await loopback.play(client, inputs);
    const phases = target.phases.filter(({ repeats }) => repeats).map(({ name }) => name);
    const direct = await prepareDirectUse(target, { build: chooseBuild(simd), inputs: localInputs(options) });
    const uses = [direct, () => loopback.play(client, { ...inputs, phases })] as const;
    await takeTurns(...uses, WARM_UP_SHARE * seconds);
    return {
      target: target.name,
      rounds: rounds ?? null,
      strength: info.strength,
      ...(await takeTurns(...uses, seconds)),
    };
  } finally {
    loopback.close();
    await Promise.all([server.close(), client.close()]);
  }
}

/** Adds `loopback` to a benchmark's results, for all but building blocks and settings that `play` lacks. */
export async function withLoopbackCosts(
  results: BenchResults,
  flags: PlayFlags,
  signal: AbortSignal,
): Promise<BenchResults> {
  const playable = results.targets.filter(
    ({ family, settings }) => family !== "primitive" && !BENCHMARK_ONLY.some((name) => settings[name]),
  );
  const distinct = new Map(playable.map((info) => [`${info.target} ${info.facts.rounds}`, info]));
  const options = { ...inputsOfResults(results), simd: flags.simd, signal, seconds: results.options.seconds };
  const loopback: LoopbackCost[] = [];
  const warnings = [...results.warnings];
  await withProgress(async (report) => {
    for (const info of distinct.values()) {
      report(`Timing ${printable(info.target)} over loopback`);
      try {
        loopback.push(await measure(info, options));
      } catch (error) {
        if (signal.aborted) return;
        // The benchmark itself is done, and must not be lost to a plug-in that cannot be played apart.
        warnings.push({ kind: "skipped", message: `${info.target} was not timed over loopback. ${messageOf(error)}` });
      }
    }
  });
  return { ...results, complete: results.complete && !signal.aborted, warnings, loopback };
}

export function describeLoopbackCosts(results: BenchResults): string {
  const costs = results.loopback as LoopbackCost[];
  const numbers = ["Rounds", "Direct", "Loopback", "Ratio", "Messages", "Bytes", "With framing", "Runs"];
  const rows = costs.map((cost) => [
    printable(cost.target),
    cost.strength ? formatStrength(cost.strength) : "",
    cost.rounds === null ? "" : formatCount(cost.rounds),
    formatMs(cost.directMs),
    formatMs(cost.loopbackMs),
    (cost.loopbackMs / cost.directMs).toFixed(2),
    formatCount(cost.messages),
    formatBytes(cost.messageBytes),
    formatBytes(cost.wireBytes),
    formatCount(cost.runs),
  ]);
  const columns = [{ title: "Target" }, { title: "Strength" }, ...numbers.map(numeric)];
  return [
    `\n${colours.bold("One use with play over loopback, beside the direct run")}`,
    table(columns, rows),
    colours.dim("Measured: means of the time that passes, with both sides in one thread and no state file."),
    colours.dim("Each run over loopback opens a TCP connection and exchanges hellos."),
  ].join("\n");
}
