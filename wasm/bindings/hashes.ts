import type { ModuleFiles } from "./loader.js";

export const HASHES: ModuleFiles = {
  simd: new URL("../prebuilt/hashes.simd.wasm", import.meta.url),
  scalar: new URL("../prebuilt/hashes.scalar.wasm", import.meta.url),
};
