// An ECC-DAA signature from someone who never joined, shown to the real verifier and to one that admits the identity.
import { resolveTarget } from "../schemes/catalog/targets.js";
import { DEFAULT_BASENAME } from "../schemes/shared/local-inputs.js";
import type { Accepted, Outcome } from "../wasm/bindings/outcome.js";
import { CARELESS_ECC_DAA } from "./careless-modules.js";
import { startRole } from "./roles.js";

export interface ForgeryPlan {
  seed: string;
  /** The forger puts random points or the identity in place of the credential R, S, T, W. */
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
    startRole(target, "issuer", seed),
    startRole(target, "verifier", seed),
    startRole(target, "careless-verifier", seed, { files }),
    startRole(target, "forger", seed, { files }),
  ]);
  const publicKey = issuer.bytes("generateKey");
  for (const role of [real, careless, forger]) role.bytes("trust", publicKey);

  const nonce = real.bytes("challenge");
  const claim = [message, DEFAULT_BASENAME].map((text) => new TextEncoder().encode(text));
  const signature = forger.step("sign", nonce, [Number(credential === "identity")], ...claim) as Accepted;
  return {
    signature,
    real: real.step("verifyWithNonce", signature, nonce, ...claim),
    careless: careless.step("verifyWithNonce", signature, nonce, ...claim),
  };
}
