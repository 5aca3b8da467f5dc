// Adds exact counts to a benchmark's results. They are taken last, so that nothing runs beside the timing.
import { hasCode, messageOf } from "../../common/errors.js";
import { referTo } from "../../schemes/catalog/reference.js";
import type { Register } from "../../workers/remote.js";
import type { BenchResults } from "../results/schema.js";
import { hasFailed } from "../sampling/failure.js";
import type { Plan } from "../sampling/session.js";
import { startBenchWorker, type BenchWorker } from "../sampling/worker.js";

/** A count that fails costs no target its times. Native code and a stand-in's work cannot be counted. */
export async function withCounts(timed: BenchResults, plan: Plan, register: Register): Promise<BenchResults> {
  const results = { ...timed, targets: timed.targets.map((target) => ({ ...target })), warnings: [...timed.warnings] };
  let worker: BenchWorker | undefined;
  for (const { id, target, build, substitute, baseline } of plan.entries) {
    const measured = results.targets.find((own) => own.id === id);
    if (!measured || hasFailed(timed, id) || build === "native" || substitute) continue;
    plan.onProgress?.({ stage: "counting", target: id, fraction: 1 });
    if (!worker || worker.hasEnded) worker = register(startBenchWorker());
    try {
      measured.counts = await worker.call(
        "count",
        baseline?.reference ?? referTo(target),
        build,
        plan.inputs,
        baseline?.against,
      );
    } catch (error) {
      const isCancelled = hasCode(error, "CANCELLED");
      if (isCancelled && !plan.keepPartial) throw error;
      if (isCancelled) {
        results.warnings.push({
          kind: "interrupted",
          message: "It was interrupted, and some targets lack their counts.",
        });
        return { ...results, complete: false };
      }
      if (baseline && hasCode(error, "LOAD_FAILED")) continue; // that build is older than the meter
      results.warnings.push({ kind: "skipped", message: `${id} could not be counted. ${messageOf(error)}` });
    }
  }
  return results;
}
