import { CURVE_EVIDENCE } from "../shared/curves.js";
import { bindSets } from "../shared/sets.js";
import { SETTINGS } from "../shared/settings.js";

const FILES = {
  "bn-p256": {
    simd: new URL("../../wasm/prebuilt/ecdaa-bn-p256.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/ecdaa-bn-p256.scalar.wasm", import.meta.url),
  },
  "bn-p638": {
    simd: new URL("../../wasm/prebuilt/ecdaa-bn-p638.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/ecdaa-bn-p638.scalar.wasm", import.meta.url),
  },
};

export type Curve = keyof typeof FILES;

/** A scalar and a point of G1 have these lengths in the scheme's messages. */
export const LENGTHS = { "bn-p256": { scalar: 32, point: 65 }, "bn-p638": { scalar: 80, point: 81 } };

const rated = bindSets<Curve>(
  "ecdaa",
  [
    { name: "bn-p256", files: FILES["bn-p256"], ...CURVE_EVIDENCE["bn-p256"] },
    { name: "bn-p638", files: FILES["bn-p638"], ...CURVE_EVIDENCE["bn-p638"] },
  ],
  { settings: [SETTINGS.revoked] },
);

/** Chips and other programs have only the smaller curve, so keys to keep take it too, with its warning. */
export const binding: typeof rated = { ...rated, strongest: { set: "bn-p256", options: [] } };
