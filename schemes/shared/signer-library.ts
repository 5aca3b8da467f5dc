// What `load` gives for a signature that exists elsewhere: plain functions on that scheme's own bytes.
import { chunksOf, viewBytes, viewBytesOrText, type Bytes, type BytesOrText } from "../../common/bytes.js";
import { hasCode, refuseArgument } from "../../common/errors.js";
import { checkOptionNames } from "../../common/spelling.js";
import { encodeParams, type Binding } from "../../wasm/bindings/binding.js";
import type { LocalRole } from "../../wasm/bindings/local-role.js";
import { startForOneCall, startLibrary, type KeyPair, type SignerLoadOptions, type Verdict } from "./library.js";

export type { KeyPair, SignerLoadOptions, Verdict };

/** Each scheme takes some of these. */
export interface SignerOptions {
  /** It keeps one application's signatures from being valid in another. It has at most 255 bytes. */
  context?: BytesOrText | undefined;
  /** Signs with no fresh randomness, so that one key and message give one signature. */
  deterministic?: boolean | undefined;
  /** The message is FIPS 204's μ, the 64-byte hash of the public key, the context and the real message. */
  externalMu?: boolean | undefined;
}

/** No call leaves a key or any other state behind. */
export interface Signer<Option extends keyof SignerOptions = never> {
  /** Its full name, such as `scheme/set`. */
  target: string;
  generateKey(): KeyPair;
  /** Computes the public key of a secret one. */
  keyPairOf(secretKey: Bytes): KeyPair;
  sign(secretKey: Bytes, message: BytesOrText, options?: Pick<SignerOptions, Option>): Uint8Array;
  /** A malformed key or signature is a rejection, and no error. */
  verify(
    publicKey: Bytes,
    message: BytesOrText,
    signature: Bytes,
    options?: Pick<SignerOptions, Exclude<Option, "deterministic">>,
  ): Verdict;
}

/** No key and no signature is nearly as long, and the core takes no more than a few MiB at once. */
const MOST_ENCODED_BYTES = 1024 * 1024;

function checkSignerOptions(options: SignerOptions, names: readonly string[]): void {
  checkOptionNames(options, names);
  for (const flag of ["deterministic", "externalMu"] as const) {
    if (!["boolean", "undefined"].includes(typeof options[flag])) refuseArgument(`${flag} must be true or false.`);
  }
}

const contextOf = ({ context = "" }: SignerOptions): Uint8Array => viewBytesOrText(context, "The context");

function absorb({ step }: LocalRole, message: Uint8Array): void {
  for (const chunk of chunksOf(message)) step("absorb", chunk);
}

/** `binding` is that of the scheme's signature roles. */
export async function loadSigner<Option extends keyof SignerOptions = never>(
  binding: Binding,
  set: string | undefined,
  loadOptions: SignerLoadOptions,
  optionNames: readonly Option[] = [],
): Promise<Signer<Option>> {
  const { core, choice, target } = await startLibrary(binding, set, loadOptions);

  function withRole<T>(role: string, { deterministic, externalMu }: SignerOptions, work: (own: LocalRole) => T): T {
    const flags = `standard=1 deterministic=${deterministic ? 1 : 0} externalMu=${externalMu ? 1 : 0}`;
    const own = startForOneCall(core, role, `${encodeParams(binding, choice)} ${flags}`);
    try {
      return work(own);
    } finally {
      own.stop();
    }
  }

  function withKey<T>(secretKey: Bytes, options: SignerOptions, work: (card: LocalRole) => T): T {
    const key = viewBytes(secretKey, "The secret key");
    const refuseKey = (): never => refuseArgument(`These ${key.length} bytes are no secret key of ${target}.`);
    if (key.length === 0 || key.length > MOST_ENCODED_BYTES) refuseKey();
    try {
      return withRole("card", options, (card) => {
        card.load(key);
        return work(card);
      });
    } catch (error) {
      if (hasCode(error, "BAD_STATE")) refuseKey();
      throw error;
    }
  }

  return {
    target,
    generateKey: () =>
      withRole("card", {}, (card) => ({ publicKey: card.bytes("generateKey"), secretKey: card.save() })),
    keyPairOf: (secretKey) =>
      withKey(secretKey, {}, (card) => ({ publicKey: card.bytes("publicKey"), secretKey: card.save() })),
    sign(secretKey, message, options: SignerOptions = {}) {
      checkSignerOptions(options, optionNames);
      return withKey(secretKey, options, (card) => {
        card.step("startSign", contextOf(options));
        absorb(card, viewBytesOrText(message, "The message"));
        return card.bytes("finishSign");
      });
    },
    verify(publicKey, message, signature, options: SignerOptions = {}) {
      checkSignerOptions(
        options,
        optionNames.filter((name) => name !== "deterministic"),
      );
      const [key, signed] = [viewBytes(publicKey, "The public key"), viewBytes(signature, "The signature")];
      const [content, context] = [viewBytesOrText(message, "The message"), contextOf(options)];
      if (Math.max(key.length, signed.length) > MOST_ENCODED_BYTES) return { accepted: false, failedCheck: "length" };
      return withRole("reader", options, (reader) => {
        let outcome = reader.step("trust", key);
        if (outcome.accepted) outcome = reader.step("startVerify", signed, context);
        if (!outcome.accepted) return outcome;
        absorb(reader, content);
        outcome = reader.step("finishVerify");
        return outcome.accepted ? { accepted: true } : outcome;
      });
    },
  };
}
