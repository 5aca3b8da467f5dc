// A baseline is a target as another build of attestlab has it, or another version of its plug-in. Its code is imported
// into the benchmark's own worker, so that the two take turns in one thread.
import { AttestlabError, messageOf, refuseArgument, refuseValue } from "../../common/errors.js";
import { referTo, restoreTarget, type TargetReference } from "../../schemes/catalog/reference.js";
import { makeTarget, withSettings, type Target } from "../../schemes/catalog/targets.js";
import type { PluginSource } from "../../schemes/shared/definition.js";
import { checkChoice } from "../../wasm/bindings/binding.js";
import type { BenchWarning } from "../results/schema.js";

/** A URL that ends in a slash is the folder of a package, and any other is the module of a plug-in. */
export type Against = PluginSource;

/**
 * Later builds import these modules from this one, and call `restoreTarget`, `Sampler` and `countTarget`. Each list has
 * today's path, and then that of 0.1.0.
 */
const PARTS = {
  catalog: ["dist/schemes/catalog/reference.js", "dist/schemes/reference.js"],
  sampler: ["dist/bench/sampling/sampler.js", "dist/bench/sampler.js"],
  counter: ["dist/bench/counting/counter.js"],
};

export const isBuild = ({ url }: Against): boolean => url.endsWith("/") && !url.startsWith("data:");

export async function importPart<Module>({ name, url }: Against, part: keyof typeof PARTS): Promise<Module> {
  const errors = [];
  for (const path of PARTS[part]) {
    try {
      return (await import(/* @vite-ignore */ /* webpackIgnore: true */ new URL(path, url).href)) as Module;
    } catch (error) {
      errors.push(error);
    }
  }
  const message = `"${name}" is no attestlab that is built and has its dependencies`;
  throw new AttestlabError("LOAD_FAILED", `${message} (${messageOf(errors[0])}).`, { cause: errors[0] });
}

/** Loads the baseline's code, and gives a function that finds a target in it. That gives undefined for another scheme's. */
export async function openBaseline(
  against: Against,
): Promise<(reference: TargetReference) => Promise<Target | undefined>> {
  if (isBuild(against))
    return (await importPart<{ restoreTarget: typeof restoreTarget }>(against, "catalog")).restoreTarget;
  // This version stays out of the catalog, where its name is taken.
  const scheme = await (await import("../../schemes/catalog/plugins/load.js")).loadScheme(against);
  return async (reference) => {
    const own = await restoreTarget(reference);
    if (own.scheme.binding.scheme !== scheme.binding.scheme) return undefined;
    const { set, options } = own.choice;
    return withSettings(makeTarget(scheme, checkChoice(scheme.binding, { set, options })), reference.settings);
  };
}

export function readAgainst(given: URL | Against): Against {
  if (given instanceof URL) return { name: given.protocol === "data:" ? "data URL" : given.pathname, url: given.href };
  return typeof given?.url === "string" && typeof given.name === "string"
    ? given
    : refuseValue("against", "a URL", given);
}

/** This says what an entry is the baseline of, and where its code is. */
export interface Baseline {
  of: string;
  reference: TargetReference;
  against: Against;
}

/** Puts a baseline after each entry that has one. */
export async function withBaselines<Entry extends { id: string; target: Target }>(
  own: Entry[],
  against: Against,
): Promise<{ entries: (Entry & { baseline?: Baseline })[]; skipped: BenchWarning[] }> {
  const find = await openBaseline(against);
  const entries: (Entry & { baseline?: Baseline })[] = [];
  const reasons: string[] = [];
  for (const entry of own) {
    entries.push(entry);
    const reference = referTo(entry.target);
    try {
      const target = await find(reference);
      if (target)
        entries.push({
          ...entry,
          id: `${entry.id} (baseline)`,
          target,
          baseline: { of: entry.id, reference, against },
        });
    } catch (error) {
      reasons.push(`${entry.id} has no baseline. ${messageOf(error)}`);
    }
  }
  if (entries.length === own.length)
    refuseArgument([`"${against.name}" has none of the targets.`, ...reasons].join(" "));
  return { entries, skipped: reasons.map((message) => ({ kind: "skipped", message })) };
}
