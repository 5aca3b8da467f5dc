// The modules whose roles are broken on purpose. Only the lessons load them, and the package's entry does not.
import type { ModuleFiles } from "../wasm/bindings/loader.js";

export const CARELESS_GLP: ModuleFiles = {
  simd: new URL("../wasm/prebuilt/glp-classroom.simd.wasm", import.meta.url),
  scalar: new URL("../wasm/prebuilt/glp-classroom.scalar.wasm", import.meta.url),
};

export const CARELESS_ECC_DAA: ModuleFiles = {
  simd: new URL("../wasm/prebuilt/ecc-daa-classroom-bn-p256.simd.wasm", import.meta.url),
  scalar: new URL("../wasm/prebuilt/ecc-daa-classroom-bn-p256.scalar.wasm", import.meta.url),
};
