// The modules that hold the roles without a key, by the identification that they attack.
import type { Build } from "../loader.js";

export const CLASSROOM_MODULES: Record<string, Record<Build, URL>> = {
  stern: {
    simd: new URL("../../prebuilt/stern-classroom.simd.wasm", import.meta.url),
    scalar: new URL("../../prebuilt/stern-classroom.scalar.wasm", import.meta.url),
  },
  veron: {
    simd: new URL("../../prebuilt/veron-classroom.simd.wasm", import.meta.url),
    scalar: new URL("../../prebuilt/veron-classroom.scalar.wasm", import.meta.url),
  },
  "veron-jkpt": {
    simd: new URL("../../prebuilt/veron-jkpt-classroom.simd.wasm", import.meta.url),
    scalar: new URL("../../prebuilt/veron-jkpt-classroom.scalar.wasm", import.meta.url),
  },
  cve: {
    simd: new URL("../../prebuilt/cve-classroom.simd.wasm", import.meta.url),
    scalar: new URL("../../prebuilt/cve-classroom.scalar.wasm", import.meta.url),
  },
};
