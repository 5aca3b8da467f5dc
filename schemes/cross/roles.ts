// attestlab/cross
import { SigningCard, VerifyingReader } from "../shared/card-roles.js";
import { bindSets, type ParameterSet } from "../shared/sets.js";
import { SETTINGS } from "../shared/settings.js";
import { loadSigner, type Signer, type SignerLoadOptions } from "../shared/signer-library.js";

export * from "../shared/exports.js";
export type { KeyPair, Signer, SignerOptions, Verdict } from "../shared/signer-library.js";

export type CrossSet = `${"rsdp" | "rsdpg"}-128-${"fast" | "balanced" | "small"}`;

const files = {
  simd: new URL("../../wasm/prebuilt/cross.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/cross.scalar.wasm", import.meta.url),
};

const rated = (name: CrossSet): ParameterSet<CrossSet> => ({
  name,
  files,
  params: { set: name },
  estimatedBits: 128,
  method:
    "Its authors chose it for NIST's category 1: at least as hard as finding a key of AES-128. It was a candidate in " +
    "NIST's second round of additional signatures, is reported not to have advanced, and is no standard.",
});

const binding = bindSets(
  "cross",
  [
    rated("rsdp-128-fast"),
    rated("rsdp-128-balanced"),
    rated("rsdp-128-small"),
    rated("rsdpg-128-fast"),
    rated("rsdpg-128-balanced"),
    rated("rsdpg-128-small"),
  ],
  { settings: [SETTINGS.messageSize] },
);

export class Card extends SigningCard {
  static readonly binding = binding;
}

export class Reader extends VerifyingReader {
  static readonly binding = binding;
}

/** CROSS on the bytes of its authors' version 2.2. */
export function load(set?: CrossSet, options: SignerLoadOptions = {}): Promise<Signer> {
  return loadSigner(binding, set, options);
}
