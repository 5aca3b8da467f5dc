// An ECC-DAA signature from someone who never joined, shown to the real verifier and to one that admits the identity.
import type { Accepted, Outcome } from "../../wasm/bindings/outcome.js";
import { DEFAULT_BASENAME } from "../local-inputs.js";
import { resolveTarget } from "../targets.js";
import { CARELESS_ECC_DAA } from "./careless-modules.js";
import { castParty } from "./party.js";

export interface ForgeryPlan {
  seed: string;
  /** What stands in for the credential R, S, T, W. */
  credential: "random" | "identity";
  message: string;
}

export interface ForgeryTrial {
  signature: Accepted;
  real: Outcome;
  careless: Outcome;
}

export async function forgeAttestation({ seed, credential, message }: ForgeryPlan): Promise<ForgeryTrial> {
  const target = resolveTarget("ecc-daa/bn-p256");
  const files = CARELESS_ECC_DAA;
  const [issuer, real, careless, forger] = await Promise.all([
    castParty(target, "issuer", seed),
    castParty(target, "verifier", seed),
    castParty(target, "careless-verifier", seed, { files }),
    castParty(target, "forger", seed, { files }),
  ]);
  const publicKey = issuer.bytes("generateKey");
  for (const party of [real, careless, forger]) party.bytes("trust", publicKey);

  const nonce = real.bytes("challenge");
  const claim = [message, DEFAULT_BASENAME].map((text) => new TextEncoder().encode(text));
  const signature = forger.step("sign", nonce, [Number(credential === "identity")], ...claim) as Accepted;
  return {
    signature,
    real: real.step("verifyWithNonce", signature, nonce, ...claim),
    careless: careless.step("verifyWithNonce", signature, nonce, ...claim),
  };
}
