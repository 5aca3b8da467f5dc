import { schemeOf } from "../catalog/plugins/adapt.js";
import type { Scheme } from "../shared/definition.js";
import { rate } from "../shared/strength.js";
import { challengeAndResponse } from "./challenge-response.js";

const mlDsa = challengeAndResponse({
  name: "ml-dsa",
  title: "ML-DSA",
  summary: "Today's post-quantum baseline: a card signs the reader's nonce with ML-DSA-44 (FIPS 204).",
  implementation: "JavaScript, @noble/post-quantum",
  sets: { "44": {} },
  traits: { assumption: "module-LWE, module-SIS", postQuantum: true, zeroKnowledge: "no" },
  lengths: { seed: 32, publicKey: 1312, signature: 2420 },
  strength: rate({
    claimedBits: null,
    estimatedBits: 128,
    method:
      "NIST's category 2: at least as hard as a collision of SHA-256. On the core-SVP scale of the other lattice " +
      "sets, which omits overheads, its authors give 123 bits (recalled, not checked against their paper).",
  }),
  loadLibrary: async () => (await import("@noble/post-quantum/ml-dsa.js")).ml_dsa44,
});

const ecdsa = challengeAndResponse({
  name: "ecdsa",
  title: "ECDSA",
  summary: "Today's classical baseline: a card signs the reader's nonce with ECDSA on P-256. Not post-quantum.",
  implementation: "JavaScript, @noble/curves",
  sets: { p256: {} },
  traits: { assumption: "discrete logarithm", postQuantum: false, zeroKnowledge: "no" },
  // The seed has 16 bytes more than a scalar, so that the key has no bias. The public key is compressed.
  lengths: { seed: 48, publicKey: 33, signature: 64 },
  strength: rate({
    claimedBits: null,
    estimatedBits: 128,
    method: "Pollard's rho takes about 2^128 additions in a group of order near 2^256. A quantum computer breaks it.",
  }),
  loadLibrary: async () => (await import("@noble/curves/nist.js")).p256,
});

export const BASELINES: readonly Scheme[] = [schemeOf(mlDsa), schemeOf(ecdsa)];
