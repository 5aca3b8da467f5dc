// Who plays when. Targets take short turns in rounds, each round in a new order, so that drift hits all alike.
import { shake128 } from "js-sha3";
import { mean, min, sum } from "simple-statistics";
import type { Phase } from "../../schemes/shared/definition.js";
import { SampleLog, type Coverage } from "./sample-log.js";
import { addRun, emptyTurn, meanOfTurn, type Turn } from "./turn.js";

export const TURN_MS = 20;
const ROUNDS = { turnMs: TURN_MS, least: 10, most: 100 };
/** Two builds take turns that are shorter than a scheduler's slice, so that most go undisturbed on a busy machine. */
const PAIRED_ROUNDS = { turnMs: 1, least: 10, most: 4000 };

/** Engines compile hot code a second time in the background. They are done when the best time stops falling. */
const WARM_UP = { leastMs: 300, mostMs: 2000, recentTurns: 5, fall: 0.97 };

/** A slow target may take this many times its budget, to gather enough turns for an interval. */
const OVERTIME = 4;
export const ENOUGH_TURNS = 5;

/** The attempts of one run vary about as much as their mean, so a slow phase that retries needs more runs, and more time. */
const RETRYING = { overtime: 12, runsPerSecond: 64 };

export interface BenchProgress {
  /** "paused" lasts while the page is hidden. */
  stage: "loading" | "warm-up" | "sampling" | "counting" | "paused";
  /** This is the target's id. */
  target: string;
  /** This share of the whole benchmark is done, from 0 to 1. */
  fraction: number;
}

/** A schedule knows how much time one target has had, and how much more it needs. */
export class TargetSchedule {
  readonly id: string;
  readonly index: number;
  readonly log: SampleLog;
  readonly warmUp = { ms: 0, settled: false };
  sampledMs = 0;
  /** A target that has failed takes no more turns, and keeps the samples that it has. */
  hasFailed = false;
  /** A target and its baseline are partners, and play in the same rounds. */
  partner: TargetSchedule | undefined;

  readonly #uses: string[];
  readonly #warmUpTimes: number[] = [];

  constructor(id: string, index: number, phases: readonly Phase[]) {
    this.id = id;
    this.index = index;
    this.log = new SampleLog(phases);
    this.#uses = phases.filter(({ repeats, hidden }) => repeats && !hidden).map(({ name }) => name);
  }

  addWarmUp(turn: Turn): void {
    const { leastMs, mostMs, recentTurns, fall } = WARM_UP;
    const times = this.#warmUpTimes;
    const useMs = meanOfTurn(turn, this.#uses);
    this.log.addWarmUp(turn);
    if (useMs !== undefined) times.push(useMs);
    this.warmUp.ms += turn.spentMs;
    const hasStoppedFalling =
      times.length > recentTurns && min(times.slice(-recentTurns)) >= fall * min(times.slice(0, -recentTurns));
    // Runs too long to watch like that have made their code hot by themselves.
    const isSlow = times.length > 0 && times.length <= 2 * recentTurns && this.warmUp.ms >= mostMs;
    this.warmUp.settled = isSlow || (hasStoppedFalling && this.warmUp.ms >= leastMs);
  }

  needsWarmUp(): boolean {
    const hasBeenUsed = this.#warmUpTimes.length > 0 || this.#uses.length === 0;
    return !hasBeenUsed || (!this.warmUp.settled && this.warmUp.ms < WARM_UP.mostMs);
  }

  /** Every phase runs at least once, however long that takes. */
  needsOvertime(budgetMs: number): boolean {
    const hasTime = (times: number): boolean => this.sampledMs < times * budgetMs;
    const isShort = ({ phase, turns, runs }: Coverage): boolean => {
      if (phase.timedOnce || turns === 0 || !phase.repeats) return !phase.timedOnce && turns === 0;
      const needsRuns =
        phase.attemptOpensWith !== undefined && runs < RETRYING.runsPerSecond * Math.max(1, budgetMs / 1000);
      return (turns < ENOUGH_TURNS && hasTime(OVERTIME)) || (needsRuns && hasTime(RETRYING.overtime));
    };
    return this.log.coverage().some(isShort);
  }

  /** Says how much of its planned time the target has had. */
  progressMs(budgetMs: number): number {
    if (this.hasFailed) return WARM_UP.leastMs + budgetMs;
    return Math.min(this.warmUp.ms, WARM_UP.leastMs) + Math.min(this.sampledMs, budgetMs);
  }
}

function shuffled<Item>(items: readonly Item[], seed: string): Item[] {
  const keys = new DataView(shake128.arrayBuffer(seed, 32 * items.length));
  const keyed = items.map((item, at) => ({ item, key: keys.getUint32(4 * at) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

export interface TurnTaker {
  /** Only a turn that nothing disturbed is returned, and none if the target failed. */
  takeTurn(
    schedule: TargetSchedule,
    ms: number,
    progress: BenchProgress,
  ): Promise<(Turn & { atMs: number }) | undefined>;
  /** This is called for each target once all are warm. */
  beginSampling(schedule: TargetSchedule): Promise<void>;
}

export async function runRounds(
  taker: TurnTaker,
  all: TargetSchedule[],
  budgetMs: number,
  seed: string,
): Promise<void> {
  const plannedMs = all.length * (WARM_UP.leastMs + budgetMs);
  const play = (stage: BenchProgress["stage"], own: TargetSchedule, ms: number): ReturnType<TurnTaker["takeTurn"]> => {
    const doneMs = all.reduce((total, other) => total + other.progressMs(budgetMs), 0);
    return taker.takeTurn(own, ms, { stage, target: own.id, fraction: Math.min(1, doneMs / plannedMs) });
  };

  const remaining = (some: TargetSchedule[]): TargetSchedule[] => some.filter(({ hasFailed }) => !hasFailed);

  for (let cold = remaining(all); cold.length > 0; cold = remaining(cold).filter((own) => own.needsWarmUp())) {
    for (const own of cold) {
      const turn = await play("warm-up", own, TURN_MS);
      if (turn) own.addWarmUp(turn);
    }
  }
  for (const own of remaining(all)) await taker.beginSampling(own);

  const pace = all.some(({ partner }) => partner) ? PAIRED_ROUNDS : ROUNDS;
  const rounds = Math.min(Math.max(Math.round(budgetMs / pace.turnMs), pace.least), pace.most);
  const turnMs = budgetMs / rounds;
  for (let round = 0; ; round++) {
    // A target whose runs outlast a turn sits rounds out, so that its samples spread over the whole benchmark.
    const isDue = (own: TargetSchedule): boolean => {
      const together = own.partner && !own.partner.hasFailed ? [own, own.partner] : [own];
      if (round >= rounds) return together.some((each) => each.needsOvertime(budgetMs));
      return mean(together.map(({ sampledMs }) => sampledMs)) < (round + 1) * turnMs;
    };
    const due = remaining(shuffled(all, `${seed} ${round}`)).filter(isDue);
    if (round >= rounds && due.length === 0) return;
    for (const own of due) {
      const turn = await play("sampling", own, turnMs);
      if (!turn) continue;
      own.sampledMs += turn.spentMs;
      own.log.add(turn, round, turn.atMs);
    }
  }
}

/** Times calls by the clock, with the warm-up and the shuffled rounds of a benchmark. It gives each one's mean. */
export async function timeInRounds(
  calls: (() => Promise<unknown>)[],
  budgetMs: number,
  seed: string,
): Promise<{ runs: number; meanMs: number }[]> {
  const phase: Phase = { name: "use", repeats: true, flow: () => Promise.resolve() };
  const all = calls.map((_, index) => new TargetSchedule(`${index}`, index, [phase]));
  async function takeTurn({ index }: TargetSchedule, ms: number): Promise<Turn & { atMs: number }> {
    const turn = { ...emptyTurn(), atMs: 0 };
    while (turn.spentMs < ms) {
      const start = performance.now();
      await calls[index]?.();
      const spans = [{ name: "", ms: performance.now() - start }];
      addRun(turn, { phase, steps: [{ phase: "", role: "", step: "", spans }], messages: [], operations: [] });
      turn.spentMs += spans[0]?.ms ?? 0;
    }
    return turn;
  }
  await runRounds({ takeTurn, beginSampling: () => Promise.resolve() }, all, budgetMs, seed);
  return all.map(({ log, sampledMs }) => {
    const runs = sum(log.finish([], 0).phases.flatMap((samples) => samples.runs));
    return { runs, meanMs: sampledMs / runs };
  });
}
