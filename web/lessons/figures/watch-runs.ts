// Times runs naively, one by one and from cold, so that a lesson can show what goes wrong with that.
import { prepareUse } from "../../../bench/sampling/plain-use.js";
import { resolveTarget } from "../../../schemes/catalog/targets.js";
import { localInputs } from "../../../schemes/shared/local-inputs.js";
import { chooseBuild } from "../../../wasm/bindings/loader.js";

export interface WatchedRun {
  startMs: number;
  endMs: number;
  attempts: number;
}

export async function watchRuns(name: string, seed: string, count: number): Promise<WatchedRun[]> {
  const playOnce = await prepareUse(resolveTarget(name), chooseBuild(), localInputs({}), seed);
  const runs: WatchedRun[] = [];
  while (runs.length < count) {
    const startMs = performance.now();
    const { messages } = await playOnce();
    runs.push({
      startMs,
      endMs: performance.now(),
      attempts: 1 + messages.filter((message) => message.name === "abort").length,
    });
  }
  return runs;
}
