import { rate } from "../shared/strength.js";
import { challengeAndResponse } from "./challenge-response.js";

const LENGTHS = { seed: 32, publicKey: 1312, signature: 2420 };

export default challengeAndResponse({
  name: "ml-dsa",
  title: "ML-DSA",
  summary: "Today's post-quantum baseline: a card signs the reader's nonce with ML-DSA-44 (FIPS 204).",
  implementation: "JavaScript, @noble/post-quantum",
  sets: { "44": {} },
  traits: { assumption: "module-LWE, module-SIS", postQuantum: true, zeroKnowledge: "no" },
  facts: { publicKeyBytes: LENGTHS.publicKey },
  strength: rate({
    claimedBits: null,
    estimatedBits: 128,
    method:
      "NIST's category 2: at least as hard as a collision of SHA-256. On the core-SVP scale of the other lattice " +
      "sets, which omits overheads, its authors give 123 bits (recalled, not checked against their paper).",
  }),
  async loadLibrary() {
    const { ml_dsa44 } = await import("@noble/post-quantum/ml-dsa.js");
    return {
      lengths: LENGTHS,
      keygen: (seed) => ml_dsa44.keygen(seed),
      sign: (message, secretKey, extraEntropy) => ml_dsa44.sign(message, secretKey, { extraEntropy }),
      verify: (signature, message, publicKey) => ml_dsa44.verify(signature, message, publicKey),
    };
  },
});
