// Times runs naively, one by one and from cold, so that a lesson can show what goes wrong with that.
import { localInputs } from "../../../schemes/local-inputs.js";
import { resolveTarget } from "../../../schemes/targets.js";
import { chooseBuild } from "../../../wasm/bindings/loader.js";
import { prepareDirectUse } from "../../../workers/direct-run.js";

export interface WatchedRun {
  startMs: number;
  endMs: number;
  attempts: number;
}

export async function watchRuns(name: string, seed: string, count: number): Promise<WatchedRun[]> {
  let aborts = 0;
  const playOnce = await prepareDirectUse(resolveTarget(name), {
    build: chooseBuild(),
    inputs: localInputs({}),
    seed,
    onMessage: (message) => (aborts += Number(message.name === "abort")),
  });
  const runs: WatchedRun[] = [];
  while (runs.length < count) {
    aborts = 0;
    const startMs = performance.now();
    await playOnce();
    runs.push({ startMs, endMs: performance.now(), attempts: aborts + 1 });
  }
  return runs;
}
