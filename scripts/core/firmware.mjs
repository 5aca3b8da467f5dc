// The firmware that ships in wasm/prebuilt, and the figures that the emulators count with it.
//
// An image is a module's own sources and wasm/chips/firmware.c. A file in a chip's folder, or in wasm/chips itself, takes
// the place of the one with the same path in wasm/src.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { buildLibrary } from "../lib/build.mjs";
import { filesBelow, fromRoot } from "../lib/paths.mjs";
import { findProgram, inParallel, runProgram } from "../lib/process.mjs";
import { AVR } from "./chips/avr.mjs";
import { CORTEX_M0 } from "./chips/cortex-m0.mjs";
import { listModules, macrosOf, SOURCE_ROOT, sourceHash, sourcesOf, stageModule } from "./modules.mjs";

/** @import { Module } from "./modules.mjs" */

/**
 * @typedef {object} Image
 * @property {string} name The scheme's definition asks for it by this name.
 * @property {string} module
 * @property {string} role The C name of the one role that it serves.
 * @property {string[]} defines
 * @property {string[]} targets Patterns of those whose figures ship.
 * @property {(args: string[]) => Promise<void>} [compileUnit] It takes the place of the chip's gcc for the module's sources.
 */

/**
 * @typedef {object} Toolchain
 * @property {"avr" | "cortex-m0"} name The chip's.
 * @property {string} prefix Its programs' names start with this.
 * @property {string} version That of Debian 12's `packages`. Another version gives other cycles.
 * @property {string[]} packages
 * @property {Image[]} images
 * @property {string[]} flags
 * @property {string[]} libraries
 * @property {(path: string, module: Module) => boolean} leftOut These sources are not compiled for the chip.
 * @property {(module: Module) => Module} adapt
 * @property {(files: string[], module: Module) => string[]} ownUnits Picks the chip's files that are compiled apart.
 * @property {string} tableSection
 * @property {(elf: string) => Buffer} imageOf
 */

export const TOOLCHAINS = [AVR, CORTEX_M0];

const FOLDER = "wasm/prebuilt";
const CHIPS_ROOT = "wasm/chips";

const FLAGS = ["-std=gnu11", "-O2", "-Wall", "-Wextra", "-Wno-unused-parameter", "-Werror"];

/** Every other table in flash is a lookup table. */
const SYSTEM_PARAMETERS = ["COMMITMENT_KEY"];

/** @type {(chip: Toolchain, image: Image) => string[]} */
const flagsOf = ({ flags }, { role, defines }) => [
  ...FLAGS,
  ...flags,
  ...[`FIRMWARE_ROLE=${role}`, ...defines].map((define) => `-D${define}`),
];

/** @type {(chip: Toolchain, image: Image) => string} */
export const pathOf = (chip, { name }) => `${FOLDER}/${name}.${chip.name}.bin`;

/** @type {(chip: Toolchain) => string} */
const indexOf = ({ name }) => `${FOLDER}/${name}-firmware.json`;

/** @type {(chip: Toolchain) => string} */
const figuresOf = ({ name }) => `${FOLDER}/${name}-figures.json`;

export const FIRMWARE_FILES = TOOLCHAINS.flatMap((chip) => [
  indexOf(chip),
  figuresOf(chip),
  ...chip.images.map((image) => pathOf(chip, image)),
]);

/** @type {(chip: Toolchain, image: Image) => Module} */
function moduleOf(chip, image) {
  const module = listModules().find(({ name }) => name === image.module);
  if (!module) throw new Error(`There is no module ${image.module}.`);
  return chip.adapt(module);
}

/** @type {(path: string) => string} */
const readText = (path) => readFileSync(fromRoot(path), "utf8").replaceAll("\r\n", "\n");

/** @type {(path: string) => Record<string, any>} */
const readJson = (path) => (existsSync(fromRoot(path)) ? JSON.parse(readText(path)) : {});

/** Keeps the order of the chip's images. @type {(chip: Toolchain, path: string, name: string, entry: object) => void} */
function writeEntry({ images }, path, name, entry) {
  const entries = { ...readJson(path), [name]: entry };
  const ordered = Object.fromEntries(images.map((image) => [image.name, entries[image.name]]));
  writeFileSync(fromRoot(path), `${JSON.stringify(ordered, undefined, 2)}\n`);
}

/** @type {(chip: Toolchain) => string[]} */
function filesFor(chip) {
  const others = TOOLCHAINS.filter((other) => other !== chip).map(({ name }) => `${CHIPS_ROOT}/${name}/`);
  return filesBelow(CHIPS_ROOT).filter((path) => !others.some((folder) => path.startsWith(folder)));
}

/** @type {(chip: Toolchain, image: Image) => string} */
const sourcesHash = (chip, image) =>
  sourceHash(moduleOf(chip, image), [chip.version, ...flagsOf(chip, image), ...filesFor(chip).map(readText)]);

/** @type {(chip: Toolchain, image: Image) => string | undefined} */
function imageHash(chip, image) {
  const path = fromRoot(pathOf(chip, image));
  return existsSync(path) ? createHash("sha3-256").update(readFileSync(path)).digest("hex") : undefined;
}

/** @type {(chip: Toolchain) => Image[]} */
function staleImages(chip) {
  const index = readJson(indexOf(chip));
  return chip.images.filter((image) => {
    const entry = index[image.name];
    return entry?.sources !== sourcesHash(chip, image) || entry.image !== imageHash(chip, image);
  });
}

/** A change to the sources that leaves an image as it was leaves its figures too. @type {(chip: Toolchain) => Image[]} */
function imagesWithStaleFigures(chip) {
  const figures = readJson(figuresOf(chip));
  return chip.images.filter((image) => figures[image.name]?.image !== imageHash(chip, image));
}

/** It needs no compiler. @returns {string[]} */
export const staleFirmware = () =>
  TOOLCHAINS.flatMap((chip) => [
    ...staleImages(chip).map((image) => pathOf(chip, image)),
    ...(imagesWithStaleFigures(chip).length > 0 ? [figuresOf(chip)] : []),
  ]);

/** @type {(chip: Toolchain) => boolean} */
export function hasCompiler({ prefix, version }) {
  const compiler = findProgram(`${prefix}gcc`);
  return compiler !== undefined && execFileSync(compiler, ["-dumpversion"]).toString().trim() === version;
}

/** @type {(chip: Toolchain, elf: string) => Record<string, number>} */
function tableSizes({ prefix, tableSection }, elf) {
  const symbols = execFileSync(`${prefix}objdump`, ["--syms", fromRoot(elf)]).toString();
  const sizes = { lookupTableBytes: 0, systemParameterBytes: 0 };
  for (const [, section, size = "", name = ""] of symbols.matchAll(/ O (\S+)\s+([0-9a-f]+) (\w+)/g)) {
    if (section !== tableSection) continue;
    sizes[SYSTEM_PARAMETERS.includes(name) ? "systemParameterBytes" : "lookupTableBytes"] += parseInt(size, 16);
  }
  return sizes;
}

/** @type {(chip: Toolchain, image: Image) => Promise<{ bytes: Buffer, sizes: object }>} */
export async function compileImage(chip, image) {
  const module = moduleOf(chip, image);
  const [folder, root] = [`build/${chip.name}/${image.name}`, `${CHIPS_ROOT}/${chip.name}`];
  const { includes } = stageModule(module, folder);
  const shared = sourcesOf(module).filter((path) => /(?<!\/abi)\.c$/.test(path) && !chip.leftOut(path, module));
  const code = [...shared.map((path) => path.slice(SOURCE_ROOT.length + 1)), "firmware.c"];
  const lines = [...macrosOf(module), ...code.map((path) => `#include "${path}"\n`)];
  writeFileSync(fromRoot(folder, "unit.c"), lines.join(""));

  const compiler = `${chip.prefix}gcc`;
  const flags = [...flagsOf(chip, image), `-I${root}`, `-I${CHIPS_ROOT}`, ...includes];
  const [object, elf] = [`${folder}/unit.o`, `${folder}/firmware.elf`];
  // As one program, the unit loses the other roles and the code for inspection.
  const { compileUnit = (args) => runProgram(compiler, ["-fwhole-program", ...args]) } = image;
  await compileUnit([...flags, "-c", `${folder}/unit.c`, "-o", object]);
  await runProgram(compiler, [
    ...flags,
    object,
    ...chip.ownUnits(filesBelow(root), module),
    ...chip.libraries,
    "-o",
    elf,
  ]);
  return { bytes: chip.imageOf(elf), sizes: tableSizes(chip, elf) };
}

/** @type {(chip: Toolchain, stale?: Image[]) => Promise<void>} */
export async function updateImages(chip, stale = staleImages(chip)) {
  if (stale.length > 0 && !hasCompiler(chip)) {
    const { prefix, version, packages } = chip;
    throw new Error(
      `The firmware that ships is built with ${prefix}gcc ${version}: Debian 12's ${packages.join(" and ")}.`,
    );
  }
  await inParallel(stale, async (image) => {
    console.error(`Compiling ${pathOf(chip, image)}`);
    const { bytes, sizes } = await compileImage(chip, image);
    writeFileSync(fromRoot(pathOf(chip, image)), bytes);
    const entry = { sources: sourcesHash(chip, image), image: imageHash(chip, image), ...sizes };
    writeEntry(chip, indexOf(chip), image.name, entry);
  });
}

/** Each image's figures are written at once, since some take minutes. @type {(chip: Toolchain) => Promise<void>} */
async function updateFigures(chip) {
  const stale = imagesWithStaleFigures(chip);
  if (stale.length === 0) return;
  await buildLibrary();
  const { chipFigures } = await import("../../dist/sizing/fit/emulation.js");
  await inParallel(stale, async (image) => {
    if (image.targets.length > 0) console.error(`Emulating ${image.targets.join(" ")} on ${chip.name}`);
    const counted = image.targets.length > 0 ? await chipFigures(chip.name, image.targets, { afresh: true }) : [];
    const targets = Object.fromEntries(counted.map((each) => [each.target, each]));
    writeEntry(chip, figuresOf(chip), image.name, { image: imageHash(chip, image), targets });
  });
}

export async function updateFirmware() {
  for (const chip of TOOLCHAINS) await updateImages(chip);
  for (const chip of TOOLCHAINS) await updateFigures(chip);
}
