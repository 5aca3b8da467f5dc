// attestlab/ecdsa-sig
import { SigningCard, VerifyingReader } from "../shared/card-roles.js";
import { SETTINGS } from "../shared/settings.js";
import { loadSigner, type Signer, type SignerLoadOptions } from "../shared/signer-library.js";
import { bindEcdsa } from "./sets.js";

export * from "../shared/exports.js";
export type { KeyPair, Signer, SignerOptions, Verdict } from "../shared/signer-library.js";

const binding = bindEcdsa(
  "ecdsa-sig",
  {
    simd: new URL("../../wasm/prebuilt/ecdsa-sig-p256.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/ecdsa-sig-p256.scalar.wasm", import.meta.url),
  },
  [SETTINGS.messageSize],
);

export class Card extends SigningCard {
  static readonly binding = binding;
}

export class Reader extends VerifyingReader {
  static readonly binding = binding;
}

/** ECDSA with SHA-256, on the bytes of FIPS 186-5. A public key is a point of SEC 1, in either form, and a signature is r ‖ s. */
export function load(set?: "p256", options: SignerLoadOptions = {}): Promise<Signer<"deterministic">> {
  return loadSigner(binding, set, options, ["deterministic"]);
}
