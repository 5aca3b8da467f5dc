import type { ModuleFiles } from "./loader.js";

export const GROUPS = {
  "bn-cps": {
    simd: new URL("../prebuilt/groups-bn-cps.simd.wasm", import.meta.url),
    scalar: new URL("../prebuilt/groups-bn-cps.scalar.wasm", import.meta.url),
  },
  "bn-p256": {
    simd: new URL("../prebuilt/groups-bn-p256.simd.wasm", import.meta.url),
    scalar: new URL("../prebuilt/groups-bn-p256.scalar.wasm", import.meta.url),
  },
  "bn-p638": {
    simd: new URL("../prebuilt/groups-bn-p638.simd.wasm", import.meta.url),
    scalar: new URL("../prebuilt/groups-bn-p638.scalar.wasm", import.meta.url),
  },
} satisfies Record<string, ModuleFiles>;
