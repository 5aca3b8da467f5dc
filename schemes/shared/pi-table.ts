import type { Build, ModuleFiles } from "../../wasm/bindings/loader.js";

export const PI_TABLE = new URL("../../wasm/prebuilt/pi-parities.bin", import.meta.url);

/** Adds the table to a module that is to use FSB or the Fischer–Stern generator. */
export function withPiTable({ simd, scalar }: Record<Build, URL>): ModuleFiles {
  return { simd: { code: simd, table: PI_TABLE }, scalar: { code: scalar, table: PI_TABLE } };
}
