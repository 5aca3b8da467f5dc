import type { ModuleFiles } from "./loader.js";

export const RINGS: ModuleFiles = {
  simd: new URL("../prebuilt/rings.simd.wasm", import.meta.url),
  scalar: new URL("../prebuilt/rings.scalar.wasm", import.meta.url),
};
