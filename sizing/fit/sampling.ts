// Times targets in the benchmark's worker, on a shorter schedule. A verdict needs no interval, and must come promptly.
import type { KeptRun } from "../../bench/sampling/sampler.js";
import { TURN_MS } from "../../bench/sampling/schedule.js";
import type { Turn } from "../../bench/sampling/turn.js";
import { DisturbanceWatch } from "../../bench/sampling/watch.js";
import { startBenchWorker, type BenchWorker } from "../../bench/sampling/worker.js";
import { referTo } from "../../schemes/catalog/reference.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { LocalInputs, Phase } from "../../schemes/shared/definition.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import type { Register } from "../../workers/remote.js";

/** The sizes of messages come from this many seeded runs, or from fewer if the target is slow on this machine. */
const KEPT_TRANSCRIPTS = 64;

/** The phases that recur run for this long before their times count. */
const WARM_UP_MS = 300;

/** Without a theory, the mean number of attempts in a use is observed. That takes more runs, and may take more time. */
const RETRYING = { runs: 64, overtime: 12 };

export interface Sampled {
  warmUp: Turn[];
  turns: Turn[];
  keptRuns: KeptRun[];
}

const runsOf = (turns: Turn[], { name }: Phase): number =>
  turns.reduce((total, { phases }) => total + (phases.get(name)?.runs ?? 0), 0);

/** One target has a worker to itself, so its failure costs no other its figures. */
export class Sampling {
  readonly #target: Target;
  readonly #worker: BenchWorker;
  readonly #watch: DisturbanceWatch;
  /** This settles once the target has been set up, and is warm. */
  readonly warmUp: Promise<Turn[]>;

  constructor(target: Target, inputs: LocalInputs, register: Register) {
    this.#target = target;
    this.#worker = register(startBenchWorker());
    this.#watch = register(new DisturbanceWatch());
    this.warmUp = this.#start(inputs);
  }

  /** Each phase in `use` is timed at least once, however long that takes. */
  async sample(use: readonly string[], budgetMs: number, onProgress: (share: number) => void): Promise<Sampled> {
    const warmUp = await this.warmUp;
    const timed = this.#target.phases.filter(
      ({ name, repeats, hidden, timedOnce }) => !hidden && !timedOnce && (repeats || use.includes(name)),
    );
    const turns: Turn[] = [];
    let sampledMs = 0;
    const lacksRuns = (phase: Phase): boolean => {
      const isObserved =
        use.includes(phase.name) && phase.attemptOpensWith !== undefined && phase.meanAttempts === undefined;
      return runsOf(turns, phase) < (isObserved && sampledMs < RETRYING.overtime * budgetMs ? RETRYING.runs : 1);
    };
    while (sampledMs < budgetMs || timed.some(lacksRuns)) {
      onProgress((WARM_UP_MS + Math.min(sampledMs, budgetMs)) / (WARM_UP_MS + budgetMs));
      const turn = await this.#takeUndisturbedTurn(Math.min(TURN_MS, budgetMs));
      turns.push(turn);
      sampledMs += turn.spentMs;
    }
    const { keptRuns } = await this.#worker.call("profile", 0);
    return { warmUp, turns, keptRuns };
  }

  stop(): void {
    this.#worker.stop();
    this.#watch.stop();
  }

  async #start(inputs: LocalInputs): Promise<Turn[]> {
    const target = this.#target;
    const settings = { build: chooseBuild(), inputs, seed: `fit ${target.name}`, keptRuns: KEPT_TRANSCRIPTS };
    await this.#worker.call("start");
    await this.#worker.call("add", referTo(target), { ...settings, standIn: undefined }, 0);
    const recurring = target.phases.filter(({ repeats, hidden }) => repeats && !hidden);
    const turns: Turn[] = [];
    for (let warmMs = 0; warmMs < WARM_UP_MS;) {
      const turn = await this.#worker.call("takeTurn", 0, TURN_MS);
      turns.push(turn);
      if (recurring.every((phase) => runsOf([turn], phase) > 0)) warmMs += turn.spentMs;
    }
    return turns;
  }

  #takeUndisturbedTurn(ms: number): Promise<Turn> {
    return this.#watch.undisturbed(
      () => this.#worker.whileAlive(this.#watch.untilVisible()),
      () => this.#worker.call("takeTurn", 0, ms),
    );
  }
}
