// Settles which target and which roles a party plays, from what it was told and what its state says.
import { AttestlabError, refuseArgument } from "../common/errors.js";
import * as opt from "../common/options.js";
import { didYouMean } from "../common/spelling.js";
import { KEY_OPTIONS, withSettingsToKeep, type KeySettings } from "../schemes/catalog/settings.js";
import { requireProtocol, resolveTarget, resolveTargetToKeep, type Target } from "../schemes/catalog/targets.js";
import type { Owner } from "./state/side.js";

export type Names = string | readonly string[];

/** Takes a list or text with commas, in any letter case, and returns the names in the order of `known`. */
export function pickNames(given: Names, known: readonly string[], noun: string, target: string): string[] {
  const texts: unknown[] = [given].flat();
  const names = texts.flatMap((text) => (typeof text === "string" ? text.toLowerCase().split(/[\s,]+/) : []));
  const picked = names.filter((name) => name !== "");
  if (picked.length === 0) refuseArgument(`Name at least one ${noun} of ${target}: ${known.join(", ")}.`);
  const unknown = picked.find((name) => !known.includes(name));
  if (unknown === undefined) return known.filter((name) => picked.includes(name));
  refuseArgument(`${target} has no ${noun} "${unknown}". ${didYouMean(unknown, known)}`);
}

function ownTarget(owner: Owner | undefined): Target {
  try {
    return resolveTarget(owner?.target ?? "");
  } catch (cause) {
    if (!owner) throw cause;
    const message = `The state is of "${owner.target}", which is unknown here. If it came from a plug-in, give that too.`;
    throw new AttestlabError("UNKNOWN_TARGET", message, { cause });
  }
}

/** A scheme's name alone means the state's target, and for a new party the strongest. */
function targetToKeep(name: string | undefined, owner: Owner | undefined): Target {
  const named = name === undefined ? ownTarget(owner) : resolveTarget(name);
  const { binding } = named.scheme;
  requireProtocol(named);
  if (name === undefined || /[/:]/.test(name)) return named;
  const isOwn = named.choice.options.length === 0 && owner?.target.startsWith(`${binding.scheme}/`);
  return isOwn ? ownTarget(owner) : resolveTargetToKeep(name);
}

export function identify(
  name: string | undefined,
  { as, ...given }: { as?: Names | undefined } & KeySettings,
  stored: { owner: Owner; storeName: string } | undefined,
): { target: Target; roles: string[] } {
  const owner = stored?.owner;
  const isGiven = Object.values(opt.pick(KEY_OPTIONS, given)).some((value) => value !== undefined);
  const settings = isGiven ? given : { rounds: owner?.rounds ?? undefined };
  const target = withSettingsToKeep(targetToKeep(name, owner), settings);
  const roles = pickNames(as ?? owner?.roles ?? [], target.scheme.roles, "role", target.name);
  if (roles.length === target.scheme.roles.length) {
    refuseArgument("One side cannot play every role. For that there is run.");
  }
  const describe = (party: Pick<Owner, "target" | "roles">): string =>
    `the ${party.roles.join(", ")} of ${party.target}`;
  const wanted = describe({ target: target.name, roles });
  if (stored && describe(stored.owner) !== wanted) {
    const reason = `Cannot use "${stored.storeName}": it belongs to ${describe(stored.owner)}, not ${wanted}.`;
    throw new AttestlabError("BAD_STATE", reason);
  }
  return { target, roles };
}
