// The target that the rules judge. It is played in this thread, again and again on one engine.
import type { Target } from "../../schemes/catalog/targets.js";
import type { Phase } from "../../schemes/shared/definition.js";
import { localInputs, type InputOptions } from "../../schemes/shared/local-inputs.js";
import type { RoleSetup } from "../../wasm/bindings/core.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { LocalRole } from "../../wasm/bindings/local-role.js";
import { castRoles, setupOf, startEngine } from "../../workers/cast.js";
import type { RecordingOptions } from "../../workers/conductor.js";
import { recordRun, type Transcript } from "../../workers/transcript.js";
import { ResumingRole, type Origin, type StartedRole } from "./resuming.js";

export const SEED = "conformance";

export interface Call {
  role: string;
  step: string;
  inputs: Uint8Array[];
  /** The origin is set on a role's first call, and on its first after each restart. */
  origin: Origin | undefined;
}

export interface Rerun extends RecordingOptions {
  seed?: string;
  /** Replaces every role with its saved state before each phase. By default, only if a phase is slow. */
  restarts?: boolean;
}

export interface LoggedRun extends Transcript {
  /** Each step has one call. */
  calls: Call[];
  /** Each role's last restart. */
  origins: Record<string, Origin>;
}

export class Subject {
  readonly target: Target;
  readonly inputs: InputOptions;
  readonly isSlow: boolean;
  readonly #create: (setup: RoleSetup) => StartedRole;
  readonly #remembered = new Map<string, unknown>();
  readonly #honest = new Map<boolean, Promise<LoggedRun>>();

  constructor(target: Target, inputs: InputOptions, create: (setup: RoleSetup) => StartedRole) {
    this.target = target;
    this.inputs = inputs;
    this.isSlow = target.phases.some(({ timedOnce }) => timedOnce);
    this.#create = create;
  }

  static async open(target: Target, inputs: InputOptions = {}, simd = true): Promise<Subject> {
    const engine = await startEngine(target, chooseBuild(simd));
    return new Subject(target, inputs, (setup) => new LocalRole(engine, setup));
  }

  readonly start = (from: Origin | string): StartedRole => {
    const { state, ...setup }: Origin = typeof from === "string" ? setupOf(this.target, from, SEED) : from;
    const role = this.#create(setup);
    if (state) role.load(state);
    return role;
  };

  withRole<T>(from: Origin | string, work: (role: StartedRole) => T): T {
    const role = this.start(from);
    try {
      return work(role);
    } finally {
      role.stop();
    }
  }

  /** Gives the honest run, which is played once, and throws if it is rejected. */
  async honest(restarts = this.isSlow): Promise<LoggedRun> {
    if (!this.#honest.has(restarts)) this.#honest.set(restarts, this.play({ restarts }));
    const run = await (this.#honest.get(restarts) as Promise<LoggedRun>);
    if (!run.rejection) return run;
    const { role, step, failedCheck } = run.rejection;
    const what = restarts ? "The run with restarts" : "An honest run";
    throw new Error(`${what} was rejected by the ${role}, in step "${step}", with the check "${failedCheck}".`);
  }

  async play({ seed = SEED, restarts = this.isSlow, ...recording }: Rerun = {}): Promise<LoggedRun> {
    const { target } = this;
    const origins = castRoles<Origin>(target, seed, (setup) => setup);
    const roles = castRoles(target, seed, (setup) =>
      restarts ? new ResumingRole(setup, this.start, this.#remembered) : this.start(setup),
    );
    const calls: Call[] = [];
    const announced = new Set<Origin | undefined>();
    const players = castRoles(target, seed, ({ role }) => ({
      call(step: string, inputs: Uint8Array[]) {
        calls.push({ role, step, inputs, origin: announced.has(origins[role]) ? undefined : origins[role] });
        announced.add(origins[role]);
        return (roles[role] as StartedRole).call(step, inputs);
      },
    }));
    const phases = target.phases.map((phase): Phase => ({
      ...phase,
      flow(actors, context) {
        for (const [name, role] of Object.entries(roles)) {
          // A verifier's state never holds its open nonce.
          if (!(role instanceof ResumingRole) || (context.previous && name === "verifier")) continue;
          origins[name] = role.restart(setupOf(target, name, `${seed} ${phase.name}`));
        }
        return phase.flow(actors, context);
      },
    }));
    try {
      return {
        ...(await recordRun({ ...target, phases }, players, localInputs(this.inputs), recording)),
        calls,
        origins,
      };
    } finally {
      for (const role of Object.values(roles)) role.stop();
    }
  }
}
