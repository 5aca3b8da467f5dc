// What `play` adds to a run: one use of a target over loopback TCP, taking turns with the same use in one thread.
import { formatBytes, formatCount, formatMs, formatStrength } from "../../bench/format.js";
import type { BenchResults } from "../../bench/results.js";
import type { Strength } from "../../schemes/definition.js";
import { localInputs, type InputOptions } from "../../schemes/local-inputs.js";
import { withSettings } from "../../schemes/settings.js";
import { resolveTarget, type Target } from "../../schemes/targets.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { castRoles } from "../../workers/cast.js";
import { Conductor } from "../../workers/conductor.js";
import { startEngine, type Engine } from "../../workers/engine.js";
import { Party } from "../../workers/play/party.js";
import { SERVING_ROLES } from "../../workers/play/side.js";
import { DirectPlayer } from "../../workers/player.js";
import type { PlayFlags } from "../cli/shared-options.js";
import { colours, printable, table, withProgress } from "../cli/terminal.js";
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

async function prepareDirectUse(target: Target, options: CostOptions): Promise<() => Promise<void>> {
  const engines = new Map<string, Engine>();
  for (const role of target.scheme.roles) engines.set(role, await startEngine(target, chooseBuild(options.simd)));
  const players = castRoles(target, undefined, (setup) => new DirectPlayer(engines.get(setup.role) as Engine, setup));
  const conductor = new Conductor(players, localInputs(options), { onMessage: ({ bytes }) => bytes, onStep() {} });
  const play = async (repeating: boolean): Promise<void> => {
    for (const phase of target.phases.filter(({ repeats, onRequest }) => repeats === repeating && !onRequest)) {
      if (await conductor.play(phase)) throw new Error(`An honest run of ${target.name} was rejected.`);
    }
  };
  await play(false);
  return () => play(true);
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
    const as = info.roles.filter((role) => SERVING_ROLES.includes(role) === serving);
    return Party.open(target.name, { as, rounds, simd, onWarning: () => undefined });
  };
  const [server, client] = [await open(true), await open(false)];
  const inputs = { message, basename, signal, timeout: 600 };
  const loopback = await openLoopback(server.server({ ...inputs, admitAnyone: true }));
  try {
    await loopback.play(client, inputs);
    const phases = target.phases.filter(({ repeats }) => repeats).map(({ name }) => name);
    const uses = [await prepareDirectUse(target, options), () => loopback.play(client, { ...inputs, phases })] as const;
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
  { message, basename, simd }: PlayFlags,
  signal: AbortSignal,
): Promise<BenchResults> {
  const playable = results.targets.filter(
    ({ family, settings }) => family !== "primitive" && !BENCHMARK_ONLY.some((name) => settings[name]),
  );
  const distinct = new Map(playable.map((info) => [`${info.target} ${info.facts.rounds}`, info]));
  const options = {
    message,
    basename: basename === false ? null : basename,
    simd,
    signal,
    seconds: results.options.seconds,
  };
  const loopback: LoopbackCost[] = [];
  try {
    await withProgress(async (report) => {
      for (const info of distinct.values()) {
        report(`Timing ${printable(info.target)} over loopback`);
        loopback.push(await measure(info, options));
      }
    });
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return { ...results, complete: results.complete && !signal.aborted, loopback };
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
  const columns = [{ title: "Target" }, { title: "Strength" }, ...numbers.map((title) => ({ title, numeric: true }))];
  return [
    `\n${colours.bold("One use with play over loopback, beside the direct run")}`,
    table(columns, rows),
    colours.dim("Measured: means of the time that passes, with both sides in one thread and no state file."),
    colours.dim("Each run over loopback opens a TCP connection and exchanges hellos."),
  ].join("\n");
}
