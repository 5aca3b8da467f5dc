// Keys to keep, and signatures on messages of any length.
import { chunksOf, viewBytes, viewBytesOrText, type Bytes, type BytesOrText } from "../../common/bytes.js";
import { AttestlabError, hasCode } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import { SCHEMES } from "../../schemes/catalog/list.js";
import { KEY_OPTIONS, withSettingsToKeep, type KeySettings } from "../../schemes/catalog/settings.js";
import { describeTarget, resolveTargetToKeep, type Target } from "../../schemes/catalog/targets.js";
import { warningFor } from "../../wasm/bindings/binding.js";
import { MAX_INPUT_BYTES, type Core } from "../../wasm/bindings/core.js";
import { LocalRole } from "../../wasm/bindings/local-role.js";
import type { Accepted } from "../../wasm/bindings/outcome.js";
import { setupOf } from "../../workers/cast.js";
import { armour, DamagedError, unarmour, type Armoured, type Kind } from "./armour.js";

/** The callback is told of a weak or forgeable target. The default is `console.warn`. */
const WARNING_OPTIONS = { onWarning: opt.callback<(message: string) => void>() };
const KEYGEN_OPTIONS = { ...WARNING_OPTIONS, ...KEY_OPTIONS };
const SIGNING_OPTIONS = {
  ...WARNING_OPTIONS,
  signal: opt.signal,
  /** The callback is told how many bytes of the message have gone by. */
  onProgress: opt.callback<(bytes: number) => void>(),
};

export type KeygenOptions = opt.OptionsOf<typeof KEYGEN_OPTIONS>;
export type SigningOptions = opt.OptionsOf<typeof SIGNING_OPTIONS>;

/** The keys are the text of key files. */
export interface KeyPair {
  target: string;
  secretKey: string;
  publicKey: string;
}

export type Verdict = { target: string } & (
  { accepted: true } | { accepted: false; failedCheck: string; explanation: string }
);

/** The memory of a signature scheme's module may grow this far. */
const MOST_MEMORY_BYTES = 16 * 1024 * 1024;

/**
 * A signature is written into a buffer that grows by half each time. All its sizes together take at most 4.5 times the
 * signature's length, if no freed one is used again, and the heap's peak has counted at least 5/3 of that length.
 */
const UNCOUNTED_LENGTHS = 3;

function signatureTarget(name: string, settings: KeySettings): Target {
  const target = resolveTargetToKeep(name);
  if (target.scheme.family === "signature") return withSettingsToKeep(target, settings);
  const signers = SCHEMES.filter(({ family }) => family === "signature").map(({ binding }) => binding.scheme);
  throw new AttestlabError("BAD_ARGUMENT", `${target.name} does not sign files. These do: ${signers.join(", ")}.`);
}

function read(input: BytesOrText, kind: Kind): Armoured {
  try {
    return unarmour(input, kind);
  } catch (error) {
    if (error instanceof AttestlabError && error.code !== "BAD_ARGUMENT")
      error.message = `Cannot read the ${kind}: ${error.message}.`;
    throw error;
  }
}

type Signer = LocalRole<Core>;

async function withRole<T>(
  target: Target,
  job: "keygen" | "sign" | "verify",
  { onWarning = console.warn }: opt.OptionsOf<typeof WARNING_OPTIONS>,
  work: (signer: Signer) => T | Promise<T>,
): Promise<T> {
  const { binding } = target.scheme;
  const warning = warningFor(binding, target.choice, job === "keygen");
  if (warning) onWarning(warning);
  const role = job === "verify" ? "reader" : "card";
  const signer = await LocalRole.start(binding.files(target.choice), setupOf(target, role));
  try {
    return await work(signer);
  } finally {
    signer.stop();
  }
}

/** A Node stream is an async iterable. Its pieces must be bytes, since text has already lost the file's encoding. */
export type MessageSource = BytesOrText | Blob | ReadableStream<Uint8Array> | AsyncIterable<Bytes>;

/** Safari's streams are not iterable. */
async function* piecesOfStream(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

function piecesOf(source: MessageSource): AsyncIterable<Bytes> | Bytes[] {
  if (typeof source === "object" && source !== null) {
    if ("getReader" in source) return piecesOfStream(source);
    if ("stream" in source) return piecesOfStream(source.stream());
    if (Symbol.asyncIterator in source) return source;
  }
  return [viewBytesOrText(source, "The message")];
}

/** Goes through the message once, in pieces that the core can take. */
async function* messageChunks(source: MessageSource): AsyncGenerator<Uint8Array> {
  for await (const piece of piecesOf(source)) yield* chunksOf(viewBytes(piece, "Each piece of the message"));
}

async function absorb({ step }: Signer, message: MessageSource, { signal, onProgress }: SigningOptions): Promise<void> {
  const stopIfAborted = (): void => {
    if (signal?.aborted)
      throw new AttestlabError("CANCELLED", "Reading the message was cancelled.", { cause: signal.reason });
  };
  let done = 0;
  for await (const chunk of messageChunks(message)) {
    stopIfAborted();
    step("absorb", chunk);
    done += chunk.length;
    onProgress?.(done);
  }
  stopIfAborted();
}

/** Signs once, and says whether that left room for any other signature. Verifying takes less memory. */
function hasRoomToSign({ engine, step }: Signer): boolean {
  const probes = engine.attachProbes();
  const before = probes.peaks();
  try {
    step("startSign");
    const { bytes } = step("finishSign") as Accepted;
    const heapBytes = probes.peaks().heapBytes - before.heapBytes;
    return before.memoryBytes + heapBytes + UNCOUNTED_LENGTHS * bytes.length <= MOST_MEMORY_BYTES;
  } catch (error) {
    if (hasCode(error, "NO_MEMORY")) return false;
    throw error;
  }
}

/** Makes a key pair from the system's randomness. A scheme's name alone means its strongest set. */
export async function keygen(name: string, options: KeygenOptions = {}): Promise<KeyPair> {
  opt.check(KEYGEN_OPTIONS, options);
  const target = signatureTarget(name, options);
  const names = { target: target.name, rounds: describeTarget(target).facts.rounds ?? 1 };
  return withRole(target, "keygen", options, (card) => {
    const publicKey = armour({ kind: "public key", ...names, bytes: card.bytes("generateKey") });
    const secretKey = armour({ kind: "secret key", ...names, bytes: card.save() });
    if (hasRoomToSign(card)) return { target: target.name, publicKey, secretKey };
    throw new AttestlabError(
      "LIMIT",
      `A key of ${target.name} with ${names.rounds} rounds could run out of its 16 MiB of memory when it signs. ` +
        "Take fewer rounds or a shorter code.",
    );
  });
}

function startSigning(card: Signer, secretKey: Uint8Array): void {
  try {
    card.load(secretKey);
    card.step("startSign");
  } catch (error) {
    // The state of a card that has made no key yet loads too.
    if (!hasCode(error, "OUT_OF_ORDER")) throw error;
    throw new AttestlabError("BAD_FILE", "Cannot read the secret key: it holds no key.", { cause: error });
  } finally {
    secretKey.fill(0);
  }
}

/** Returns the text of a signature file. `secretKey` is the text of a key file, or its bytes. */
export async function sign(
  message: MessageSource,
  secretKey: BytesOrText,
  options: SigningOptions = {},
): Promise<string> {
  opt.check(SIGNING_OPTIONS, options);
  const key = read(secretKey, "secret key");
  return withRole(signatureTarget(key.target, { rounds: key.rounds }), "sign", options, async (card) => {
    startSigning(card, key.bytes);
    await absorb(card, message, options);
    return armour({ ...key, kind: "signature", bytes: card.bytes("finishSign") });
  });
}

function readSignature(input: BytesOrText): Armoured | DamagedError {
  try {
    return read(input, "signature");
  } catch (error) {
    if (error instanceof DamagedError) return error;
    throw error;
  }
}

/** A damaged signature is a rejection. A key that cannot be read, or a file of another kind or a newer format, is an error. */
export async function verify(
  message: MessageSource,
  publicKey: BytesOrText,
  signature: BytesOrText,
  options: SigningOptions = {},
): Promise<Verdict> {
  opt.check(SIGNING_OPTIONS, options);
  const key = read(publicKey, "public key");
  // The key alone fixes the scheme and the rounds, so a forger cannot choose weaker ones.
  const target = signatureTarget(key.target, { rounds: key.rounds });
  const rejection = (failedCheck: string, explanation: string): Verdict => ({
    target: target.name,
    accepted: false,
    failedCheck,
    explanation,
  });

  const signed = readSignature(signature);
  if (signed instanceof DamagedError) return rejection("signature-file", signed.message);
  if (signed.target !== key.target || signed.rounds !== key.rounds) {
    return rejection(
      "same-target",
      `The signature is for ${signed.target} with ${signed.rounds} rounds, and the key for ${key.target} with ${key.rounds}.`,
    );
  }
  if (signed.bytes.length > MAX_INPUT_BYTES - 1024)
    return rejection("length", "The signature is longer than any can be.");

  return withRole(target, "verify", options, async (reader) => {
    if (!reader.step("trust", key.bytes).accepted)
      throw new AttestlabError("BAD_FILE", `Cannot read the public key: it is no key of ${target.name}.`);
    let outcome = reader.step("startVerify", signed.bytes);
    if (outcome.accepted) {
      await absorb(reader, message, options);
      outcome = reader.step("finishVerify");
      if (!outcome.accepted)
        return rejection(outcome.failedCheck, "The message was changed, or another key signed it.");
    }
    return outcome.accepted
      ? { target: target.name, accepted: true }
      : rejection(outcome.failedCheck, "The signature is malformed.");
  });
}
