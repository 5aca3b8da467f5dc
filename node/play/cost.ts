// What `play` adds to a run: one use of a target over loopback TCP, taking turns with the same use in one thread.
import { formatBytes, formatCount, formatMs, formatStrength } from "../../bench/format.js";
import type { Table } from "../../bench/report/sheet.js";
import type { Strength } from "../../schemes/definition.js";
import { localInputs, type InputOptions } from "../../schemes/local-inputs.js";
import { withSettings } from "../../schemes/settings.js";
import { resolveTarget, type Target, type TargetInfo } from "../../schemes/targets.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { castRoles } from "../../workers/cast.js";
import { Conductor } from "../../workers/conductor.js";
import { startEngine, type Engine } from "../../workers/engine.js";
import { Party } from "../../workers/play/party.js";
import { SERVING_ROLES } from "../../workers/play/side.js";
import { DirectPlayer } from "../../workers/player.js";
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

export interface CostOptions extends InputOptions {
  seconds: number;
  simd: boolean;
  signal: AbortSignal;
  onProgress: (target: string) => void;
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

async function measure(info: TargetInfo, options: CostOptions): Promise<LoopbackCost> {
  const { message, basename, simd, signal, seconds } = options;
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
    return { target: target.name, rounds: rounds ?? null, strength: info.strength, ...(await takeTurns(...uses, seconds)) };
  } finally {
    loopback.close();
    await Promise.all([server.close(), client.close()]);
  }
}

/** Leaves out building blocks, and targets with a setting that `play` does not have. */
export async function measureLoopback(targets: TargetInfo[], options: CostOptions): Promise<LoopbackCost[]> {
  const playable = targets.filter(
    ({ family, settings }) => family !== "primitive" && !BENCHMARK_ONLY.some((name) => settings[name]),
  );
  const costs: LoopbackCost[] = [];
  for (const info of new Map(playable.map((info) => [`${info.target} ${info.facts.rounds}`, info])).values()) {
    options.onProgress(info.target);
    costs.push(await measure(info, options));
  }
  return costs;
}

export function loopbackTable(costs: LoopbackCost[]): Table {
  const numbers = ["Rounds", "Direct", "Loopback", "Ratio", "Messages", "Bytes", "With framing", "Runs"];
  const rows = costs.map((cost) => [
    cost.target,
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
  return {
    kind: "table",
    title: "One use with play over loopback, beside the direct run (measured)",
    columns: [{ title: "Target" }, { title: "Strength" }, ...numbers.map((title) => ({ title, numeric: true }))],
    groups: [{ rows }],
    notes: [
      "Means of the time that passes, with both sides in one thread and no state file. " +
        "Each run over loopback opens a TCP connection and exchanges hellos.",
    ],
  };
}
