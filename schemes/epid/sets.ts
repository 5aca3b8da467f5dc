import type { Choice } from "../../wasm/bindings/binding.js";
import { CURVE_EVIDENCE } from "../shared/curves.js";
import { bindSets } from "../shared/sets.js";
import { SETTINGS } from "../shared/settings.js";

const PLAIN = {
  simd: new URL("../../wasm/prebuilt/epid-bn-p256.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/epid-bn-p256.scalar.wasm", import.meta.url),
};

const SPLIT = {
  simd: new URL("../../wasm/prebuilt/epid-split-bn-p256.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/epid-split-bn-p256.scalar.wasm", import.meta.url),
};

export type Curve = "bn-p256";

export const isSplit = ({ options }: Choice): boolean => options.includes("split");

const rated = bindSets<Curve, "split">("epid", [{ name: "bn-p256", files: PLAIN, ...CURVE_EVIDENCE["bn-p256"] }], {
  options: [{ name: "split" }],
  settings: [SETTINGS.revoked, SETTINGS.revokedSignatures],
});

/** Keys to keep take the plain form, since `split` is no stronger. Each form has a module of its own. */
export const binding: typeof rated = {
  ...rated,
  strongest: { set: "bn-p256", options: [] },
  files: (choice) => (isSplit(choice) ? SPLIT : PLAIN),
};
