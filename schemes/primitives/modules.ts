// The modules of the building blocks.
import type { ModuleFiles } from "../../wasm/bindings/loader.js";
import { withPiTable } from "../shared/pi-table.js";

export const GROUPS = {
  "bn-cps": {
    simd: new URL("../../wasm/prebuilt/groups-bn-cps.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/groups-bn-cps.scalar.wasm", import.meta.url),
  },
  "bn-p256": {
    simd: new URL("../../wasm/prebuilt/groups-bn-p256.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/groups-bn-p256.scalar.wasm", import.meta.url),
  },
  "bn-p638": {
    simd: new URL("../../wasm/prebuilt/groups-bn-p638.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/groups-bn-p638.scalar.wasm", import.meta.url),
  },
  "bls12-381": {
    simd: new URL("../../wasm/prebuilt/groups-bls12-381.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/groups-bls12-381.scalar.wasm", import.meta.url),
  },
} satisfies Record<string, ModuleFiles>;

export const HASHES: ModuleFiles = {
  simd: new URL("../../wasm/prebuilt/hashes.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/hashes.scalar.wasm", import.meta.url),
};

export const OLDER_HASHES = withPiTable({
  simd: new URL("../../wasm/prebuilt/older-hashes.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/older-hashes.scalar.wasm", import.meta.url),
});

export const INTEGERS: ModuleFiles = {
  simd: new URL("../../wasm/prebuilt/integers.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/integers.scalar.wasm", import.meta.url),
};

export const RSA_3072: ModuleFiles = {
  simd: new URL("../../wasm/prebuilt/rsa-3072.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/rsa-3072.scalar.wasm", import.meta.url),
};

export const RINGS: ModuleFiles = {
  simd: new URL("../../wasm/prebuilt/rings.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/rings.scalar.wasm", import.meta.url),
};

export const RING_LIBRARY: ModuleFiles = {
  simd: new URL("../../wasm/prebuilt/ring-library.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/ring-library.scalar.wasm", import.meta.url),
};
