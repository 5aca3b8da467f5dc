import { startNative } from "#native";
import { sum } from "simple-statistics";
import type { LocalInputs, Phase } from "../schemes/definition.js";
import type { Target } from "../schemes/targets.js";
import type { RoleSetup, Slot } from "../wasm/bindings/core.js";
import { tableOf, type Build } from "../wasm/bindings/loader.js";
import type { OperationCount } from "../wasm/bindings/probes.js";
import { castRoles } from "../workers/cast.js";
import { Conductor, type Listener } from "../workers/conductor.js";
import type { Player, StandIn } from "../workers/player.js";
import { SteadyDurations } from "./clock.js";
import type { Kernels } from "./kernels.js";
import { Recording } from "./native/recording.js";
import { Pacer } from "./pacer.js";
import type { Footprint, MeasuredTarget } from "./results.js";
import { Stage } from "./stage.js";
import { addCounts, addRun, emptyTurn, type PhaseRun, type Turn } from "./turn.js";

/** The phases that recur get this many times the clock time of those that run once. */
const REPEATING_SHARE = 3;

interface Cast {
  slots: Slot[];
  conductor: Conductor;
}

export interface SamplerSettings {
  build: Build;
  inputs: LocalInputs;
  kernels: Kernels;
  /** Every key and coin follows from it. */
  seed: string;
  /** Takes one role over from the core. */
  standIn?: (Pick<StandIn, "role" | "label"> & { player: Player }) | undefined;
  /** A native build of the module, which repeats every call. Its times then count. */
  nativeProgram?: string | undefined;
}

/** What is known of a target beside its samples. */
export interface Profile extends Pick<MeasuredTarget, "moduleHash" | "codeBytes" | "coldStart" | "footprints"> {
  /** In units of the reference kernel. */
  prices: { name: string; variant: number; units: number }[];
}

/** Plays a target's life cycle again and again in this thread, a turn at a time. */
export class Sampler {
  readonly #target: Target;
  readonly #settings: SamplerSettings;
  readonly #stage: Stage;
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
  #run: Pick<PhaseRun, "steps" | "messages"> = { steps: [], messages: [] };
  /** Runs whose times the native build may still replace. */
  #unsettled: PhaseRun[] = [];

  private constructor(target: Target, settings: SamplerSettings, stage: Stage) {
    this.#target = target;
    this.#settings = settings;
    this.#stage = stage;
    this.#pacer = new Pacer(settings.kernels);
    this.#durations = new SteadyDurations(settings.kernels.tickMs);
    const { nativeProgram } = settings;
    if (nativeProgram !== undefined && stage.compiled) {
      this.#recording = new Recording(startNative(nativeProgram), tableOf(stage.compiled.module));
    }
    this.#lifeCycles = this.#playLifeCycles("warm-up");
  }

  static async start(target: Target, settings: SamplerSettings): Promise<Sampler> {
    const roles = target.scheme.roles.filter((role) => role !== settings.standIn?.role);
    return new Sampler(target, settings, await Stage.open(target, settings.build, roles));
  }

  /** Begins a new life cycle, with keys that follow from `series`. `anew` also repeats what is timed once. */
  restart(series: string, anew = false): void {
    if (anew || !this.#keepsCast()) this.#dismissCast();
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
      if (mayStop || !this.#recording?.hasRoom()) await this.#settle(turn);
      turn.spentMs += performance.now() - start;
      playedMs += this.#unpacedMs;
      this.#pacer.keepUpWith(this.#unpacedMs);
      this.#unpacedMs = 0;
    } while (!mayStop);
    return { ...turn, referenceMs: this.#pacer.takeReading() };
  }

  async profile(): Promise<Profile> {
    const { standIn, kernels } = this.#settings;
    const stage = this.#stage;
    const isNative = this.#recording !== undefined;
    const unpriced = [...this.#operations.values()].slice(this.#prices.length);
    const units = unpriced.length > 0 ? await stage.priceOperations(unpriced, kernels) : [];
    this.#prices.push(...unpriced.map(({ name, variant }, at) => ({ name, variant, units: units[at] ?? 0 })));
    const footprintOf = (role: string): Footprint => ({
      role,
      ...((isNative ? undefined : stage.peaksOf(role)) ?? { memoryBytes: null, heapBytes: null, stackBytes: null }),
      stateBytes: this.#stateBytes.get(role) ?? null,
      ...(role === standIn?.role && { playedBy: standIn.label }),
    });
    const firstUseMs = isNative ? undefined : this.#firstUseMs;
    return {
      moduleHash: stage.moduleHash,
      codeBytes: isNative ? null : (stage.compiled?.codeBytes ?? null),
      coldStart: firstUseMs === undefined ? null : { loadMs: stage.loadMs, firstUseMs },
      footprints: this.#target.scheme.roles.map(footprintOf),
      prices: this.#prices,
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
      const { conductor } = this.#cast ?? (await this.#recast(`${this.#settings.seed} ${series} ${cycle}`));
      let owedMs = 0;
      for (const phase of before) {
        owedMs += REPEATING_SHARE * (await this.#play(conductor, phase));
        yield false;
      }
      for (let goesOn = uses.length > 0; goesOn;) {
        for (const phase of uses) owedMs -= await this.#play(conductor, phase);
        if (this.#firstUseMs === undefined) this.#noteFirstUse(uses);
        goesOn = owedMs > 0;
        if (goesOn || after.length > 0) yield false;
      }
      for (const phase of after) await this.#play(conductor, phase);
      if (!this.#keepsCast()) this.#dismissCast();
      yield true;
    }
  }

  /** Roles that have been through a phase that is timed once serve every life cycle. */
  #keepsCast(): boolean {
    return this.#target.phases.some(({ timedOnce }) => timedOnce);
  }

  async #recast(seed: string): Promise<Cast> {
    const { standIn, inputs } = this.#settings;
    const start = performance.now();
    const slots: Slot[] = [];
    const players = castRoles(this.#target, seed, (setup) =>
      setup.role === standIn?.role ? standIn.player : this.#playerFor(setup, slots),
    );
    const cast = { slots, conductor: new Conductor(players, inputs, this.#listener) };
    this.#cast = cast;
    this.#stage.takeCounts(); // creating a role is not timed
    this.#unpacedMs += this.#durations.of("", performance.now() - start);
    for (const phase of this.#target.phases) if (phase.timedOnce) await this.#play(cast.conductor, phase);
    return cast;
  }

  #playerFor(setup: RoleSetup, slots: Slot[]): Player {
    const engine = this.#stage.engineOf(setup.role);
    const slot = engine.create(setup);
    const player: Player = { call: (step, inputs) => engine.step(slot, step, inputs) };
    slots.push(slot);
    return this.#recording?.record(setup, player) ?? player;
  }

  #dismissCast(): void {
    for (const slot of this.#cast?.slots ?? []) this.#stage.engineOf(slot.role).destroy(slot);
    this.#recording?.destroyRoles();
    this.#cast = undefined;
  }

  readonly #listener: Listener = {
    onMessage: ({ phase, from, to, name, bytes }) => {
      this.#run.messages.push({ writtenIn: phase, from, to, name, size: bytes.length });
      return bytes;
    },
    onStep: (step) => this.#run.steps.push(step),
  };

  /** Returns about how long it took. */
  async #play(conductor: Conductor, phase: Phase): Promise<number> {
    const start = performance.now();
    this.#run = { steps: [], messages: [] };
    const rejection = await conductor.play(phase);
    if (rejection) {
      throw new Error(`an honest run of ${this.#target.name} failed the check "${rejection.failedCheck}"`);
    }
    const operations = this.#recording ? [] : this.#stage.takeCounts();
    if (!phase.hidden) for (const { counts } of operations) addCounts(this.#operations, counts);
    this.#unsettled.push({ phase, ...this.#run, operations });
    const ms = this.#durations.of(phase.name, performance.now() - start);
    this.#unpacedMs += ms;
    return ms;
  }

  async #settle(turn: Turn): Promise<void> {
    await this.#recording?.replay();
    for (const run of this.#unsettled.splice(0)) addRun(turn, run);
  }

  #noteFirstUse(uses: Phase[]): void {
    const runs = this.#unsettled.slice(-uses.length).filter(({ phase }) => !phase.alternative);
    const spans = runs.flatMap(({ steps }) => steps.flatMap((step) => step.spans));
    this.#firstUseMs = sum(spans.map(({ ms }) => ms));
    for (const slot of this.#cast?.slots ?? []) {
      try {
        this.#stateBytes.set(slot.role, this.#stage.engineOf(slot.role).save(slot).length);
      } catch {
        // It keeps no state.
      }
    }
    this.#stage.takeCounts();
  }
}
