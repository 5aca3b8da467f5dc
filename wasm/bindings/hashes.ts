import type { Build, ModuleFiles } from "./loader.js";

export const HASHES: ModuleFiles = {
  simd: new URL("../prebuilt/hashes.simd.wasm", import.meta.url),
  scalar: new URL("../prebuilt/hashes.scalar.wasm", import.meta.url),
};

export const PI_TABLE = new URL("../prebuilt/pi-parities.bin", import.meta.url);

/** For a module that is to use FSB or the Fischer–Stern generator. */
export function withPiTable({ simd, scalar }: Record<Build, URL>): ModuleFiles {
  return { simd: { code: simd, table: PI_TABLE }, scalar: { code: scalar, table: PI_TABLE } };
}

export const OLDER_HASHES = withPiTable({
  simd: new URL("../prebuilt/older-hashes.simd.wasm", import.meta.url),
  scalar: new URL("../prebuilt/older-hashes.scalar.wasm", import.meta.url),
});
