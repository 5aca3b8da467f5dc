// Times runs naively, one by one and from cold, so that a lesson can show what goes wrong with that.
import { localInputs } from "../../../schemes/local-inputs.js";
import { resolveTarget } from "../../../schemes/targets.js";
import { chooseBuild } from "../../../wasm/bindings/loader.js";
import { castRoles } from "../../../workers/cast.js";
import { Conductor } from "../../../workers/conductor.js";
import { startEngine } from "../../../workers/engine.js";
import { DirectPlayer } from "../../../workers/player.js";

export interface WatchedRun {
  startMs: number;
  endMs: number;
  attempts: number;
}

export async function watchRuns(name: string, seed: string, count: number): Promise<WatchedRun[]> {
  const target = resolveTarget(name);
  const setups = Object.values(castRoles(target, seed, (setup) => setup));
  const players: Record<string, DirectPlayer> = {};
  for (const setup of setups) players[setup.role] = new DirectPlayer(await startEngine(target, chooseBuild()), setup);

  let aborts = 0;
  const conductor = new Conductor(players, localInputs({}), {
    onMessage(delivery) {
      aborts += Number(delivery.name === "abort");
      return delivery.bytes;
    },
    onStep: () => undefined,
  });
  async function play(repeating: boolean): Promise<void> {
    for (const phase of target.phases.filter(({ repeats }) => repeats === repeating)) {
      const rejection = await conductor.play(phase);
      if (rejection) throw new Error(`an honest run failed the check "${rejection.failedCheck}"`);
    }
  }

  await play(false);
  const runs: WatchedRun[] = [];
  while (runs.length < count) {
    aborts = 0;
    const startMs = performance.now();
    await play(true);
    runs.push({ startMs, endMs: performance.now(), attempts: aborts + 1 });
  }
  return runs;
}
