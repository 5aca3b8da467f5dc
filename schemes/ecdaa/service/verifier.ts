// A verifier that remembers nothing between requests. Its challenge is a token, and the nonce is that token's hash.
import { createHash } from "node:crypto";
import { toHex, viewBytes, viewBytesOrText, type Bytes, type BytesOrText } from "../../../common/bytes.js";
import { refuseArgument, refuseValue } from "../../../common/errors.js";
import * as opt from "../../../common/options.js";
import type { Shown } from "../../shared/batch.js";
import { readPcrValues, resettableWarning, type PcrValues } from "../../shared/tpm2/pcrs.js";
import { Engine } from "../engine.js";
import type { EntryList, Reported } from "../library-types.js";
import { libraryOn } from "../library.js";
import * as messages from "./messages.js";
import type { Refusal } from "./interface.js";
import { refusal } from "./messages.js";
import { EXPIRED, TOKEN_OPTIONS, Tokens } from "./tokens.js";

export interface NonceStore {
  /**
   * Records the nonce, and returns whether it was new. This must be one atomic operation. The record may be deleted
   * once `expiresAt`, in milliseconds since 1970, has passed on every server's clock.
   */
  spend(nonce: string, expiresAt: number): boolean | Promise<boolean>;
}

const VERIFIER_OPTIONS = {
  ...messages.SET_OPTIONS,
  ...TOKEN_OPTIONS,
  issuerKey: opt.unchecked<Bytes>(),
  nonces: opt.unchecked<NonceStore>(),
  /** A quote must be of exactly these registers, with these values. */
  pcrs: opt.unchecked<PcrValues>(),
  /** Under it each device has one pseudonym. Without one there is none, though a TPM's clock may still link two answers. */
  basename: opt.unchecked<BytesOrText | null>(),
  /** Leaked secret keys. Under a basename they are prepared once, and then cost a look-up. */
  revokedKeys: opt.unchecked<EntryList>(),
  /** This is asked about each pseudonym that has proved itself, in hex. It needs a basename. */
  isRevoked: opt.callback<(pseudonym: string) => boolean | Promise<boolean>>(),
};

type Given = opt.OptionsOf<typeof VERIFIER_OPTIONS>;
export type VerifierOptions = Given & Required<Pick<Given, "issuerKey" | "sealingKey" | "nonces">>;

/** The device must have given the same message, such as the hash of a session's key. The default is none. */
export interface AnswerOptions {
  message?: BytesOrText | undefined;
}

/** The pseudonym is in hex, or null without a basename. */
export interface Attested {
  accepted: true;
  pseudonym: string | null;
}

export interface VerifierService {
  /** Gives a challenge, which any server with the same options takes one answer to. */
  challenge(): Uint8Array;
  verifyQuote(answer: Bytes, options?: AnswerOptions): Promise<Attested | Refusal>;
  /** On acceptance, the key of `publicArea` is in a member's TPM and cannot leave it. That says nothing of a boot state. */
  verifyCertification(
    answer: Bytes,
    options?: AnswerOptions,
  ): Promise<(Attested & { publicArea: Uint8Array }) | Refusal>;
}

/** A store that answers with anything else has misunderstood, and must not be taken to have said yes or no. */
function flagFrom(name: string, answer: unknown): boolean {
  return typeof answer === "boolean" ? answer : refuseValue(`What ${name} returns`, "true or false", answer);
}

export async function createVerifier(options: VerifierOptions): Promise<VerifierService> {
  opt.check(VERIFIER_OPTIONS, options);
  messages.requireOptions(options, "issuerKey", "sealingKey", "nonces");
  const { nonces, isRevoked, revokedKeys, lifetimeSeconds = 60 } = options;
  if (typeof nonces?.spend !== "function") refuseArgument("nonces must be an object with the method spend.");
  const pcrs = options.pcrs === undefined ? undefined : readPcrValues(options.pcrs);
  const basename = messages.readBasename(options.basename);
  if (isRevoked && !basename) refuseArgument("isRevoked needs a basename, since without one there is no pseudonym.");

  const engine = await Engine.start(options.set, {});
  const ecdaa = libraryOn(engine);
  const issuerKey = viewBytes(options.issuerKey, "issuerKey").slice();
  const trusting = engine.verifierFor({ issuerKey, revokedKeys });
  if ("failedCheck" in trusting) {
    refuseArgument(`issuerKey is no key of ${ecdaa.target}: it failed the check "${trusting.failedCheck}".`);
  }
  const leaked = basename && engine.revokedInReports(trusting, revokedKeys, basename);
  const purpose = `attestlab nonce ${toHex(messages.sha256(issuerKey))} ${toHex(basename ?? new Uint8Array())}`;
  const tokens = new Tokens(options.sealingKey, purpose, lifetimeSeconds);
  messages.warnOfSet(engine.set, options.onWarning);
  const warning = pcrs && resettableWarning(pcrs);
  if (warning) (options.onWarning ?? console.warn)(warning);

  const isLeaked = (pseudonym: Uint8Array): boolean =>
    leaked?.has(createHash("sha3-256").update(messages.compressedPointOf(engine.set, pseudonym)).digest("hex")) ??
    false;

  /** Only an answer that has proved itself reaches the store, so strangers can neither fill it nor spend others' nonces. */
  async function judge(
    token: Buffer,
    given: AnswerOptions,
    check: (reported: Reported) => Shown,
  ): Promise<Attested | Refusal> {
    opt.check({ message: opt.unchecked() }, given);
    const opened = tokens.open(token);
    if (!opened.accepted) return refusal(opened.failedCheck);
    const nonce = messages.sha256(token);
    const message = viewBytesOrText(given.message ?? "", "message");
    const shown = check({ issuerKey, basename, nonce, message, revokedKeys: leaked ? undefined : revokedKeys });
    if (!shown.accepted) return refusal(shown.failedCheck);
    if (shown.pseudonym && isLeaked(shown.pseudonym)) return refusal("rogue");
    const pseudonym = shown.pseudonym && toHex(shown.pseudonym);
    if (pseudonym && isRevoked && flagFrom("isRevoked", await isRevoked(pseudonym)))
      return refusal("revoked-pseudonym");
    if (!flagFrom("nonces.spend", await nonces.spend(toHex(nonce), opened.expiresAt))) return refusal("nonce-spent");
    // By now the store may have deleted the record of an earlier answer.
    return Date.now() < opened.expiresAt ? { accepted: true, pseudonym } : refusal(EXPIRED.failedCheck);
  }

  return {
    challenge: () => new Uint8Array(tokens.seal()),

    async verifyQuote(answer, given = {}) {
      if (!pcrs) refuseArgument("To verify quotes, give createVerifier the option pcrs.");
      const { strings: [token] = [], rest: quote } = messages.splitMessage(answer, 1) ?? {};
      if (!token || !quote) return refusal("length");
      return judge(token, given, (reported) => ecdaa.verifyQuote({ ...reported, quote, pcrs }));
    },

    async verifyCertification(answer, given = {}) {
      const { strings: [token, publicArea] = [], rest: certification } = messages.splitMessage(answer, 2) ?? {};
      if (!token || !publicArea || !certification) return refusal("length");
      const verdict = await judge(token, given, (reported) =>
        ecdaa.verifyCertification({ ...reported, certification, publicArea }),
      );
      return verdict.accepted ? { ...verdict, publicArea: new Uint8Array(publicArea) } : verdict;
    },
  };
}
