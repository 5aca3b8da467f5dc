// Picks the one run that a chip plays for a target's figures. Emulating enough runs for a mean would take hours.
import { mean, quantile, sum } from "simple-statistics";
import type { Target } from "../../schemes/catalog/targets.js";
import type { LocalInputs } from "../../schemes/shared/definition.js";
import { Core } from "../../wasm/bindings/core.js";
import { loadModule } from "../../wasm/bindings/loader.js";
import { LocalRole } from "../../wasm/bindings/local-role.js";
import { attemptsOf } from "../attempts.js";
import { castRoles } from "../cast.js";
import { Conductor } from "../conductor.js";
import type { Player } from "../player.js";

const RUNS_COMPARED = 64;
const MOST_SEEDS_TRIED = 2000;

/** The first run is taken whose work is this near to the mean, or else the nearest. */
const NEAR_ENOUGH = 0.05;

/** A phase is steady if nineteen runs in twenty take at most this many times the mean work. */
const MOST_STEADY_WORK = 1.15;

/** Each list has an entry for each of the target's phases. */
interface SeededRun {
  seed: string;
  retries: number[];
  /** The work is the role's counted operations. */
  work: number[];
}

export interface TypicalRun {
  seed: string;
  /** Each phase has the mean of its theory, or else that of the runs. */
  meanAttempts: number[];
  isSteady: boolean[];
}

async function playSeed(
  target: Target,
  core: Core,
  role: string,
  inputs: LocalInputs,
  seed: string,
): Promise<SeededRun> {
  const roles = castRoles(target, seed, (setup) => new LocalRole(core, setup));
  const probes = core.attachProbes();
  const workOfStep: number[] = [];
  const watched: Player = {
    call(step, given) {
      probes.takeCounts();
      const reply = (roles[role] as LocalRole).call(step, given);
      workOfStep.push(sum(probes.takeCounts().map(({ count }) => count)));
      return reply;
    },
  };
  const played = await new Conductor({ ...roles, [role]: watched }, inputs).playHonestly(target.phases);
  for (const each of Object.values(roles)) each.stop();
  const own = played.steps.filter((step) => step.role === role);
  const work = target.phases.map(({ name }) => sum(workOfStep.filter((_, at) => own[at]?.phase === name)));
  return { seed, retries: target.phases.map((phase) => attemptsOf(played, phase).extras.length), work };
}

/**
 * The run retries exactly once if the target ever does, which prices a further attempt. Attempts within one step, as in
 * ML-DSA, show only in the work. A target with a phase too slow to sample takes its first such run.
 */
export async function typicalRun(target: Target, role: string, inputs: LocalInputs, name: string): Promise<TypicalRun> {
  const { phases } = target;
  // The scalar build counts alike in every engine.
  const core = await Core.start(await loadModule(target.scheme.binding.files(target.choice).scalar));
  const wanted = phases.some(({ timedOnce }) => timedOnce) ? 1 : RUNS_COMPARED;
  const tried: SeededRun[] = [];
  const playNext = async (): Promise<void> => {
    if (tried.length === MOST_SEEDS_TRIED) throw new Error(`no run of ${target.name} retried exactly once`);
    tried.push(await playSeed(target, core, role, inputs, `${name} ${tried.length}`));
  };
  while (tried.length < wanted) await playNext();
  const meanAttempts = phases.map(
    (phase, at) => phase.meanAttempts ?? 1 + mean(tried.map(({ retries }) => retries[at] ?? 0)),
  );
  const isUsable = ({ retries }: SeededRun): boolean => sum(retries) === Number(meanAttempts.some((each) => each > 1));
  while (!tried.some(isUsable)) await playNext();

  const runs = tried.filter(isUsable);
  const workIn = (phase: number): number[] => runs.map(({ work }) => work[phase] ?? 0);
  const meanWork = phases.map((_, at) => mean(workIn(at)));
  const distanceOf = ({ work }: SeededRun): number =>
    Math.max(NEAR_ENOUGH, ...meanWork.map((usual, at) => Math.abs((work[at] ?? 0) - usual) / Math.max(1, usual)));
  const { seed } = runs.reduce((best, run) => (distanceOf(run) < distanceOf(best) ? run : best));
  const isSteady = phases.map(
    ({ timedOnce }, at) => !timedOnce && quantile(workIn(at), 0.95) <= MOST_STEADY_WORK * (meanWork[at] ?? 0),
  );
  return { seed, meanAttempts, isSteady };
}
