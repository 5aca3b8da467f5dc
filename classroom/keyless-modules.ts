// The modules that hold the roles without a key. Those of the codes go by the identification that they attack.
import type { Build, ModuleFiles } from "../wasm/bindings/loader.js";

export const CLASSROOM_MODULES: Record<string, Record<Build, URL>> = {
  stern: {
    simd: new URL("../wasm/prebuilt/stern-classroom.simd.wasm", import.meta.url),
    scalar: new URL("../wasm/prebuilt/stern-classroom.scalar.wasm", import.meta.url),
  },
  veron: {
    simd: new URL("../wasm/prebuilt/veron-classroom.simd.wasm", import.meta.url),
    scalar: new URL("../wasm/prebuilt/veron-classroom.scalar.wasm", import.meta.url),
  },
  "veron-jkpt": {
    simd: new URL("../wasm/prebuilt/veron-jkpt-classroom.simd.wasm", import.meta.url),
    scalar: new URL("../wasm/prebuilt/veron-jkpt-classroom.scalar.wasm", import.meta.url),
  },
  cve: {
    simd: new URL("../wasm/prebuilt/cve-classroom.simd.wasm", import.meta.url),
    scalar: new URL("../wasm/prebuilt/cve-classroom.scalar.wasm", import.meta.url),
  },
};

/** This module has the forger, and the building blocks by themselves. */
export const V_LDAA_CLASSROOM: ModuleFiles = {
  simd: new URL("../wasm/prebuilt/v-ldaa-classroom.simd.wasm", import.meta.url),
  scalar: new URL("../wasm/prebuilt/v-ldaa-classroom.scalar.wasm", import.meta.url),
};
