// One benchmark under way: its worker, and the turns that have come back from it.
import { hasCode, type AttestlabError } from "../../common/errors.js";
import { referTo } from "../../schemes/catalog/reference.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { LocalInputs } from "../../schemes/shared/definition.js";
import type { Player, StandIn } from "../../workers/player.js";
import type { RemoteWorker } from "../../workers/remote.js";
import type { BenchBuild } from "../results/schema.js";
import type { Baseline } from "./baseline.js";
import type { BenchService } from "./bench-worker.js";
import { failureOfTarget, isLostWorker } from "./failure.js";
import type { RelayedCall } from "./relay.js";
import type { Profile } from "./sampler.js";
import { runRounds, TargetSchedule, type BenchProgress, type TurnTaker } from "./schedule.js";
import { isHidden, type Disturbance, type DisturbanceWatch } from "./watch.js";

/** An entry is a target in one build. */
export interface BenchEntry {
  id: string;
  target: Target;
  build: BenchBuild;
  nativeProgram?: string | undefined;
  /** The stand-in has this player if it plays in this target. */
  substitute?: Player | undefined;
  baseline?: Baseline | undefined;
}

export interface Plan {
  entries: BenchEntry[];
  seconds: number;
  seed: string;
  inputs: LocalInputs;
  standIn: StandIn | undefined;
  onProgress: ((progress: BenchProgress) => void) | undefined;
  /** Without this, the first target that fails ends the session. */
  keepPartial?: boolean | undefined;
  keptRuns?: number | undefined;
}

export interface TargetFailure {
  id: string;
  error: AttestlabError;
}

export class Session implements TurnTaker {
  readonly plan: Plan;
  readonly schedules: TargetSchedule[];
  readonly profiles = new Map<TargetSchedule, Profile>();
  readonly discarded: Record<Disturbance, number> = { "hidden-tab": 0, "clock-jump": 0 };
  readonly failures: TargetFailure[] = [];
  readonly date = new Date();
  engine = { clockTickMs: 0, canaryRatio: 0 };

  readonly #worker: RemoteWorker<BenchService>;
  readonly #watch: DisturbanceWatch;
  readonly #start = performance.now();
  /** The worker is busy with this target, which is therefore to blame if the worker dies. */
  #playing: TargetSchedule | undefined;

  constructor(plan: Plan, worker: RemoteWorker<BenchService>, watch: DisturbanceWatch) {
    this.plan = plan;
    this.#worker = worker;
    this.#watch = watch;
    this.schedules = plan.entries.map(({ id, target }, index) => new TargetSchedule(id, index, target.phases));
    for (const [index, { baseline }] of plan.entries.entries()) {
      const [own, partner] = [this.schedules[index], this.schedules.find(({ id }) => id === baseline?.of)];
      if (own && partner) [own.partner, partner.partner] = [partner, own];
    }
  }

  /** A session that ends early through a target's fault throws the last of `failures`. */
  async run(): Promise<void> {
    try {
      await this.#run();
    } catch (error) {
      if (!this.#playing || hasCode(error, "CANCELLED")) throw error;
      throw this.#markFailed(this.#playing, error);
    }
  }

  async #run(): Promise<void> {
    const { entries, seconds, seed, standIn } = this.plan;
    await this.#waitUntilVisible({ stage: "paused", target: entries[0]?.id ?? "", fraction: 0 });
    this.engine = await this.#worker.call("start");
    for (const [index, entry] of entries.entries()) await this.#add(entry, index);
    const rounds = runRounds(this, this.schedules, 1000 * seconds, seed);
    await (standIn ? Promise.race([rounds, this.#answerRelayedCalls()]) : rounds);
    for (const own of this.schedules) await this.#profile(own);
  }

  takeTurn(own: TargetSchedule, ms: number, progress: BenchProgress): ReturnType<TurnTaker["takeTurn"]> {
    return this.#watch.undisturbed(
      () => this.#waitUntilVisible(progress),
      async () => {
        this.plan.onProgress?.(progress);
        const atMs = performance.now() - this.#start;
        const turn = await this.#attempt(own, () => this.#worker.call("takeTurn", own.index, ms));
        return turn && { ...turn, atMs };
      },
      async (disturbance, turn) => {
        if (!turn) return;
        this.discarded[disturbance]++;
        const { phases = [] } = this.plan.entries[own.index]?.target ?? {};
        if (phases.some(({ name, timedOnce }) => timedOnce && turn.phases.has(name))) {
          await this.#attempt(own, () => this.#worker.call("restart", own.index, "warm-up", true));
        }
      },
    );
  }

  /** The profile is fetched now too, so that an interrupted benchmark has one. */
  async beginSampling(own: TargetSchedule): Promise<void> {
    await this.#profile(own);
    await this.#attempt(own, () => this.#worker.call("restart", own.index, "sampling", false));
  }

  async #add({ id, target, build, nativeProgram, substitute, baseline }: BenchEntry, index: number): Promise<void> {
    const { seed, inputs, standIn, onProgress } = this.plan;
    onProgress?.({ stage: "loading", target: id, fraction: 0 });
    const settings = {
      build: build === "native" ? "scalar" : build,
      inputs,
      seed: `${seed} ${baseline?.of ?? id}`,
      nativeProgram,
      keptRuns: this.plan.keptRuns,
      standIn: standIn && substitute && { role: standIn.role, label: standIn.label },
    };
    const reference = baseline?.reference ?? referTo(target);
    await this.#attempt(this.schedules[index], () =>
      this.#worker.call("add", reference, settings, index, baseline?.against),
    );
  }

  async #profile(own: TargetSchedule): Promise<void> {
    const profile = await this.#attempt(own, () => this.#worker.call("profile", own.index));
    if (profile) this.profiles.set(own, profile);
  }

  /** Makes a call for one target. It gives undefined if that has failed, and the others can go on. */
  async #attempt<T>(own: TargetSchedule | undefined, call: () => Promise<T>): Promise<T | undefined> {
    if (!own || own.hasFailed) return undefined;
    this.#playing = own;
    const result = await call().catch((error: unknown) => {
      if (!this.plan.keepPartial || isLostWorker(error) || hasCode(error, "CANCELLED")) throw error;
      this.#markFailed(own, error);
      return undefined;
    });
    this.#playing = undefined;
    return result;
  }

  #markFailed(own: TargetSchedule, cause: unknown): AttestlabError {
    const error = failureOfTarget(own.id, cause);
    own.hasFailed = true;
    this.failures.push({ id: own.id, error });
    return error;
  }

  async #waitUntilVisible(progress: BenchProgress): Promise<void> {
    if (!isHidden()) return;
    this.plan.onProgress?.({ ...progress, stage: "paused" });
    await this.#worker.whileAlive(this.#watch.untilVisible());
  }

  /** The loop ends only by failing, which it does at the latest when the worker is stopped. */
  async #answerRelayedCalls(): Promise<never> {
    for (let reply; ;) {
      const { index, step, inputs }: RelayedCall = await this.#worker.call("nextRelayedCall", reply);
      reply = await this.plan.entries[index]?.substitute?.call(step, inputs);
    }
  }
}
