// Repeats a saved benchmark.
import { fromHex } from "../../common/bytes.js";
import { refuseArgument } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import type { InputOptions } from "../../schemes/shared/local-inputs.js";
import type { CountResults } from "../results/counts-schema.js";
import type { BenchResults } from "../results/schema.js";
import { benchEntries, SESSION_OPTIONS, type SessionOptions } from "./bench.js";
import { entryToRepeat } from "./entries.js";
import type { BenchEntry } from "./session.js";

/** Gives the message and the basename that were timed. */
export function inputsOfResults({ options }: { options: CountResults["options"] }): InputOptions {
  const { messageHex, basenameHex } = options;
  return { message: fromHex(messageHex), basename: basenameHex === null ? null : fromHex(basenameHex) };
}

export function entriesToRepeat({ targets, environment }: BenchResults): BenchEntry[] {
  if (targets.length === 0) refuseArgument("The results have no target to repeat.");
  return targets.filter(({ baseline }) => !baseline).map((target) => entryToRepeat(target, environment.build));
}

/** Repeats with the same targets, builds, inputs, seed and budget, unless `options` gives others. */
export async function benchAgain(results: BenchResults, options: SessionOptions = {}): Promise<BenchResults> {
  opt.check(SESSION_OPTIONS, options);
  const { seconds, standIn } = results.options;
  if (standIn !== null && !options.standIn) {
    refuseArgument(`In those results a role was played by ${standIn}. Give that too.`);
  }
  return benchEntries(entriesToRepeat(results), {
    ...options,
    seconds: options.seconds ?? seconds,
    seed: options.seed ?? results.seed,
    label: options.label ?? results.label ?? undefined,
    terms: results.terms,
    count: options.count ?? true,
    ...inputsOfResults(results),
  });
}

/** Lists what changed since the earlier run that could move the figures. */
export function differencesFrom(earlier: BenchResults, later: BenchResults): string[] {
  const describe = ({ version, buildHash, environment }: BenchResults): Record<string, string> => ({
    code: `attestlab ${version}, build ${buildHash}`,
    runtime: environment.runtime,
    machine: `${environment.system}, ${environment.processor}`,
  });
  const now = describe(later);
  const changed = Object.entries(describe(earlier)).filter(([name, then]) => then !== now[name]);
  return changed.map(([name, then]) => `The ${name} was ${then}, and is now ${now[name]}.`);
}
