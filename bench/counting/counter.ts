// Plays a target from the fixed seeds on metered modules, in this thread.
import { sum } from "simple-statistics";
import { groupBy, unique } from "../../common/collections.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { LocalInputs } from "../../schemes/shared/definition.js";
import { Core } from "../../wasm/bindings/core.js";
import { compileRewritten, type Build } from "../../wasm/bindings/loader.js";
import { LocalRole } from "../../wasm/bindings/local-role.js";
import type { Span } from "../../wasm/bindings/outcome.js";
import type { MemoryPeaks, OperationCount, Probes } from "../../wasm/bindings/probes.js";
import { setupOf, startEngine } from "../../workers/cast.js";
import { Conductor, type StepRecord } from "../../workers/conductor.js";
import type { CountRow, Counts } from "../results/counts-schema.js";
import { ALL_ROLES, forEachOf, PEAKS } from "../results/results.js";
import { meterWasm } from "./meter.js";

/** Stored counts compare only with counts from the same seeds, so this list never changes. Long runs take the first. */
const SEEDS = ["count 1", "count 2", "count 3", "count 4"];

type Placed<Item> = Item & { phase: string; role: string };

/** The log holds all that happened in a target's runs. A message's role is its sender. */
interface Log {
  spans: Placed<Span>[];
  operations: Placed<OperationCount>[];
  messages: Placed<{ name: string; to: string; size: number }>[];
  /** A role's peaks so far are noted when it is made, and after each step. */
  peaks: Placed<MemoryPeaks & { step: string }>[];
}

/** Each run has new instances, so that no run's count depends on the heap that another has left. */
async function play(
  target: Target,
  start: () => ReturnType<typeof startEngine>,
  inputs: LocalInputs,
  seed: string,
  log: Log,
): Promise<void> {
  const players: Record<string, LocalRole> = {};
  const probes = new Map<string, Probes>();
  const notePeaks = ({ phase, role, spans }: Omit<StepRecord, "step">): void => {
    const peaks = probes.get(role)?.peaks();
    if (peaks) log.peaks.push({ phase, role, step: unique(spans.map(({ name }) => name)).join(" + "), ...peaks });
  };
  for (const role of target.scheme.roles) {
    const engine = await start();
    if (engine instanceof Core) probes.set(role, engine.attachProbes());
    players[role] = new LocalRole(engine, setupOf(target, role, seed));
    probes.get(role)?.takeCounts(); // creating a role is no part of a phase
    notePeaks({ phase: "", role, spans: [] });
  }
  const conductor = new Conductor(players, inputs, { onProgress: notePeaks });
  for (const own of target.phases) {
    const { steps, messages } = await conductor.playHonestly([own]);
    for (const { phase, role, spans } of steps) for (const span of spans) log.spans.push({ ...span, phase, role });
    for (const { phase, from, to, name, bytes } of messages) {
      log.messages.push({ phase, role: from, to, name, size: bytes.length });
    }
    for (const [role, probe] of probes) {
      log.operations.push(...probe.takeCounts().map((operation) => ({ ...operation, phase: own.name, role })));
    }
  }
}

function rowOf(log: Log, phase: string, role: string, isMetered: boolean): CountRow {
  const isRole = (name: string): boolean => role === ALL_ROLES || name === role;
  const own = <Item>(items: Placed<Item>[]): Item[] =>
    items.filter((item) => item.phase === phase && isRole(item.role));
  const byName = <Item extends { name: string }>(items: Item[]): [string, Item[]][] =>
    role === ALL_ROLES ? [] : [...groupBy(items, ({ name }) => name)];
  const instructionsIn = (spans: Span[]): number | null =>
    isMetered ? sum(spans.map(({ instructions = 0 }) => instructions)) : null;
  const bytesIn = (messages: { size: number }[]): number => sum(messages.map(({ size }) => size));

  const inPhase = log.messages.filter((message) => message.phase === phase);
  const peaks = log.peaks.filter((peak) => isRole(peak.role));
  const highest = forEachOf(PEAKS, (key) =>
    peaks.reduce((best, peak) => (best && best[key] >= peak[key] ? best : peak), peaks[0]),
  );
  const reachedHere = Object.entries(highest).flatMap(([key, peak]): [string, string][] =>
    peak?.phase === phase && peak.role === role ? [[key, peak.step]] : [],
  );
  return {
    phase,
    role,
    instructions: instructionsIn(own(log.spans)),
    sentBytes: bytesIn(own(log.messages)),
    receivedBytes: bytesIn(inPhase.filter(({ to }) => isRole(to))),
    passes: inPhase.filter((message) => isRole(message.role) || isRole(message.to)).length,
    ...forEachOf(PEAKS, (key) => highest[key]?.[key] ?? null),
    peakSteps: Object.fromEntries(reachedHere),
    steps: byName(own(log.spans)).map(([name, all]) => ({
      name,
      times: all.length,
      instructions: instructionsIn(all),
    })),
    messages: byName(own(log.messages)).map(([name, all]) => ({ name, times: all.length, bytes: bytesIn(all) })),
    operations: byName(own(log.operations)).map(([name, all]) => ({ name, times: sum(all.map(({ count }) => count)) })),
  };
}

export async function countTarget(target: Target, build: Build, inputs: LocalInputs): Promise<Counts> {
  const { scheme, choice, phases } = target;
  const module = scheme.script ? undefined : await compileRewritten(scheme.binding.files(choice)[build], meterWasm);
  const start = (): ReturnType<typeof startEngine> => (module ? Core.start(module) : startEngine(target, build));
  const isLong = scheme.family === "daa" || phases.some(({ timedOnce }) => timedOnce);
  const seeds = isLong ? SEEDS.slice(0, 1) : SEEDS;
  const log: Log = { spans: [], operations: [], messages: [], peaks: [] };
  for (const seed of seeds) await play(target, start, inputs, seed, log);

  const shown = phases.filter(({ hidden }) => !hidden);
  const rows = shown.flatMap(({ name: phase }) => {
    const working = unique(log.spans.filter((span) => span.phase === phase).map(({ role }) => role));
    const roles = [ALL_ROLES, ...scheme.roles.filter((role) => working.includes(role))];
    return roles.map((role) => rowOf(log, phase, role, module !== undefined));
  });
  return { seeds, rows };
}
