// attestlab/dousti-jalili
import type { Outcome, Received } from "../../wasm/bindings/outcome.js";
import { RetryingCard, RetryingReader } from "../shared/card-roles.js";
import { bindSets } from "../shared/sets.js";
import { CORE_SVP } from "../shared/strength.js";

export * from "../shared/exports.js";

export type DoustiJaliliSet = "paper" | "exact" | "modern-1024";

const files = {
  simd: new URL("../../wasm/prebuilt/dousti-jalili.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/dousti-jalili.scalar.wasm", import.meta.url),
};

const binding = bindSets<DoustiJaliliSet>("dousti-jalili", [
  {
    name: "paper",
    files,
    params: { label: "dj-paper" },
    claimedBits: 128,
    estimatedBits: 65,
    hasPracticalAttack: true,
    weakness: "It gives its key to a dishonest reader, who reads it from the card's aborts in about 2,000 attempts.",
    method:
      `Decrypting one challenge takes β = 223, or 2^65. ${CORE_SVP} A dishonest reader needs none of that: ` +
      "it picks errors at the edge of a decryption failure, and each abort measures the key.",
  },
  {
    name: "exact",
    files,
    params: { label: "dj-exact" },
    estimatedBits: 105,
    isOwnSet: true,
    weakness: "Below 128 bits: lattice reduction decrypts a challenge at a cost of about 2^105.",
    method:
      "This set is not in the paper. Its bounds rule out decryption failures, so aborts do not depend on the key. " +
      `Decrypting one challenge takes β = 361, or 2^105. ${CORE_SVP}`,
  },
  {
    name: "modern-1024",
    files,
    params: { label: "dj-1024" },
    estimatedBits: 147,
    isOwnSet: true,
    method:
      "This set is not in the paper, and like exact it cannot decrypt wrongly. By the estimator of Kyber's and " +
      "Dilithium's authors, decrypting one challenge takes β = 769, or 2^224. A collision of the commitment takes 2^147 " +
      `to 2^194, depending on how its bound is rounded, and the lower counts. ${CORE_SVP}`,
  },
]);

/** Proves that it can decrypt. Its `respond` takes the reader's disclosure. */
export class Card extends RetryingCard {
  static readonly binding = binding;

  /** Decrypts the challenge, and masks the result with the committed value. */
  answer(challenge: Received): Outcome {
    return this.call("answer", challenge);
  }
}

export class Reader extends RetryingReader {
  static readonly binding = binding;

  /** Takes the card's answer, and shows how the challenge was encrypted. */
  disclose(answer: Received): Outcome {
    return this.call("disclose", answer);
  }
}
