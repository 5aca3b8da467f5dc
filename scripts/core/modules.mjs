// Which modules exist, and what goes into each.
//
// A folder below wasm/src with a module.json is a module, or one module for each of the `curves` listed there. Its
// sources are its own .c files, and x.c for every x.h that they include, directly or not. A family of schemes lists
// `variants` instead, each with the .c files that it starts from. A module.json may also ask for headers that
// generated.mjs computes, for more memory, and in `alsoWith` for the same sources again under other macros.
// Its `secondCurve` names a file that is compiled on another curve, as second-curve.mjs describes.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { filesBelow, fromRoot } from "../lib/paths.mjs";
import { curveHeader } from "./curve-header.mjs";
import { generatedHeader, isGenerated } from "./generated.mjs";
import { bothCurveHeaders, secondCurvePrelude } from "./second-curve.mjs";

/**
 * @typedef {object} Module
 * @property {string} name
 * @property {string[]} roots The files that its other sources follow from.
 * @property {string} [curve]
 * @property {{ curve: string, root: string } | undefined} [secondCurve]
 * @property {boolean} [hasWordLimbs] Its field's limbs are whole words, as on the Cortex-M0+.
 * @property {Record<string, number>} [macros]
 * @property {string[]} [generated] The names of the headers that are computed for it.
 * @property {number | undefined} [maxMemoryMiB] How far its memory may grow, if not to 16 MiB.
 */

export const SOURCE_ROOT = "wasm/src";

/** @type {(path: string) => string} */
const readSource = (path) => readFileSync(fromRoot(path), "utf8").replaceAll("\r\n", "\n");

/** @returns {Module[]} */
export function listModules() {
  const manifests = filesBelow(SOURCE_ROOT).filter((path) => path.endsWith("/module.json"));
  return manifests.flatMap(modulesOf);
}

/** @type {(manifest: string) => Module[]} */
function modulesOf(manifest) {
  const folder = posix.dirname(manifest);
  const suffix = folder.startsWith(`${SOURCE_ROOT}/classroom/`) ? "-classroom" : "";
  const ownFiles = filesBelow(folder)
    .filter((path) => path.endsWith(".c"))
    .map((path) => posix.relative(folder, path));
  /** @type {{ variants?: Record<string, string[]>, curves?: string[], secondCurve?: Module["secondCurve"], generated?: string[], maxMemoryMiB?: number, alsoWith?: Record<string, Record<string, number>> }} */
  const {
    variants = { [posix.basename(folder)]: ownFiles },
    curves,
    secondCurve: second,
    generated = [],
    maxMemoryMiB,
    alsoWith = {},
  } = JSON.parse(readSource(manifest));
  return Object.entries(variants).flatMap(([name, files]) => {
    const roots = [`${SOURCE_ROOT}/base/abi.c`, ...files.map((file) => posix.join(folder, file))];
    const secondCurve = second && { ...second, root: posix.join(folder, second.root) };
    const module = { name: name + suffix, roots, generated, maxMemoryMiB, secondCurve };
    const others = Object.entries(alsoWith).map(([ending, macros]) => ({
      ...module,
      name: `${module.name}-${ending}`,
      macros,
    }));
    return curves?.map((curve) => ({ ...module, name: `${module.name}-${curve}`, curve })) ?? [module, ...others];
  });
}

/** Every file that a module is compiled from. @type {(module: Module) => string[]} */
export function sourcesOf(module) {
  const found = new Set(module.roots);
  for (const path of found) {
    for (const [, included] of readSource(path).matchAll(/^#include "(.+\/.+)"/gm)) {
      const header = included?.startsWith("tests/") ? included : `${SOURCE_ROOT}/${included}`;
      const code = header.replace(/\.h$/, ".c");
      found.add(header);
      if (existsSync(fromRoot(code))) found.add(code);
    }
  }
  return [...found].sort();
}

/** For a program with no module.json: those that its sources include. @type {(program: Module) => string[]} */
export function generatedHeadersIn(program) {
  const code = sourcesOf(program).map(readSource).join("\n");
  const included = [...code.matchAll(/^#include "(.+)"/gm)].map(([, name = ""]) => name);
  return [...new Set(included)].filter(isGenerated);
}

/** The text of each generated header, by name. @type {(module: Module) => Map<string, string>} */
export function headersOf({ curve, secondCurve, hasWordLimbs, generated = [] }) {
  const headers = new Map(generated.map((name) => [name, generatedHeader(name)]));
  if (curve)
    headers.set("curve.h", secondCurve ? bothCurveHeaders(curve, secondCurve.curve) : curveHeader(curve, hasWordLimbs));
  return headers;
}

/** @type {(module: Module) => string[]} */
export const macrosOf = ({ macros = {} }) =>
  Object.entries(macros).map(([name, value]) => `#define ${name} ${value}\n`);

/** @type {(root: string) => string[]} */
const sourcesFrom = (root) => sourcesOf({ name: root, roots: [root] });

/** @type {(code: string[]) => string} */
const including = (code) => code.map((path) => `#include "${path}"\n`).join("");

/**
 * The text of each file to compile, by name. One includes all of a module's code, and a second curve has another.
 * @type {(module: Module) => Map<string, string>}
 */
export function unitsOf(module) {
  // A lesson's module includes a real role's .c file itself, to compile it under other macros.
  const rootsText = module.roots.map(readSource).join("\n");
  /** @type {(path: string) => boolean} */
  const isIncluded = (path) => rootsText.includes(`#include "${posix.relative(SOURCE_ROOT, path)}"`);
  /** @type {(path: string) => boolean} */
  const isOfCurves = (path) => path.startsWith(`${SOURCE_ROOT}/pairing/`);
  const second = module.secondCurve ? sourcesFrom(module.secondCurve.root) : [];
  const onSecond = second.filter((path) => path.endsWith(".c") && sourcesFrom(path).some(isOfCurves));
  const code = sourcesOf(module).filter(
    (path) => path.endsWith(".c") && !isIncluded(path) && (isOfCurves(path) || !onSecond.includes(path)),
  );
  const units = new Map([["unit.c", macrosOf(module).join("") + including(code)]]);
  if (second.length === 0) return units;
  return units.set("second.c", secondCurvePrelude(second.filter(isOfCurves).map(readSource)) + including(onSecond));
}

/** @type {(module: Module, flags: string[]) => string} */
export function sourceHash(module, flags) {
  const files = sourcesOf(module).map((path) => [path, readSource(path)]);
  const generated = [...headersOf(module).values(), ...macrosOf(module)].join("");
  return createHash("sha256").update(JSON.stringify({ files, generated, flags })).digest("hex");
}

/**
 * Writes the module's generated files, among them one .c file that includes all the others. Compiling
 * that lets the compiler inline across files, so `static` names must differ within a module.
 * @type {(module: Module, folder: string) => { units: string[], includes: string[] }}
 */
export function stageModule(module, folder) {
  mkdirSync(fromRoot(folder), { recursive: true });
  const units = unitsOf(module);
  for (const [name, text] of [...headersOf(module), ...units]) writeFileSync(fromRoot(folder, name), text);
  return {
    units: Array.from(units.keys(), (name) => `${folder}/${name}`),
    includes: ["-I.", `-I${SOURCE_ROOT}`, `-I${folder}`],
  };
}

/**
 * Picks programs so that each file with a vector kernel is in one of them. Their scalar builds then have all the code
 * that the SIMD builds lack.
 * @type {(programs: Module[]) => Module[]}
 */
export function coverOfScalarCode(programs) {
  const covered = new Set();
  return programs.filter((program) => {
    const before = covered.size;
    for (const path of sourcesOf(program)) if (readSource(path).includes("ZK_SIMD")) covered.add(path);
    return covered.size > before;
  });
}
