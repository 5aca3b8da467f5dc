// attestlab/dousti-jalili
import type { Binding } from "../binding.js";
import type { Outcome } from "../outcome.js";
import { RetryingCard, RetryingReader } from "../retrying.js";
import { viewReceived, type Received } from "../role.js";

export * from "../common-exports.js";

export type DoustiJaliliSet = "paper" | "exact";

const WARNINGS = {
  paper: "It gives its key to a dishonest reader, who reads it from the card's aborts in about 2,000 attempts.",
  exact: "Below 128 bits: lattice reduction decrypts a challenge at a cost of about 2^105.",
};

const binding: Binding<DoustiJaliliSet, never> = {
  scheme: "dousti-jalili",
  sets: ["paper", "exact"],
  optionGroups: [],
  strongest: { set: "exact", options: [] },
  files: () => ({
    simd: new URL("../../prebuilt/dousti-jalili.simd.wasm", import.meta.url),
    scalar: new URL("../../prebuilt/dousti-jalili.scalar.wasm", import.meta.url),
  }),
  params: ({ set }) => ({ label: `dj-${set}` }),
  warning: ({ set }) => WARNINGS[set],
};

/** Proves that it can decrypt. Its `respond` takes the reader's disclosure. */
export class Card extends RetryingCard {
  static readonly binding = binding;

  /** Decrypts the challenge, and masks the result with the committed value. */
  answer(challenge: Received): Outcome {
    return this.call("answer", viewReceived(challenge));
  }
}

export class Reader extends RetryingReader {
  static readonly binding = binding;

  /** Takes the card's answer, and shows how the challenge was encrypted. */
  disclose(answer: Received): Outcome {
    return this.call("disclose", viewReceived(answer));
  }
}
