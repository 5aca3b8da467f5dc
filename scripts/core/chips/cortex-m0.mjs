// How the Cortex-M0+'s firmware is compiled, and which images there are. Each is named after its module or its target.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { fromRoot } from "../../lib/paths.mjs";
import { runProgram } from "../../lib/process.mjs";
import { findToolchain, HOW_TO_GET_THE_TOOLCHAIN } from "../toolchain.mjs";

/** @import { Image, Toolchain } from "../firmware.mjs" */

/** @type {(module: string, role: string, ...targets: string[]) => Image} */
const image = (module, role, ...targets) => ({ name: module, module, role, defines: [], targets });

/** @type {(scheme: string, role: string, curves: string[]) => Image[]} */
const onCurves = (scheme, role, curves) =>
  curves.map((curve) => image(`${scheme}-${curve}`, role, `${scheme}/${curve}*`));

/** The lengths are those of schemes/codes/definition.ts. @type {(scheme: string, paper: string, modern: string) => Image[]} */
function codeImages(scheme, paper, modern) {
  const defines = scheme === "cve" ? ["CODE_MAX_LENGTH=512", "GF_SMALL_LENGTH=256"] : ["CODE_MAX_LENGTH=1280"];
  return [
    image(scheme, "CARD", `${scheme}/${paper}`, `${scheme}/${modern}`, `${scheme}/${modern}+qc`),
    image(`${scheme}-parallel`, "CARD"),
    image(`${scheme}-sig`, "SIGNER", `${scheme}-sig/${modern}`),
  ].map((each) => ({ ...each, defines }));
}

/** A set has an image of its own where the largest would take far more RAM. @type {(module: string, role: string, sets: Record<string, string[]>) => Image[]} */
const bySet = (module, role, sets) =>
  Object.entries(sets).map(([set, defines]) => ({
    ...image(module, role, `${module}/${set}`),
    name: `${module}-${set}`,
    defines,
  }));

const DSA_SETS = Object.fromEntries(
  ["44", "65", "87"].map((set) => [set, [`DSA_MAX_K=${set[0]}`, `DSA_MAX_L=${set[1]}`]]),
);

const CROSS_SETS = Object.fromEntries(
  Object.entries({ fast: 157, balanced: 256, small: 520 }).flatMap(([kind, rounds]) =>
    ["rsdp", "rsdpg"].map((problem) => [`${problem}-128-${kind}`, [`CROSS_MAX_ROUNDS=${rounds}`]]),
  ),
);

/** V-LDAA needs integers of 128 bits, which gcc lacks on this core. @type {(args: string[]) => Promise<void>} */
async function compileWithClang(args) {
  const toolchain = await findToolchain();
  if (!toolchain?.pinned) throw new Error(`V-LDAA's firmware needs the pinned clang. ${HOW_TO_GET_THE_TOOLCHAIN}`);
  const library = execFileSync("arm-none-eabi-gcc", ["-print-file-name=libc.a"]).toString().trim();
  await runProgram(toolchain.find("clang") ?? "clang", [
    ...[
      "--target=thumbv6m-none-eabi",
      `--sysroot=${dirname(dirname(library))}`,
      "-fforce-enable-int128",
      "-fshort-enums",
    ],
    ...[
      "-ffunction-sections",
      "-fdata-sections",
      "-ffp-contract=off",
      "-fomit-frame-pointer",
      "-Wno-unused-function",
      "-Qunused-arguments",
    ],
    ...args,
  ]);
}

/** @type {Image[]} */
const IMAGES = [
  image("rsa-daa-3072", "RSA_TPM", "rsa-daa/3072"),
  image("rsa-daa", "RSA_TPM", "rsa-daa/2048"),
  { ...image("v-ldaa", "VL_TPM", "v-ldaa/*"), compileUnit: compileWithClang },
  ...onCurves("ecc-daa", "DAA_TPM", ["bn-cps", "bn-p256", "bls12-381", "bn-p638"]),
  ...onCurves("ecdaa", "ECDAA_TPM", ["bn-p256", "bn-p638"]),
  ...onCurves("daa-opt", "OPT_TPM", ["bn-p256", "bn-p638"]),
  image("epid-split-bn-p256", "EPID_TPM", "epid/bn-p256+split"),
  ...["stern", "veron", "veron-jkpt"].flatMap((scheme) => codeImages(scheme, "paper-768", "modern-1280")),
  ...codeImages("cve", "paper-144", "modern-256"),
  ...bySet("cross", "MESSAGE_CARD", CROSS_SETS),
  image("glp", "GLP_CARD", "glp/*"),
  image("bliss", "BLISS_CARD", "bliss/*"),
  image("dousti-jalili", "DJ_CARD", "dousti-jalili/*"),
  ...onCurves("schnorr", "SCHNORR_CARD", ["bn-p256"]),
  ...bySet("ml-dsa", "NONCE_CARD", DSA_SETS),
  ...bySet("ml-dsa-sig", "MESSAGE_CARD", DSA_SETS),
  ...onCurves("ecdsa", "NONCE_CARD", ["p256"]),
  ...onCurves("ecdsa-sig", "MESSAGE_CARD", ["p256"]),
];

/** @type {Toolchain} */
export const CORTEX_M0 = {
  name: "cortex-m0",
  prefix: "arm-none-eabi-",
  version: "12.2.1",
  packages: ["gcc-arm-none-eabi", "libnewlib-arm-none-eabi"],
  images: IMAGES,
  flags: [
    ...["-mcpu=cortex-m0plus", "-mthumb", "-nostartfiles", "-g"],
    ...["-Twasm/chips/cortex-m0/layout.ld", "-Wl,--gc-sections,-z,noexecstack"],
  ],
  // No card or TPM computes a pairing, or checks a list on a second curve.
  leftOut: (path, { name }) =>
    path.endsWith("/fp2.c") || (name.startsWith("epid") && /\/(ecdsa|authority)\//.test(path)),
  adapt: (module) => ({ ...module, secondCurve: undefined, hasWordLimbs: true }),
  ownUnits: (files, { curve }) =>
    files.filter((path) => /\.S$|\/runtime\//.test(path) && (curve !== undefined || !path.includes("/pairing/"))),
  libraries: ["-lm"],
  tableSection: ".rodata",
  imageOf(elf) {
    execFileSync("arm-none-eabi-objcopy", ["-O", "binary", fromRoot(elf), fromRoot(`${elf}.bin`)]);
    return readFileSync(fromRoot(`${elf}.bin`));
  },
};
