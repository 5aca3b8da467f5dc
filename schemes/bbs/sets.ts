import { CURVE_EVIDENCE } from "../shared/curves.js";
import { bindSets } from "../shared/sets.js";

const files = {
  simd: new URL("../../wasm/prebuilt/bbs-bls12-381.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/bbs-bls12-381.scalar.wasm", import.meta.url),
};

export type Ciphersuite = "bls12-381-sha-256" | "bls12-381-shake-256";

export const binding = bindSets<Ciphersuite>("bbs", [
  { name: "bls12-381-sha-256", files, params: { shake: 0 }, ...CURVE_EVIDENCE["bls12-381"] },
  { name: "bls12-381-shake-256", files, params: { shake: 1 }, ...CURVE_EVIDENCE["bls12-381"] },
]);
