// Repeats a saved benchmark.
import { AttestlabError, messageOf } from "../../common/errors.js";
import { fromHex } from "../../common/hex.js";
import { checkOptions } from "../../common/options.js";
import { withSettings } from "../../schemes/catalog/settings.js";
import { resolveTarget } from "../../schemes/catalog/targets.js";
import type { InputOptions } from "../../schemes/shared/local-inputs.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import type { BenchResults, MeasuredTarget } from "../results/schema.js";
import { benchEntries, SESSION_OPTIONS, type SessionOptions } from "./bench.js";
import type { BenchEntry } from "./session.js";

/** The message and the basename that were timed. */
export function inputsOfResults({ options: { messageHex, basenameHex } }: BenchResults): InputOptions {
  return { message: fromHex(messageHex), basename: basenameHex === null ? null : fromHex(basenameHex) };
}

function entryOf({ id, target, settings, build, plugin }: MeasuredTarget, fileBuild: BenchEntry["build"]): BenchEntry {
  const available = chooseBuild((build ?? fileBuild) !== "scalar");
  try {
    const resolved = withSettings(resolveTarget(target), settings);
    return { id, target: resolved, build: build === "native" && !resolved.scheme.script ? build : available };
  } catch (cause) {
    // A file is data, so code that it names is never loaded on its word.
    const reason = plugin === undefined ? messageOf(cause) : `It came from the plug-in "${plugin}". Give that too.`;
    throw new AttestlabError("UNKNOWN_TARGET", `Cannot repeat ${id}. ${reason}`, { cause });
  }
}

export function entriesToRepeat({ targets, environment }: BenchResults): BenchEntry[] {
  if (targets.length === 0) throw new AttestlabError("BAD_ARGUMENT", "The results have no target to repeat.");
  return targets.map((target) => entryOf(target, environment.build));
}

/** The same targets, builds, inputs, seed and budget, unless `options` gives others. */
export async function benchAgain(results: BenchResults, options: SessionOptions = {}): Promise<BenchResults> {
  checkOptions(SESSION_OPTIONS, options);
  const { seconds, standIn } = results.options;
  if (standIn !== null && !options.standIn) {
    throw new AttestlabError("BAD_ARGUMENT", `In those results a role was played by ${standIn}. Give that too.`);
  }
  return benchEntries(entriesToRepeat(results), {
    ...options,
    seconds: options.seconds ?? seconds,
    seed: options.seed ?? results.seed,
    label: options.label ?? results.label ?? undefined,
    ...inputsOfResults(results),
  });
}

/** What changed since the earlier run that could move the figures. */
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
