// The page that `attestlab browsers` drives. It draws next to nothing, so that the benchmark has the machine to itself.
import { describeProgress } from "../../bench/results/format.js";
import { RESULTS_FORMAT } from "../../bench/results/results.js";
import { benchAgain } from "../../bench/sampling/again.js";
import { bench, type BenchProgress } from "../../bench/sampling/bench.js";
import { salvage } from "../../bench/sampling/failure.js";
import {
  takeFingerprints,
  type Harness,
  type HarnessJob,
  type HarnessOutput,
  type HarnessState,
} from "../../bench/sampling/harness.js";
import { messageOf } from "../../common/errors.js";
import { loadPagePlugins } from "../plugins.js";

const interruption = new AbortController();
let state: HarnessState = { stage: "working", text: "Starting" };

async function work({ targets, again, options }: HarnessJob): Promise<HarnessOutput> {
  await loadPagePlugins();
  const { signal } = interruption;
  const show = (text: string): void => void (state = { stage: "working", text });
  const onProgress = (progress: BenchProgress): void => show(describeProgress(progress));
  const all = { ...options, signal, keepPartial: true, onProgress };
  const { measured: results, failure } = await salvage(again ? benchAgain(again, all) : bench(targets, all));
  show("Taking fingerprints");
  const { fingerprints, failures } = await takeFingerprints(results, signal);
  return { results, fingerprints, failures: failure ? [failure.message, ...failures] : failures };
}

const attestlabHarness: Harness = {
  format: RESULTS_FORMAT,
  start(job) {
    work(job).then(
      (output) => (state = { stage: "done", output: JSON.stringify(output) }),
      (error: unknown) => (state = { stage: "failed", reason: messageOf(error) }),
    );
  },
  stop: () => interruption.abort(),
  watch() {
    document.querySelector("[role=status]")?.replaceChildren(state.stage === "working" ? state.text : "Finished.");
    return state;
  },
};

Object.assign(globalThis, { attestlabHarness });
