import { startNative } from "#native";
import { sum } from "simple-statistics";
import { entryOf } from "../../common/collections.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { LocalInputs, Phase } from "../../schemes/shared/definition.js";
import { Core, type RoleSetup } from "../../wasm/bindings/core.js";
import { sourceHashOf, tableOf, type Build } from "../../wasm/bindings/loader.js";
import { LocalRole } from "../../wasm/bindings/local-role.js";
import type { OperationCount } from "../../wasm/bindings/probes.js";
import type { Attempt } from "../../workers/attempts.js";
import { castRoles } from "../../workers/cast.js";
import { Conductor } from "../../workers/conductor.js";
import type { Player, StandIn } from "../../workers/player.js";
import { Recording } from "../native/recording.js";
import { forEachOf, PEAKS } from "../results/results.js";
import type { Footprint, MeasuredTarget } from "../results/schema.js";
import { SteadyDurations } from "./clock.js";
import { startEngines, type TargetEngines } from "./engines.js";
import type { Kernels } from "./kernels.js";
import { Pacer } from "./pacer.js";
import { priceOperations } from "./prices.js";
import { addCounts, addRun, emptyTurn, type PhaseRun, type Turn } from "./turn.js";

/** The phases that recur get this many times the clock time of those that run once. */
const REPEATING_SHARE = 3;

/** A slow target may take this long to gather the runs that are kept. */
const KEEPING_MS = 250;

interface Cast {
  roles: LocalRole[];
  conductor: Conductor;
}

export interface SamplerSettings {
  build: Build;
  inputs: LocalInputs;
  kernels: Kernels;
  /** Every key and coin follows from the seed. */
  seed: string;
  /** The stand-in takes one role over from the core. */
  standIn?: (Pick<StandIn, "role" | "label"> & { player: Player }) | undefined;
  /** This native build of the module repeats every call. Its times then count. */
  nativeProgram?: string | undefined;
  /** Transcripts of the first runs are kept, with this many of each recurring phase from the first life cycle. */
  keptRuns?: number | undefined;
}

/** A kept run has the steps of one run of a phase, and the messages that were written in it. */
export interface KeptRun extends Attempt<PhaseRun["messages"][number]> {
  phase: string;
}

/** A profile is what is known of a target beside its samples. */
export interface Profile extends Pick<MeasuredTarget, "moduleHash" | "codeBytes" | "coldStart" | "footprints"> {
  /** The operations' costs are in units of the reference kernel. */
  prices: { name: string; variant: number; units: number }[];
  /** These runs are seeded alike on every machine. */
  keptRuns: KeptRun[];
}

/** Plays a target's life cycle again and again in this thread, a turn at a time. */
export class Sampler {
  readonly #target: Target;
  readonly #settings: SamplerSettings;
  readonly #engines: TargetEngines;
  readonly #recording: Recording | undefined;
  readonly #pacer: Pacer;
  readonly #durations: SteadyDurations;
  readonly #operations = new Map<string, OperationCount>();
  readonly #prices: Profile["prices"] = [];
  readonly #stateBytes = new Map<string, number>();
  #unpacedMs = 0;
  #firstUseMs: number | undefined;
  #lifeCycles: AsyncGenerator<boolean, never>;
  #cast: Cast | undefined;
  readonly #kept = new Map<string, KeptRun[]>();
  /** The native build may still replace the times of these runs. */
  #pendingRuns: PhaseRun[] = [];

  private constructor(target: Target, settings: SamplerSettings, engines: TargetEngines) {
    this.#target = target;
    this.#settings = settings;
    this.#engines = engines;
    this.#pacer = new Pacer(settings.kernels);
    this.#durations = new SteadyDurations(settings.kernels.tickMs);
    const { nativeProgram } = settings;
    if (nativeProgram !== undefined && engines.compiled) {
      this.#recording = new Recording(startNative(nativeProgram), tableOf(engines.compiled.module));
    }
    this.#lifeCycles = this.#playLifeCycles("warm-up");
  }

  static async start(target: Target, settings: SamplerSettings): Promise<Sampler> {
    const roles = target.scheme.roles.filter((role) => role !== settings.standIn?.role);
    return new Sampler(target, settings, await startEngines(target, settings.build, roles));
  }

  /** Begins a new life cycle, with keys that follow from `series`. `anew` also repeats what is timed once. */
  restart(series: string, anew = false): void {
    if (anew || !this.#keepsRoles()) this.#destroyRoles();
    this.#lifeCycles = this.#playLifeCycles(series);
  }

  /** Plays on for `ms`, and at least one phase. A stand-in has one state for all targets, so it ends its life cycle. */
  async takeTurn(ms: number): Promise<Turn> {
    const turn = emptyTurn();
    let playedMs = 0;
    let mayStop;
    do {
      const start = performance.now();
      const { value: endedLifeCycle } = await this.#lifeCycles.next();
      mayStop = playedMs + this.#unpacedMs >= ms && (endedLifeCycle || !this.#settings.standIn);
      if (mayStop || !this.#recording?.hasRoom()) await this.#flushRuns(turn);
      turn.spentMs += performance.now() - start;
      playedMs += this.#unpacedMs;
      this.#pacer.keepUpWith(this.#unpacedMs);
      this.#unpacedMs = 0;
    } while (!mayStop);
    return { ...turn, referenceMs: this.#pacer.takeReading() };
  }

  async profile(): Promise<Profile> {
    const { standIn, kernels } = this.#settings;
    const { compiled, probes, loadMs } = this.#engines;
    const isNative = this.#recording !== undefined;
    const unpriced = [...this.#operations.values()].slice(this.#prices.length);
    const spare = compiled && unpriced.length > 0 ? await Core.start(compiled.module) : undefined;
    const units = spare ? priceOperations(spare.attachProbes(), unpriced, kernels) : [];
    this.#prices.push(...unpriced.map(({ name, variant }, at) => ({ name, variant, units: units[at] ?? 0 })));
    const footprintOf = (role: string): Footprint => ({
      role,
      ...((isNative ? undefined : probes.get(role)?.peaks()) ?? forEachOf(PEAKS, () => null)),
      stateBytes: this.#stateBytes.get(role) ?? null,
      ...(role === standIn?.role && { playedBy: standIn.label }),
    });
    const firstUseMs = isNative ? undefined : this.#firstUseMs;
    return {
      moduleHash: (compiled && sourceHashOf(compiled.module)) ?? null,
      codeBytes: isNative ? null : (compiled?.codeBytes ?? null),
      coldStart: firstUseMs === undefined ? null : { loadMs, firstUseMs },
      footprints: this.#target.scheme.roles.map(footprintOf),
      prices: this.#prices,
      keptRuns: [...this.#kept.values()].flat(),
    };
  }

  /** Yields after each phase that runs once and after each use, saying whether that ended a life cycle. */
  async *#playLifeCycles(series: string): AsyncGenerator<boolean, never> {
    const { phases } = this.#target;
    const uses = phases.filter(({ repeats }) => repeats);
    const lastUse = phases.findLastIndex(({ repeats }) => repeats);
    const before = phases.filter(({ repeats, timedOnce }, at) => !repeats && !timedOnce && at < lastUse);
    const after = phases.filter(({ timedOnce }, at) => !timedOnce && at > lastUse);
    for (let cycle = 0; ; cycle++) {
      const { conductor } = this.#cast ?? (await this.#createRoles(`${this.#settings.seed} ${series} ${cycle}`));
      let owedMs = 0;
      for (const phase of before) {
        owedMs += REPEATING_SHARE * (await this.#play(conductor, phase));
        yield false;
      }
      const leastUses = this.#firstUseMs === undefined ? (this.#settings.keptRuns ?? 0) : 0;
      for (let [goesOn, used, usedMs] = [uses.length > 0, 0, 0]; goesOn;) {
        for (const phase of uses) usedMs += await this.#play(conductor, phase);
        if (this.#firstUseMs === undefined) this.#noteFirstUse(uses);
        goesOn = (++used < leastUses && usedMs < KEEPING_MS) || usedMs < owedMs;
        if (goesOn || after.length > 0) yield false;
      }
      for (const phase of after) await this.#play(conductor, phase);
      if (!this.#keepsRoles()) this.#destroyRoles();
      yield true;
    }
  }

  /** Roles that have been through a phase that is timed once serve every life cycle. */
  #keepsRoles(): boolean {
    return this.#target.phases.some(({ timedOnce }) => timedOnce);
  }

  async #createRoles(seed: string): Promise<Cast> {
    const { standIn, inputs } = this.#settings;
    const start = performance.now();
    const roles: LocalRole[] = [];
    const players = castRoles(this.#target, seed, (setup) =>
      setup.role === standIn?.role ? standIn.player : this.#playerFor(setup, roles),
    );
    const cast = { roles, conductor: new Conductor(players, inputs) };
    this.#cast = cast;
    this.#takeCounts(); // creating a role is not timed
    this.#unpacedMs += this.#durations.of("", performance.now() - start);
    for (const phase of this.#target.phases) if (phase.timedOnce) await this.#play(cast.conductor, phase);
    return cast;
  }

  #playerFor(setup: RoleSetup, roles: LocalRole[]): Player {
    const engine = this.#engines.engines.get(setup.role);
    if (!engine) throw new Error(`there is no role "${setup.role}"`);
    const role = new LocalRole(engine, setup);
    roles.push(role);
    return this.#recording?.record(setup, role) ?? role;
  }

  #destroyRoles(): void {
    for (const role of this.#cast?.roles ?? []) role.stop();
    this.#recording?.destroyRoles();
    this.#cast = undefined;
  }

  /** Returns about how long the phase took. */
  async #play(conductor: Conductor, phase: Phase): Promise<number> {
    const start = performance.now();
    const { steps, ...played } = await conductor.playHonestly([phase]);
    const messages = played.messages.map(({ phase: writtenIn, from, to, name, bytes, receivedBy }) => {
      return { phase: writtenIn, from, to, name, size: bytes.length, receivedBy };
    });
    if (this.#settings.keptRuns) this.#keep({ phase: phase.name, steps, messages }, this.#settings.keptRuns);
    const operations = this.#recording ? [] : this.#takeCounts();
    if (!phase.hidden) for (const { counts } of operations) addCounts(this.#operations, counts);
    this.#pendingRuns.push({ phase, steps, messages, operations });
    const ms = this.#durations.of(phase.name, performance.now() - start);
    this.#unpacedMs += ms;
    return ms;
  }

  /** A message may arrive a phase after it was written, and then joins that phase's run. */
  #keep({ phase, steps, messages }: KeptRun, most: number): void {
    const runs = entryOf(this.#kept, phase, (): KeptRun[] => []);
    if (runs.length === most) return;
    runs.push({ phase, steps, messages: [] });
    for (const message of messages) this.#kept.get(message.phase)?.at(-1)?.messages.push(message);
  }

  #takeCounts(): PhaseRun["operations"] {
    return Array.from(this.#engines.probes, ([role, probes]) => ({ role, counts: probes.takeCounts() }));
  }

  async #flushRuns(turn: Turn): Promise<void> {
    await this.#recording?.replay();
    for (const run of this.#pendingRuns.splice(0)) addRun(turn, run);
  }

  #noteFirstUse(uses: Phase[]): void {
    const runs = this.#pendingRuns.slice(-uses.length).filter(({ phase }) => !phase.alternative);
    const spans = runs.flatMap(({ steps }) => steps.flatMap((step) => step.spans));
    this.#firstUseMs = sum(spans.map(({ ms }) => ms));
    for (const role of this.#cast?.roles ?? []) {
      try {
        this.#stateBytes.set(role.slot.role, role.save().length);
      } catch {
        // It keeps no state.
      }
    }
    this.#takeCounts();
  }
}
