import type { ModuleFiles } from "../loader.js";

/** The forger, and the building blocks by themselves. */
export const V_LDAA_CLASSROOM: ModuleFiles = {
  simd: new URL("../../prebuilt/v-ldaa-classroom.simd.wasm", import.meta.url),
  scalar: new URL("../../prebuilt/v-ldaa-classroom.scalar.wasm", import.meta.url),
};
