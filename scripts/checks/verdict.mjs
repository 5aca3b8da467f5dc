// Finds the checks that can be switched off with no test failing. For each place in the C, a test must fail in some
// module. For each name of a check, a test must fail in every module that has it.

/** @import { Site } from "./sites.mjs" */
/**
 * @typedef {{ module: string, file: string, line: number, test: string }} Catch A test that fails without a check.
 * @typedef {object} Excuse Why no input can make a check fail.
 * @property {string} name
 * @property {RegExp} [modules] If it holds for the name in these modules only.
 * @property {string} [condition] Otherwise, the condition at its place.
 * @property {string} reason
 * @typedef {{ label: string, caught: boolean, excuse: Excuse | undefined }} Row
 */

/** @type {(sites: Map<string, Site[]>, catches: Catch[], excuses: Excuse[]) => { names: Row[], places: Row[] }} */
export function judge(sites, catches, excuses) {
  /** @type {(site: Site, module?: string) => boolean} */
  const isCaught = ({ file, line }, module) =>
    catches.some((each) => each.file === file && each.line === line && each.module === (module ?? each.module));
  /** @type {(site: Site) => Excuse | undefined} */
  const excuseAt = (site) => excuses.find(({ name, condition }) => name === site.name && condition === site.condition);

  const names = [...sites].flatMap(([module, own]) =>
    [...new Set(own.map(({ name }) => name))].map((name) => {
      const named = own.filter((site) => site.name === name);
      const forModule = excuses.find((excuse) => excuse.name === name && excuse.modules?.test(module));
      return {
        label: `"${name}" in ${module}`,
        caught: named.some((site) => isCaught(site, module)),
        excuse: forModule ?? (named.every(excuseAt) ? named.map(excuseAt)[0] : undefined),
      };
    }),
  );
  const distinct = new Map(
    [...sites.values()].flat().map((site) => [`"${site.name}" at ${site.file}:${site.line}`, site]),
  );
  const places = [...distinct].map(([label, site]) => ({ label, caught: isCaught(site), excuse: excuseAt(site) }));
  return { names, places };
}

/** @type {(rows: Row[]) => string[]} */
export function faultsIn(rows) {
  return rows.flatMap(({ label, caught, excuse }) => {
    if (caught && excuse) return [`${label} is listed as unreachable, but a test reaches it.`];
    return caught || excuse ? [] : [`No test fails without ${label}.`];
  });
}
