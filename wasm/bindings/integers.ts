import type { ModuleFiles } from "./loader.js";

export const INTEGERS: ModuleFiles = {
  simd: new URL("../prebuilt/integers.simd.wasm", import.meta.url),
  scalar: new URL("../prebuilt/integers.scalar.wasm", import.meta.url),
};

export const RSA_3072: ModuleFiles = {
  simd: new URL("../prebuilt/rsa-3072.simd.wasm", import.meta.url),
  scalar: new URL("../prebuilt/rsa-3072.scalar.wasm", import.meta.url),
};
