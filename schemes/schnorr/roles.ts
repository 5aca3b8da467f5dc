// attestlab/schnorr
import { ChallengingReader, ProvingCard } from "../shared/card-roles.js";
import { CURVE_EVIDENCE } from "../shared/curves.js";
import { bindSets } from "../shared/sets.js";

export * from "../shared/exports.js";

const binding = bindSets("schnorr", [
  {
    name: "bn-p256",
    files: {
      simd: new URL("../../wasm/prebuilt/schnorr-bn-p256.simd.wasm", import.meta.url),
      scalar: new URL("../../wasm/prebuilt/schnorr-bn-p256.scalar.wasm", import.meta.url),
    },
    ...CURVE_EVIDENCE["bn-p256"],
    method:
      "The curve has a pairing, which carries a discrete logarithm into Fp12, where it takes about 2^100 " +
      "(Barbulescu and Duquesne, 2019; recalled, not checked against the paper). A quantum computer breaks it.",
  },
]);

export class Card extends ProvingCard {
  static readonly binding = binding;
}

export class Reader extends ChallengingReader {
  static readonly binding = binding;
}
