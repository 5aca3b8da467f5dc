// The AVR firmware that ships in wasm/prebuilt, and the figures that the emulator counts with it.
//
// An image is a module's own sources and wasm/chips/avr/firmware.c. A file in wasm/chips/avr takes the place of the one with the
// same path in wasm/src.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { buildLibrary } from "../lib/build.mjs";
import { filesBelow, fromRoot } from "../lib/paths.mjs";
import { findProgram, inParallel, runProgram } from "../lib/process.mjs";
import { listModules, SOURCE_ROOT, sourceHash, sourcesOf, stageModule } from "./modules.mjs";

/**
 * @typedef {object} Image
 * @property {string} name As workers/chips/images.ts knows it.
 * @property {string} module
 * @property {string} role The C name of the one role that it serves.
 * @property {string[]} defines
 * @property {string[]} targets Patterns of those whose figures ship.
 */

const FOLDER = "wasm/prebuilt";
const INDEX = `${FOLDER}/avr-firmware.json`;
const FIGURES = `${FOLDER}/avr-figures.json`;
const AVR_ROOT = "wasm/chips/avr";

/** Debian's. Another version gives other cycles. */
const COMPILER_VERSION = "5.4.0";

/** The one place from which the chip may write its own flash. workers/chips/avr/flash.ts has the same address. */
const BOOT_SECTION = "0x1fc00";

const RING_BLOCKS = ["ntt-*", "gaussian-*", "lattice-commitment", "lp-lwe-*"].map((name) => `primitive/${name}`);

/** @type {(module: string, longest: number, targets: string[]) => Image} */
function codeImage(module, longest, targets) {
  return { name: `${module}-${longest}`, module, role: "CARD", defines: [`CODE_MAX_LENGTH=${longest}`], targets };
}

/** The room for its public key follows from that of a binary code twice as long. @type {(longest: number, targets: string[]) => Image} */
function fieldImage(longest, targets) {
  const binary = codeImage("cve", 128 * Math.ceil(longest / 64), targets);
  return { ...binary, name: `cve-${longest}`, defines: [...binary.defines, `GF_SMALL_LENGTH=${longest}`] };
}

const SMALL_LWE = ["LWE_MAX_DEGREE=256"];

/** @type {Image[]} */
export const IMAGES = [
  { name: "glp", module: "glp", role: "GLP_CARD", defines: [], targets: ["glp/paper*"] },
  { name: "bliss", module: "bliss", role: "BLISS_CARD", defines: [], targets: ["bliss/*"] },
  {
    name: "dousti-jalili-256",
    module: "dousti-jalili",
    role: "DJ_CARD",
    defines: SMALL_LWE,
    targets: ["dousti-jalili/paper"],
  },
  {
    name: "dousti-jalili-512",
    module: "dousti-jalili",
    role: "DJ_CARD",
    defines: ["LWE_MAX_DEGREE=512"],
    targets: ["dousti-jalili/exact"],
  },
  { name: "rings", module: "rings", role: "RING_HOST", defines: SMALL_LWE, targets: RING_BLOCKS },
  ...["stern", "veron", "veron-jkpt"].flatMap((module) => [
    codeImage(module, 768, [`${module}/paper-768*`]),
    codeImage(module, 1280, []),
  ]),
  fieldImage(144, ["cve/paper-144*"]),
  fieldImage(256, []),
];

/** The tables of the older hashes do not fit the chip, so code/hash.h leaves them out there. */
const LEFT_OUT = /\/(abi|fsb|fischer_stern|older)\.c$/;

/** As in wasm/chips/avr/codes/matrix.c. */
const MATRIX_IN_FLASH = 0x10000;

/** Every other table in flash is a lookup table. */
const SYSTEM_PARAMETERS = ["COMMITMENT_KEY"];

/** @type {(image: Image) => string[]} */
const flagsOf = ({ role, defines }) => [
  ...["-mmcu=atmega1284p", "-std=gnu11", "-O2", "-mrelax", "-mstrict-X"],
  `-Wl,--section-start=.bootloader=${BOOT_SECTION}`,
  // As one program, the code for inspection drops out, and the limit on a stack frame holds for the rest.
  ...["-fwhole-program", "-Wall", "-Wextra", "-Wno-unused-parameter", "-Wstack-usage=1024", "-Werror"],
  ...[`FIRMWARE_ROLE=${role}`, ...defines].map((define) => `-D${define}`),
];

/** @type {(image: Image) => string} */
const pathOf = ({ name }) => `${FOLDER}/${name}.avr.bin`;

export const FIRMWARE_FILES = [INDEX, FIGURES, ...IMAGES.map(pathOf)];

/** @type {(image: Image) => import("./modules.mjs").Module} */
function moduleOf(image) {
  const module = listModules().find(({ name }) => name === image.module);
  if (!module) throw new Error(`There is no module ${image.module}.`);
  return module;
}

/** @type {(path: string) => string} */
const readText = (path) => readFileSync(fromRoot(path), "utf8").replaceAll("\r\n", "\n");

/** @type {(path: string) => Record<string, any>} */
const readJson = (path) => (existsSync(fromRoot(path)) ? JSON.parse(readText(path)) : {});

/** In the order of IMAGES. @type {(path: string, entries: Record<string, unknown>) => void} */
function writeJson(path, entries) {
  const ordered = Object.fromEntries(IMAGES.map(({ name }) => [name, entries[name]]));
  writeFileSync(fromRoot(path), `${JSON.stringify(ordered, undefined, 2)}\n`);
}

/** @type {(image: Image) => string} */
const sourcesHash = (image) =>
  sourceHash(moduleOf(image), [COMPILER_VERSION, ...flagsOf(image), ...filesBelow(AVR_ROOT).map(readText)]);

/** @type {(image: Image) => string | undefined} */
function imageHash(image) {
  const path = fromRoot(pathOf(image));
  return existsSync(path) ? createHash("sha3-256").update(readFileSync(path)).digest("hex") : undefined;
}

function staleImages() {
  const index = readJson(INDEX);
  return IMAGES.filter((image) => {
    const entry = index[image.name];
    return entry?.sources !== sourcesHash(image) || entry.image !== imageHash(image);
  });
}

/** A change to the sources that leaves an image as it was leaves its figures too. */
function imagesWithStaleFigures() {
  const figures = readJson(FIGURES);
  return IMAGES.filter((image) => figures[image.name]?.image !== imageHash(image));
}

/** It needs no compiler. @returns {string[]} */
export const staleFirmware = () => [
  ...staleImages().map(pathOf),
  ...(imagesWithStaleFigures().length > 0 ? [FIGURES] : []),
];

export function hasAvrCompiler() {
  const compiler = findProgram("avr-gcc");
  return compiler !== undefined && execFileSync(compiler, ["-dumpversion"]).toString().trim() === COMPILER_VERSION;
}

/** The tables are the objects that lie in the section of the code. @type {(elf: string) => Record<string, number>} */
function tableSizes(elf) {
  const symbols = execFileSync("avr-objdump", ["--syms", fromRoot(elf)]).toString();
  const sizes = { lookupTableBytes: 0, systemParameterBytes: 0 };
  for (const [, size = "", name = ""] of symbols.matchAll(/ O \.text\s+([0-9a-f]+) (\w+)/g)) {
    sizes[SYSTEM_PARAMETERS.includes(name) ? "systemParameterBytes" : "lookupTableBytes"] += parseInt(size, 16);
  }
  return sizes;
}

/** The boot section, or all but that. @type {(elf: string, choice: string) => Buffer} */
function sectionsOf(elf, choice) {
  const binary = fromRoot(`${elf}.bin`);
  execFileSync("avr-objcopy", ["-O", "binary", `${choice}=.bootloader`, fromRoot(elf), binary]);
  return readFileSync(binary);
}

/**
 * An image is the program, the boot section, and the length of that in two bytes.
 * @type {(image: Image) => Promise<{ bytes: Buffer, sizes: object }>}
 */
export async function compileImage(image) {
  const module = moduleOf(image);
  const folder = `build/avr/${image.name}`;
  const {
    units: [unit = ""],
    includes,
  } = stageModule(module, folder);
  const shared = sourcesOf(module).filter((path) => path.endsWith(".c") && !LEFT_OUT.test(path));
  const code = [...shared.map((path) => path.slice(SOURCE_ROOT.length + 1)), "firmware.c"];
  writeFileSync(fromRoot(unit), code.map((path) => `#include "${path}"\n`).join(""));
  const assembly = filesBelow(AVR_ROOT).filter((path) => path.endsWith(".S"));
  const elf = `${folder}/firmware.elf`;
  await runProgram("avr-gcc", [...flagsOf(image), `-I${AVR_ROOT}`, ...includes, unit, ...assembly, "-o", elf]);
  const [program, boot] = [sectionsOf(elf, "--remove-section"), sectionsOf(elf, "--only-section")];
  if (program.length > MATRIX_IN_FLASH) throw new Error(`${image.name} reaches the flash that a matrix is written to.`);
  return { bytes: Buffer.concat([program, boot, Buffer.of(boot.length, boot.length >> 8)]), sizes: tableSizes(elf) };
}

async function updateImages() {
  const stale = staleImages();
  if (stale.length === 0) return;
  if (!hasAvrCompiler()) {
    throw new Error(
      `The firmware that ships is built with avr-gcc ${COMPILER_VERSION}: Debian 12's gcc-avr and avr-libc.`,
    );
  }
  const index = readJson(INDEX);
  await inParallel(stale, async (image) => {
    console.error(`Compiling ${pathOf(image)}`);
    const { bytes, sizes } = await compileImage(image);
    writeFileSync(fromRoot(pathOf(image)), bytes);
    index[image.name] = { sources: sourcesHash(image), image: imageHash(image), ...sizes };
  });
  writeJson(INDEX, index);
}

async function updateFigures() {
  const stale = imagesWithStaleFigures();
  if (stale.length === 0) return;
  await buildLibrary();
  const { avrFigures } = await import("../../dist/sizing/fit/emulation.js");
  const figures = readJson(FIGURES);
  await inParallel(stale, async (image) => {
    if (image.targets.length > 0) console.error(`Emulating ${image.targets.join(" ")}`);
    const counted = image.targets.length > 0 ? await avrFigures(image.targets, { afresh: true }) : [];
    const targets = Object.fromEntries(counted.map((each) => [each.target, each]));
    figures[image.name] = { image: imageHash(image), targets };
  });
  writeJson(FIGURES, figures);
}

export async function updateFirmware() {
  await updateImages();
  await updateFigures();
}
