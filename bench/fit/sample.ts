// Plays a target again and again in this thread, and keeps its roles' times and its messages' sizes.
import type { Phase } from "../../schemes/definition.js";
import { localInputs } from "../../schemes/local-inputs.js";
import type { Target } from "../../schemes/targets.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { AttemptLog, type Stretch } from "../../workers/attempts.js";
import { castRoles } from "../../workers/cast.js";
import { Conductor } from "../../workers/conductor.js";
import { startEngine, type Engine } from "../../workers/engine.js";
import { DirectPlayer } from "../../workers/player.js";
import type { PhaseSample, SizedMessage, StretchSample } from "./measurement.js";

/** So many runs are seeded alike everywhere, which makes the link's figures repeatable. */
const KEPT_TRANSCRIPTS = 64;

/** A slow target may take this long to get there. */
const PATIENCE_MS = 250;

/** A retry that is rarer than this hardly moves a mean, so it is not waited for. */
const COMMON_RETRY = 1.1;

class StretchTally {
  readonly #transcripts: SizedMessage[][] = [];
  readonly #times: Record<string, number>[] = [];

  get count(): number {
    return this.#times.length;
  }

  add({ steps, messages }: Stretch): void {
    const roleMs: Record<string, number> = {};
    for (const { role, spans } of steps) roleMs[role] = spans.reduce((total, { ms }) => total + ms, roleMs[role] ?? 0);
    this.#times.push(roleMs);
    if (this.#transcripts.length === KEPT_TRANSCRIPTS) return;
    this.#transcripts.push(messages.map(({ from, to, name, bytes }) => ({ from, to, name, size: bytes.length })));
  }

  /** The first half of the runs only warms the engine up. */
  summarise(): StretchSample {
    const warm = this.#times.slice(this.count >> 1);
    const roleMs: Record<string, number> = {};
    for (const [role, ms] of warm.flatMap((times) => Object.entries(times))) {
      roleMs[role] = (roleMs[role] ?? 0) + ms / warm.length;
    }
    return { roleMs, transcripts: this.#transcripts };
  }
}

class PhaseTally {
  readonly phase: Phase;
  readonly #base = new StretchTally();
  readonly #extra = new StretchTally();

  constructor(phase: Phase) {
    this.phase = phase;
  }

  add(log: AttemptLog): void {
    const { base, extras } = log.attemptsOf(this.phase);
    this.#base.add(base);
    for (const extra of extras) this.#extra.add(extra);
  }

  get awaitsRetry(): boolean {
    return (this.phase.meanAttempts ?? 1) > COMMON_RETRY && this.#extra.count === 0;
  }

  /** If no run happened to retry, a further attempt is taken to cost what the first does. */
  summarise(): PhaseSample {
    const runs = this.#base.count;
    const { name, repeats, meanAttempts = 1 + this.#extra.count / runs } = this.phase;
    const extra = this.#extra.count > 0 ? this.#extra : this.#base;
    const extraAttempt = meanAttempts > 1 ? extra.summarise() : null;
    return { name, repeats, runs: runs - (runs >> 1), meanAttempts, base: this.#base.summarise(), extraAttempt };
  }
}

export async function samplePhases(target: Target, use: readonly string[], ms: number): Promise<PhaseSample[]> {
  const isNeeded = target.phases.map(({ name, repeats }) => repeats || use.includes(name));
  const needed = target.phases.slice(0, 1 + isNeeded.lastIndexOf(true));
  const tallies = needed.map((phase) => new PhaseTally(phase));
  const needsNewRoles = needed.some(({ name, repeats }) => use.includes(name) && !repeats);
  const engines = new Map<string, Engine>();
  for (const role of target.scheme.roles) engines.set(role, await startEngine(target, chooseBuild()));
  const log = new AttemptLog();

  async function play(conductor: Conductor, played: PhaseTally[]): Promise<void> {
    for (const { phase } of played) {
      const rejection = await conductor.play(phase);
      if (rejection) throw new Error(`an honest run of ${target.name} failed the check "${rejection.failedCheck}"`);
    }
    for (const tally of played) tally.add(log);
    log.clear();
  }

  let runs = 0;
  let start = performance.now();
  const wantsMore = (): boolean =>
    performance.now() - start < Math.max(ms, runs < KEPT_TRANSCRIPTS ? PATIENCE_MS : 0) ||
    tallies.some(({ phase, awaitsRetry }) => awaitsRetry && phase.repeats);
  do {
    const players = castRoles(
      target,
      `fit ${runs++}`,
      (setup) => new DirectPlayer(engines.get(setup.role) as Engine, setup),
    );
    const conductor = new Conductor(players, localInputs({}), log);
    await play(conductor, tallies);
    if (!needsNewRoles) {
      const repeating = tallies.filter(({ phase }) => phase.repeats);
      for (start = performance.now(); wantsMore(); runs++) await play(conductor, repeating);
    }
    for (const player of Object.values(players)) player.stop();
  } while (needsNewRoles && wantsMore());
  return tallies.filter(({ phase }) => !phase.hidden).map((tally) => tally.summarise());
}
