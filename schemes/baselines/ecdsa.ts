import { rate } from "../shared/strength.js";
import { challengeAndResponse } from "./challenge-response.js";

/** The seed has 16 bytes more than a scalar, so that the key has no bias. The public key is compressed. */
const LENGTHS = { seed: 48, publicKey: 33, signature: 64 };

export default challengeAndResponse({
  name: "ecdsa",
  title: "ECDSA",
  summary: "Today's classical baseline: a card signs the reader's nonce with ECDSA on P-256. Not post-quantum.",
  implementation: "JavaScript, @noble/curves",
  sets: { p256: {} },
  traits: { assumption: "discrete logarithm", postQuantum: false, zeroKnowledge: "no" },
  facts: { publicKeyBytes: LENGTHS.publicKey },
  strength: rate({
    claimedBits: null,
    estimatedBits: 128,
    method: "Pollard's rho takes about 2^128 additions in a group of order near 2^256. A quantum computer breaks it.",
  }),
  async loadLibrary() {
    const { p256 } = await import("@noble/curves/nist.js");
    return {
      lengths: LENGTHS,
      keygen: (seed) => p256.keygen(seed),
      sign: (message, secretKey, extraEntropy) => p256.sign(message, secretKey, { extraEntropy }),
      verify: (signature, message, publicKey) => p256.verify(signature, message, publicKey),
    };
  },
});
