// How the AVR's firmware is compiled, and which images there are.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fromRoot } from "../../lib/paths.mjs";

/** @import { Image, Toolchain } from "../firmware.mjs" */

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
const IMAGES = [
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
const LEFT_OUT = /\/(fsb|fischer_stern|older)\.c$/;

/** As in wasm/chips/avr/codes/matrix.c. */
const MATRIX_IN_FLASH = 0x10000;

/** The boot section, or all but that. @type {(elf: string, choice: string) => Buffer} */
function sectionsOf(elf, choice) {
  const binary = fromRoot(`${elf}.bin`);
  execFileSync("avr-objcopy", ["-O", "binary", `${choice}=.bootloader`, fromRoot(elf), binary]);
  return readFileSync(binary);
}

/** An image is the program, the boot section, and the length of that in two bytes. @type {Toolchain["imageOf"]} */
function imageOf(elf) {
  const [program, boot] = [sectionsOf(elf, "--remove-section"), sectionsOf(elf, "--only-section")];
  if (program.length > MATRIX_IN_FLASH) throw new Error(`${elf} reaches the flash that a matrix is written to.`);
  return Buffer.concat([program, boot, Buffer.of(boot.length, boot.length >> 8)]);
}

/** @type {Toolchain} */
export const AVR = {
  name: "avr",
  prefix: "avr-",
  version: "5.4.0",
  packages: ["gcc-avr", "avr-libc"],
  images: IMAGES,
  flags: [
    ...["-mmcu=atmega1284p", "-mrelax", "-mstrict-X", "-Wstack-usage=1024"],
    `-Wl,--section-start=.bootloader=${BOOT_SECTION}`,
  ],
  leftOut: (path) => LEFT_OUT.test(path),
  adapt: (module) => module,
  ownUnits: (files) => files.filter((path) => path.endsWith(".S")),
  libraries: [],
  tableSection: ".text",
  imageOf,
};
