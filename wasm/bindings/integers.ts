import type { ModuleFiles } from "./loader.js";

export const INTEGERS: ModuleFiles = {
  simd: new URL("../prebuilt/integers.simd.wasm", import.meta.url),
  scalar: new URL("../prebuilt/integers.scalar.wasm", import.meta.url),
};
