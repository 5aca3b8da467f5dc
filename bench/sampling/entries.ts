// From what a user names, or a file has, to the entries that are timed or counted.
import { AttestlabError, messageOf } from "../../common/errors.js";
import type { OptionsOf } from "../../common/options.js";
import { formatTarget } from "../../schemes/catalog/describe.js";
import { checkRevocable, sweepSettings, type SWEEP_OPTIONS } from "../../schemes/catalog/settings.js";
import { resolveTarget, withSettings, type Target } from "../../schemes/catalog/targets.js";
import { chooseTargets, type Terms, type TermsOptions } from "../../schemes/catalog/terms.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import type { BenchBuild, MeasuredTarget } from "../results/schema.js";
import type { BenchEntry } from "./session.js";

/** A script is the same in every build, so it has one entry. */
function entriesOf(target: Target, builds: BenchBuild[]): BenchEntry[] {
  const name = formatTarget({ target: target.name, settings: target.choice.settings ?? {} });
  if (target.scheme.script) return [{ id: name, target, build: builds[0] === "scalar" ? "scalar" : chooseBuild() }];
  return builds.map((build, at) => ({ id: at === 0 ? name : `${name} (${build})`, target, build }));
}

export function chooseEntries(
  patterns: string | readonly string[],
  options: TermsOptions & OptionsOf<typeof SWEEP_OPTIONS>,
  builds: BenchBuild[],
): { entries: BenchEntry[]; terms: Terms | undefined } {
  const { targets, terms } = chooseTargets(patterns, options);
  checkRevocable(targets, options);
  const swept = targets.flatMap((target) => sweepSettings(target, options));
  return { entries: swept.flatMap((target) => entriesOf(target, builds)), terms };
}

export function entryToRepeat(
  { id, target, settings, build, plugin }: Pick<MeasuredTarget, "id" | "target" | "settings" | "build" | "plugin">,
  fileBuild: BenchBuild,
): BenchEntry {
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
