// What the definitions of the pairing-based attestation schemes have in common.
import type { Binding, Choice } from "../wasm/bindings/binding.js";
import type { DaaVerifier } from "../wasm/bindings/pairing-daa.js";
import { revocationListPhases, verifySignature } from "./daa-flows.js";
import type { Actor, Phase, Strength } from "./definition.js";
import { COMMON_CHECKS, CURVE_CHECKS } from "./shared-notes.js";
import { rate } from "./strength.js";

interface WithVerifier {
  verifier: Actor<DaaVerifier>;
}

export function daaPhases<Actors extends WithVerifier>(
  { setup, join, sign }: Record<"setup" | "join" | "sign", Phase<Actors>["flow"]>,
  choice: Choice,
): Phase<Actors>[] {
  return [
    { name: "setup", repeats: false, flow: setup },
    { name: "join", repeats: false, flow: join },
    ...revocationListPhases(choice),
    { name: "sign", repeats: true, flow: sign },
    { name: "verify", repeats: true, flow: verifySignature },
  ];
}

export function curveStrength(binding: Binding, choice: Choice, claimedBits: number | null): Strength {
  const isLarge = choice.set === "bn-p638";
  const estimate = isLarge ? "The figure is a lower bound, from the estimates for" : "It is the estimate for 256-bit";
  return rate({
    claimedBits,
    estimatedBits: isLarge ? 128 : 100,
    method:
      `Discrete logarithms in Fp12 by the extended tower number field sieve. ${estimate} BN curves by ` +
      "Barbulescu and Duquesne (2019; recalled, not checked against the paper). A quantum computer breaks it.",
    weakness: binding.warning(choice),
  });
}

export const DAA_PARTS = {
  "Key Generation": "Draws the role's long-term secrets, and computes the public half.",
  "Key Export": "Writes a key out.",
  Nonce: "Draws a fresh nonce.",
  "Rogue List": "Tries each leaked key against the pseudonym or the public key that it was shown.",
  Link: "Verifies two signatures and compares their pseudonyms.",
  Revocation: "Adds keys to the rogue list.",
};

export const DAA_NONCE = {
  about: "The verifier's challenge, which stops an old signature from being replayed.",
  fields: { nV: "32 random bytes." },
};

export const DAA_CHECKS = {
  ...COMMON_CHECKS,
  ...CURVE_CHECKS,
  "pending-nonce": "The response answers a request that is still open.",
  rogue: "The key is not on the rogue list.",
};
