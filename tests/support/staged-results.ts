import { summarise } from "../../dist/bench/results/summary.js";

const RUNS_IN_A_TURN = 10;
const TICK_MS = 0.0001;

/**
 * Real results whose samples are replaced, so that a test knows every time. Each role takes `msOf(id, role)` in each phase,
 * give or take the share `wobble`. Sizes and attempts stay as they were measured.
 */
export function staged(real, { msOf = () => 1, turns = 40, wobble = 0.01, label = null, environment = {} } = {}) {
  const results = structuredClone(real);
  const rounds = Array.from({ length: turns }, (_, round) => round);
  const factorAt = (round) => 1 + wobble * (round < turns / 2 ? 1 : -1);
  for (const { id, samples } of results.targets) {
    Object.assign(samples, { rounds, atMs: rounds, referenceMs: rounds.map(() => 1) });
    for (const phase of samples.phases.filter(({ timedOnce }) => !timedOnce)) {
      const growth = (turns * RUNS_IN_A_TURN) / phase.runs.reduce((a, b) => a + b);
      phase.runs = rounds.map(() => RUNS_IN_A_TURN);
      phase.attempts = phase.attempts.map((count) => count * growth);
      for (const route of phase.traffic)
        Object.assign(route, { bytes: route.bytes * growth, messages: route.messages * growth });
      for (const role of phase.roles) {
        const turnMs = (round) => RUNS_IN_A_TURN * msOf(id, role.role) * factorAt(round);
        for (const part of role.parts) part.ms = rounds.map((round) => turnMs(round) / role.parts.length);
        role.singleMs = Array.from({ length: 200 }, () => msOf(id, role.role));
      }
    }
  }
  Object.assign(results.environment, { clockTickMs: TICK_MS }, environment);
  return { ...results, label, warnings: [], results: summarise(results.targets, TICK_MS) };
}
