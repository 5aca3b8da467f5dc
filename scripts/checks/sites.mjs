// Where the checks are, and modules in which each can be switched off.
import { readFileSync, writeFileSync } from "node:fs";
import { LANGUAGE_FLAGS, linkFlags } from "../core/compile.mjs";
import { listModules, sourceHash, sourcesOf, stageModule } from "../core/modules.mjs";
import { fromRoot } from "../lib/paths.mjs";
import { runProgram } from "../lib/process.mjs";
import { unlessBuilt } from "../lib/stamp.mjs";

/** @import { Module } from "../core/modules.mjs" */
/** @import { Toolchain } from "../core/toolchain.mjs" */
/** @typedef {{ file: string, line: number, lastLine: number, name: string, condition: string }} Site */

/** The curves of a scheme share all their checks, so one stands for the others. So do its modules under other macros. */
const CURVE = "bn-p256";

/** A check that fails asks the test whether to go on all the same. */
const PRELUDE = `#include "base/call.h"
bool ZK_IMPORT(zk_is_waived)(const char *file, int line);
#undef ZK_CHECK
#define ZK_CHECK(condition, name) ZK_REQUIRE((condition) || zk_is_waived(__FILE__, __LINE__), ZK_REJECTED, name)
`;

/** @type {(module: Module) => Site[]} */
export function sitesOf(module) {
  const otherCodec = module.curve?.startsWith("bls") ? "codec_bn.inc" : "codec_bls.inc";
  return sourcesOf(module).flatMap((file) => {
    if (file.endsWith(otherCodec)) return [];
    const code = readFileSync(fromRoot(file), "utf8");
    /** @type {(at: number) => number} */
    const lineAt = (at) => code.slice(0, at).split("\n").length;
    return [...code.matchAll(/^ *ZK_CHECK\(([^;]*?),\s+"([^"]+)"\);/gm)].map((match) => {
      const [whole, condition = "", name = ""] = match;
      return { file, line: lineAt(match.index), lastLine: lineAt(match.index + whole.length), name, condition };
    });
  });
}

/** A lesson's module cheats or is broken on purpose, and verifies nothing for anybody. @returns {Module[]} */
export function verifyingModules() {
  return listModules().filter(
    ({ name, curve = CURVE, macros }) =>
      [CURVE, "p256", "bls12-381"].includes(curve) &&
      name !== "ecc-daa-bls12-381" &&
      !macros &&
      !name.includes("-classroom"),
  );
}

/** Returns the module's path. @type {(toolchain: Toolchain, module: Module) => Promise<string>} */
export async function compileSwitchable(toolchain, module) {
  const flags = [
    ...LANGUAGE_FLAGS,
    "-O1",
    "-msimd128",
    "-DZK_SIMD=1",
    ...linkFlags(module),
    "-sERROR_ON_UNDEFINED_SYMBOLS=0",
  ];
  const folder = `build/checks/${module.name}`;
  const output = `${folder}/module.wasm`;
  await unlessBuilt(output, sourceHash(module, [PRELUDE, ...flags]), () => {
    console.error(`Compiling ${folder}`);
    const { units, includes } = stageModule(module, folder);
    const [unit = ""] = units;
    writeFileSync(fromRoot(unit), PRELUDE + readFileSync(fromRoot(unit), "utf8"));
    const args = [...flags, ...includes, ...units, "-o", output];
    return runProgram(toolchain.find("emcc") ?? "emcc", args, { env: toolchain.env });
  });
  return fromRoot(output);
}
