// What is said of a target, in the terminal and in the page alike.
import { formatBytes, formatOdds, plural } from "../../common/format.js";
import type { Facts, Family, Strength } from "../shared/definition.js";
import type { TargetInfo } from "./targets.js";
import type { Terms } from "./terms.js";

export const FAMILY_TITLES: Record<Family, string> = {
  daa: "Anonymous attestation",
  identification: "Identification",
  signature: "Signatures",
  primitive: "Building blocks",
};

export function formatStrength({ level, label, estimatedBits }: Strength): string {
  return estimatedBits === null ? "no estimate" : `${estimatedBits} bits, ${label ?? level}`;
}

export function withStrength(name: string, strength: Strength | null): string {
  return strength ? `${name} (${formatStrength(strength)})` : name;
}

/** The target's name, with the settings that were given. */
export function formatTarget({ target, settings }: Pick<TargetInfo, "target" | "settings">): string {
  return [target, ...Object.entries(settings).map(([name, value]) => `${name}=${value}`)].join(" ");
}

/** Returns a phrase for each fact that the target has. */
export function formatFacts({ rounds, soundnessBits, publicKeyBytes, matrixBytes, forgeable }: Facts): string[] {
  const phrases = [
    rounds !== undefined && plural(rounds, "round"),
    soundnessBits !== undefined && `a cheat's odds ${formatOdds(soundnessBits)}`,
    forgeable === true && "forgeable",
    publicKeyBytes !== undefined && `key ${formatBytes(publicKeyBytes)}`,
    matrixBytes !== undefined && `expanded matrix ${formatBytes(matrixBytes)}`,
  ];
  return phrases.filter((phrase) => phrase !== false);
}

/** Says how targets were chosen by their strength, and then why each scheme that is missing has no row. */
export function describeTerms(terms: Terms | undefined): string[] {
  if (!terms) return [];
  return [
    `Unless its set was named, a scheme has its cheapest set with ${terms.strengthBits} bits or more and no known weakness.`,
    ...terms.leftOut.map(({ scheme, reason }) => `${scheme} is left out. ${reason}`),
  ];
}
