// Turns the named inputs of `load` into the steps of wasm/src/schemes/bbs/library.c.
import { bigEndian32, joinAll, viewBytes, type Bytes, type BytesOrText } from "../../common/bytes.js";
import { AttestlabError, refuseArgument, refuseValue } from "../../common/errors.js";
import type { Accepted, Outcome } from "../../wasm/bindings/outcome.js";
import { MOST_MESSAGE_BYTES, viewMessage, viewSigned } from "../shared/library.js";
import type * as Given from "./library-types.js";

export const INTERFACES = { core: 0, blind: 1, pseudonyms: 2 };
export const SCALAR_BYTES = 32;
export const SIGNATURE_BYTES = 80;
const KEY_BYTES = 96;

const MOST_MESSAGES = 2048;
/** A longer proof or commitment is cut to this. It then ends on a whole scalar, and is refused for having too many. */
const MOST_ENCODED_BYTES = 128 * 1024 + 16;
const NO_INDEX = 2 ** 32 - 1;
const NOTHING = new Uint8Array();
const TOO_MANY: Outcome = { accepted: false, failedCheck: "message-count" };

export type Step = (name: string, ...inputs: Uint8Array[]) => Outcome;

/** Each operation takes some of these. */
export type Inputs = Partial<
  Given.Signing & Given.HoldingBlind & Given.PresentedBlind & Given.InContext & Given.Counting
> & {
  commitment?: Bytes | undefined;
  pseudonym?: Bytes;
  entropy?: Bytes;
  proverNyms?: readonly Bytes[];
  nymSecrets?: readonly Bytes[];
};

const REMEDIES: Record<string, string> = {
  "key-pair": "The secret key must be one of this curve, and the public key its own.",
  indexes: "The disclosed indexes must ascend, and each must name a message.",
  "message-count": "There may be at most 2,048 messages and pseudonym secrets.",
};

/** Where the caller's own inputs are refused, that is an error. */
export function orThrow(outcome: Outcome): Accepted {
  if (outcome.accepted) return outcome;
  const { failedCheck } = outcome;
  const reason = `An input failed the check "${failedCheck}". ${REMEDIES[failedCheck] ?? "A key, a signature or a secret does not decode."}`;
  throw new AttestlabError(failedCheck === "message-count" ? "LIMIT" : "BAD_ARGUMENT", reason);
}

/** One entry past the limit is enough for the core to refuse the list. */
function listOf<Item>(given: readonly Item[] | undefined, name: string): Item[] {
  if (given !== undefined && !Array.isArray(given)) refuseValue(name, "an array", given);
  return Array.from<Item>(given?.slice(0, MOST_MESSAGES + 1) ?? []);
}

const encoded = (bytes: Bytes | undefined, name: string): Uint8Array =>
  viewBytes(bytes as Bytes, name).subarray(0, MOST_ENCODED_BYTES);

const withLengths = (entries: Uint8Array[]): Uint8Array =>
  joinAll(entries.flatMap((entry) => [bigEndian32(entry.length), entry]));

/** Gives the signer's messages and then the prover's as one list, and how many each has. */
function messagesOf(inputs: Inputs, ...names: (keyof Inputs)[]): { list: Uint8Array; counts: number[] } {
  const lists = names.map((name) =>
    listOf(inputs[name] as BytesOrText[], name).map((message) => viewMessage(message, `An entry of ${name}`)),
  );
  const total = lists.flat().reduce((sum, { length }) => sum + length, 0);
  if (total > MOST_MESSAGE_BYTES) {
    throw new AttestlabError("LIMIT", `The messages have ${total} bytes together, and the limit is 1 MiB.`);
  }
  return { list: withLengths(lists.flat()), counts: lists.map(({ length }) => length) };
}

/** A value that is not a 32-bit index becomes NO_INDEX, which the core refuses. */
const indexesOf = (inputs: Inputs): Uint8Array[] =>
  (["disclosedIndexes", "disclosedCommittedIndexes"] as const).map((name) =>
    joinAll(
      listOf(inputs[name], name).map((index) =>
        bigEndian32(Number.isInteger(index) && index >>> 0 === index ? index : NO_INDEX),
      ),
    ),
  );

function sized(given: Bytes | undefined, name: string, length = SCALAR_BYTES): Uint8Array {
  const bytes = viewBytes(given as Bytes, name);
  return bytes.length === length
    ? bytes
    : refuseArgument(`${name} must have ${length} bytes, but has ${bytes.length}.`);
}

function countOf(value: unknown, name: string, least: number): number {
  const fits = Number.isInteger(value) && (value as number) >= least && (value as number) <= MOST_MESSAGES;
  return fits ? (value as number) : refuseValue(name, `a whole number from ${least} to 2,048`, value);
}

const headerOf = ({ header = "" }: Inputs): Uint8Array => viewMessage(header, "header");

/** The operations of one of the three interfaces. */
export class Engine {
  readonly #step: Step;
  readonly #api: number;

  constructor(step: Step, api: number) {
    this.#step = step;
    this.#api = api;
  }

  commit(inputs: Inputs): Outcome {
    const { list, counts } = messagesOf(inputs, "messages", "committedMessages");
    return this.#step("commit", this.#shape(counts, this.#nymCount(inputs)), list);
  }

  sign(inputs: Inputs): Outcome {
    const { list, counts } = messagesOf(inputs, "messages");
    if (counts.some((count) => count > MOST_MESSAGES)) orThrow(TOO_MANY);
    const keys = [sized(inputs.secretKey, "secretKey"), sized(inputs.publicKey, "publicKey", KEY_BYTES)];
    const commitment = encoded(inputs.commitment ?? (this.#hasPseudonyms ? undefined : NOTHING), "commitment");
    return this.#step("sign", this.#shape(counts, this.#nymCount(inputs)), ...keys, headerOf(inputs), list, commitment);
  }

  verify(inputs: Inputs): Outcome {
    const entropy = this.#hasPseudonyms ? [encoded(inputs.entropy, "entropy")] : [];
    const { held, list, scalars } = this.#holding(inputs, "proverNyms");
    return this.#step("verify", ...held, headerOf(inputs), list, joinAll([...scalars, ...entropy]));
  }

  prove(inputs: Inputs): Outcome {
    sized(inputs.publicKey, "publicKey", KEY_BYTES);
    sized(inputs.signature, "signature", SIGNATURE_BYTES);
    const { held, list, scalars } = this.#holding(inputs, "nymSecrets");
    return this.#step("prove", ...held, this.#texts(inputs), list, joinAll(scalars), ...indexesOf(inputs));
  }

  verifyProof(inputs: Inputs): Outcome {
    const { list, counts } = messagesOf(inputs, "disclosedMessages", "disclosedCommittedMessages");
    const indexes = indexesOf(inputs);
    const signerCount = this.#api === INTERFACES.core ? 0 : countOf(inputs.signerMessageCount, "signerMessageCount", 0);
    const shape = this.#shape([signerCount], this.#nymCount(inputs));
    const shown = [encoded(inputs.publicKey, "publicKey"), encoded(inputs.proof, "proof"), this.#texts(inputs), list];
    const pseudonym = this.#hasPseudonyms ? encoded(inputs.pseudonym, "pseudonym") : NOTHING;
    if (counts.some((count, at) => 4 * count !== indexes[at]?.length))
      return { accepted: false, failedCheck: "indexes" };
    return this.#step("verifyProof", shape, ...shown, pseudonym, ...indexes);
  }

  get #hasPseudonyms(): boolean {
    return this.#api === INTERFACES.pseudonyms;
  }

  #nymCount({ nymCount = 1 }: Inputs): number {
    return this.#hasPseudonyms ? countOf(nymCount, "nymCount", 1) : 0;
  }

  #shape([signerCount = 0, proverCount = 0]: number[], secretCount: number): Uint8Array {
    return joinAll([Uint8Array.of(this.#api), ...[signerCount, proverCount, secretCount].map(bigEndian32)]);
  }

  #texts({ presentationHeader = "", ...inputs }: Inputs): Uint8Array {
    const context = this.#hasPseudonyms ? viewMessage(inputs.context as BytesOrText, "context") : NOTHING;
    const texts = [headerOf(inputs), viewSigned(presentationHeader, "presentationHeader"), context];
    const total = texts.reduce((sum, { length }) => sum + length, 0);
    if (total <= 2 * MOST_MESSAGE_BYTES) return withLengths(texts);
    throw new AttestlabError("LIMIT", `The headers and the context have ${total} bytes, and the limit is 2 MiB.`);
  }

  #holding(
    inputs: Inputs,
    secretsName: "proverNyms" | "nymSecrets",
  ): { held: Uint8Array[]; list: Uint8Array; scalars: Uint8Array[] } {
    const { list, counts } = messagesOf(inputs, "messages", "committedMessages");
    const secrets = listOf(inputs[secretsName], secretsName).map((each) => sized(each, `An entry of ${secretsName}`));
    if (this.#hasPseudonyms && secrets.length === 0) refuseArgument(`${secretsName} must have at least one secret.`);
    const blind = sized(
      inputs.proverBlind ?? (this.#hasPseudonyms ? undefined : new Uint8Array(SCALAR_BYTES)),
      "proverBlind",
    );
    const signed = [encoded(inputs.publicKey, "publicKey"), encoded(inputs.signature, "signature")];
    const scalars = this.#api === INTERFACES.core ? [] : [blind, ...secrets];
    return { held: [this.#shape(counts, secrets.length), ...signed], list, scalars };
  }
}
