// The modules that ship, in wasm/prebuilt.
import { copyFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { filesBelow, fromRoot } from "../lib/paths.mjs";
import { inParallel } from "../lib/process.mjs";
import { compileWasm, expectedHash, FRESH_FOLDER, recordedHash, VARIANTS, wasmFileName } from "./compile.mjs";
import { FIRMWARE_FILES, staleFirmware, updateFirmware } from "./firmware.mjs";
import { listModules } from "./modules.mjs";
import { piTable } from "./pi-table.mjs";
import { findToolchain, HOW_TO_GET_THE_TOOLCHAIN } from "./toolchain.mjs";

const FOLDER = "wasm/prebuilt";

/** The table depends on no source, and a test holds its checksum. */
const PI_TABLE = `${FOLDER}/pi-parities.bin`;

function shippedFiles() {
  return listModules().flatMap((module) =>
    VARIANTS.map((variant) => ({ module, variant, path: `${FOLDER}/${wasmFileName(module, variant)}` })),
  );
}

/** This check needs no compiler: each module carries the hash of what it was built from. */
function staleFiles() {
  return shippedFiles().filter(({ module, variant, path }) => recordedHash(path) !== expectedHash(module, variant));
}

/** @returns {string[]} */
function strayFiles() {
  const wanted = [PI_TABLE, ...FIRMWARE_FILES, ...shippedFiles().map(({ path }) => path)];
  return filesBelow(FOLDER).filter((path) => !wanted.includes(path));
}

export async function updatePrebuilt() {
  const toolchain = await findToolchain();
  if (!toolchain?.pinned) {
    throw new Error(`The modules that ship are built with the pinned toolchain only. ${HOW_TO_GET_THE_TOOLCHAIN}`);
  }
  await inParallel(staleFiles(), async ({ module, variant, path }) => {
    await compileWasm(toolchain, module, variant, FRESH_FOLDER);
    copyFileSync(fromRoot(FRESH_FOLDER, wasmFileName(module, variant)), fromRoot(path));
  });
  if (!existsSync(fromRoot(PI_TABLE))) writeFileSync(fromRoot(PI_TABLE), piTable());
  for (const path of strayFiles()) rmSync(fromRoot(path));
  await updateFirmware();
}

export function checkPrebuilt() {
  const wrong = [...staleFiles().map(({ path }) => path), ...staleFirmware(), ...strayFiles()];
  if (wrong.length > 0)
    throw new Error(`These do not match the C sources. Run npm run build:wasm.\n${wrong.join("\n")}`);
}
