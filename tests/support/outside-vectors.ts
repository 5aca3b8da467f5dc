// Other projects' test vectors, which are no part of this one. ATTESTLAB_VECTORS names their folder.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

export const hasOutsideVectors = Boolean(process.env.ATTESTLAB_VECTORS);

export const readOutsideBytes = (path) => readFileSync(resolve(process.env.ATTESTLAB_VECTORS, path));
export const readOutside = (path) => readOutsideBytes(path).toString();

/** Gives each case of one of NIST's files, joined with what its group says. */
export function acvpCases(path) {
  const cases = JSON.parse(readOutside(path)).testGroups.flatMap(({ tests, ...group }) =>
    tests.map((each) => ({ ...group, ...each })),
  );
  if (cases.length === 0) throw new Error(`${path} has no cases.`);
  return cases;
}
