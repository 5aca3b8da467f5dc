// What `load` of attestlab/bbs gives. The names are the drafts'.
import type { Bytes, BytesOrText } from "../../common/bytes.js";
import type { Rejected } from "../../wasm/bindings/outcome.js";
import type { KeyPair, Verdict } from "../shared/library.js";

/** A list that is left out is empty, and so is a header. */
export interface Signed {
  publicKey: Bytes;
  /** Every proof shows it, so it must not identify the holder. */
  header?: BytesOrText | undefined;
  messages?: readonly BytesOrText[] | undefined;
}

export interface Signing extends Signed {
  secretKey: Bytes;
}

export interface Holding extends Signed {
  signature: Bytes;
}

export interface Disclosing {
  /** It binds a proof to one occasion. Put the verifier's nonce in it, or the proof can be replayed. */
  presentationHeader?: BytesOrText | undefined;
  /** They count from 0, and ascend. */
  disclosedIndexes?: readonly number[] | undefined;
}

export interface Presented extends Omit<Signed, "messages">, Disclosing {
  proof: Bytes;
  /** There is one for each index. */
  disclosedMessages?: readonly BytesOrText[] | undefined;
}

export interface KeyMaterial {
  /** It has at least 32 secret bytes. The default is 32 random ones. */
  keyMaterial?: Bytes | undefined;
  keyInfo?: BytesOrText | undefined;
  keyDst?: BytesOrText | undefined;
}

export interface Committing {
  /** The signer signs these without seeing them. */
  committedMessages?: readonly BytesOrText[] | undefined;
}

export interface Commitment {
  /** It goes to the signer. */
  commitment: Uint8Array;
  /** The prover keeps it secret. */
  proverBlind: Uint8Array;
}

export interface HoldingBlind extends Holding, Committing {
  /** Leave it out if there was no commitment. */
  proverBlind?: Bytes | undefined;
}

export interface DisclosingBlind extends Disclosing {
  disclosedCommittedIndexes?: readonly number[] | undefined;
}

export interface PresentedBlind extends Presented, DisclosingBlind {
  /** The verifier must know how many messages the signer itself gave, or the prover's could pass for the signer's. */
  signerMessageCount: number;
  disclosedCommittedMessages?: readonly BytesOrText[] | undefined;
}

export interface BlindBbs {
  commit(inputs?: Committing): Commitment;
  /** A commitment whose proof fails is a rejection. */
  sign(inputs: Signing & { commitment?: Bytes | undefined }): { accepted: true; signature: Uint8Array } | Rejected;
  verify(inputs: HoldingBlind): Verdict;
  prove(inputs: HoldingBlind & DisclosingBlind): Uint8Array;
  verifyProof(inputs: PresentedBlind): Verdict;
}

export interface Counting {
  /** The prover has so many pseudonym secrets. The default is 1, and all three parties must agree on it. */
  nymCount?: number | undefined;
}

export interface InContext {
  /** A prover has one pseudonym in each context. */
  context: BytesOrText;
}

export interface PseudonymousBbs {
  commit(inputs?: Committing & Counting): Commitment & { proverNyms: Uint8Array[] };
  /** Each signature gives the prover other pseudonyms, so a signer that wants one for each prover signs once. */
  sign(
    inputs: Signing & Counting & { commitment: Bytes },
  ): { accepted: true; signature: Uint8Array; entropy: Uint8Array } | Rejected;
  /** On acceptance it gives the secrets that proofs need. */
  verify(
    inputs: HoldingBlind & { proverBlind: Bytes; proverNyms: readonly Bytes[]; entropy: Bytes },
  ): { accepted: true; nymSecrets: Uint8Array[] } | Rejected;
  prove(inputs: HoldingBlind & DisclosingBlind & InContext & { proverBlind: Bytes; nymSecrets: readonly Bytes[] }): {
    proof: Uint8Array;
    pseudonym: Uint8Array;
  };
  verifyProof(inputs: PresentedBlind & InContext & Counting & { pseudonym: Bytes }): Verdict;
}

/** A check rejects what is malformed. Signing and proving throw instead. No call leaves a key behind. */
export interface Bbs {
  /** Its full name, such as `scheme/set`. */
  target: string;
  generateKey(from?: KeyMaterial): KeyPair;
  sign(inputs: Signing): Uint8Array;
  verify(inputs: Holding): Verdict;
  /** It does not check the signature. Do that once, with `verify`, when it arrives. */
  prove(inputs: Holding & Disclosing): Uint8Array;
  verifyProof(inputs: Presented): Verdict;
  blind: BlindBbs;
  pseudonyms: PseudonymousBbs;
}
