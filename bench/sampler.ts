import type { LocalInputs, Phase } from "../schemes/definition.js";
import type { Target } from "../schemes/targets.js";
import { Core } from "../wasm/bindings/core.js";
import type { Build } from "../wasm/bindings/loader.js";
import { castRoles, moduleOf } from "../workers/cast.js";
import { Conductor, type Listener } from "../workers/conductor.js";
import { DirectPlayer, type Player, type StandIn } from "../workers/player.js";
import { PhaseMeter } from "./phase-meter.js";
import { ALL_ROLES, type ResultRow } from "./results.js";

/** The phases that recur get this many times the clock time of those that run once. */
const REPEATING_SHARE = 3;

interface Cast {
  players: Player[];
  conductor: Conductor;
}

export interface SamplerSettings {
  build: Build;
  inputs: LocalInputs;
  tickMs: number;
  /** Takes one role over from the core. */
  standIn?: (Pick<StandIn, "role" | "label"> & { player: Player }) | undefined;
}

/** Plays a target's life cycle again and again in this thread, with an instance for each role. */
export class Sampler {
  readonly #target: Target;
  readonly #settings: SamplerSettings;
  readonly #cores: Map<string, Core>;
  #meters = new Map<string, PhaseMeter>();
  /** Roles that have been through a phase that is timed once, and so serve every life cycle. */
  #kept: Cast | undefined;

  private constructor(target: Target, settings: SamplerSettings, cores: Map<string, Core>) {
    this.#target = target;
    this.#settings = settings;
    this.#cores = cores;
    this.forget();
  }

  static async start(target: Target, settings: SamplerSettings): Promise<Sampler> {
    const module = await moduleOf(target, settings.build);
    const cores = new Map<string, Core>();
    for (const role of target.scheme.roles) {
      if (role !== settings.standIn?.role) cores.set(role, await Core.start(module));
    }
    return new Sampler(target, settings, cores);
  }

  /** Drops what was measured so far, as after warming up. */
  forget(): void {
    const shown = this.#target.phases.filter(({ hidden }) => !hidden);
    const meterOf = ({ name, attemptOpensWith, timedOnce }: Phase): PhaseMeter =>
      (timedOnce ? this.#meters.get(name) : undefined) ?? new PhaseMeter(this.#settings.tickMs, attemptOpensWith);
    this.#meters = new Map(shown.map((phase) => [phase.name, meterOf(phase)]));
  }

  /** Plays whole life cycles, at least one, until `ms` have passed. */
  async sampleFor(ms: number): Promise<void> {
    const end = performance.now() + ms;
    do await this.#playLifeCycle();
    while (performance.now() < end);
  }

  rows(): ResultRow[] {
    const { name: target, scheme, choice, phases } = this.#target;
    const memory = new Map([...this.#cores].map(([role, core]) => [role, core.memoryUse().linearBytes]));
    const { standIn } = this.#settings;
    return phases.flatMap(({ name: phase, repeats }) => {
      const rows = this.#meters.get(phase)?.rows(scheme.roles) ?? [];
      const tookPart = standIn && rows.some(({ role }) => role === standIn.role);
      return rows.map((row) => ({
        target,
        settings: choice.settings ?? {},
        phase,
        ...row,
        repeats,
        memoryBytes: row.role === ALL_ROLES ? Math.max(...memory.values()) : (memory.get(row.role) ?? 0),
        ...(tookPart && [standIn.role, ALL_ROLES].includes(row.role) && { playedBy: standIn.label }),
      }));
    });
  }

  readonly #listener: Listener = {
    onMessage: (delivery) => {
      this.#meters.get(delivery.phase)?.addMessage(delivery);
      return delivery.bytes;
    },
    onStep: (step) => this.#meters.get(step.phase)?.addStep(step),
  };

  /** New roles with fresh coins. */
  async #cast(): Promise<Cast> {
    const { standIn, inputs } = this.#settings;
    const players = castRoles(this.#target, undefined, (setup) =>
      setup.role === standIn?.role ? standIn.player : new DirectPlayer(this.#coreOf(setup.role), setup),
    );
    const cast = { players: Object.values(players), conductor: new Conductor(players, inputs, this.#listener) };
    for (const phase of this.#target.phases.filter(({ timedOnce }) => timedOnce)) {
      await this.#play(cast.conductor, phase);
      this.#kept = cast;
    }
    return cast;
  }

  /** The phases that run once, and then those that recur. */
  async #playLifeCycle(): Promise<void> {
    const { phases } = this.#target;
    const { players, conductor } = this.#kept ?? (await this.#cast());
    try {
      const start = performance.now();
      for (const phase of phases) if (!phase.repeats && !phase.timedOnce) await this.#play(conductor, phase);
      const end = start + (1 + REPEATING_SHARE) * (performance.now() - start);
      do for (const phase of phases) if (phase.repeats) await this.#play(conductor, phase);
      while (performance.now() < end);
    } finally {
      for (const player of this.#kept ? [] : players) if (player instanceof DirectPlayer) player.stop();
    }
  }

  async #play(conductor: Conductor, phase: Phase): Promise<void> {
    const rejection = await conductor.play(phase);
    if (rejection) {
      throw new Error(`an honest run of ${this.#target.name} failed the check "${rejection.failedCheck}"`);
    }
    this.#meters.get(phase.name)?.endRun();
  }

  #coreOf(role: string): Core {
    const core = this.#cores.get(role);
    if (!core) throw new Error(`${this.#target.name} has no role "${role}"`);
    return core;
  }
}
