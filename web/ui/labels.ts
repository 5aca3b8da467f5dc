// How the page names and colours roles and fields.

/** Spells a role as it reads in a sentence. */
export const roleName = (role: string): string => (role === "tpm" ? "TPM" : role);

export const routeOf = ({ from, to }: { from: string; to: string }): string => `${roleName(from)} to ${roleName(to)}`;

const COLOUR_COUNT = 6;

/** The class sets `--colour` for the role or field at this position. */
export function colourClass(position: number): string {
  return `colour-${position % COLOUR_COUNT}`;
}

const LIST = new Intl.ListFormat("en-GB");

export const listed = (items: Iterable<string>): string => LIST.format(items);

/** A building block, and a target in an older file of results, has no such label. */
export function timingName(isConstantTime: boolean | undefined): string {
  if (isConstantTime === undefined) return "";
  return isConstantTime ? "constant time" : "variable time";
}
