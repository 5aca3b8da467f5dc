// An issuer that remembers nothing between requests. A join in progress travels with the device, as a token.
import { randomBytes } from "node:crypto";
import { readRoots } from "#roots";
import { joinBytes, toHex, viewBytes, type Bytes } from "../../../common/bytes.js";
import { refuseArgument, refuseValue } from "../../../common/errors.js";
import * as opt from "../../../common/options.js";
import { readKind, type Certificates, type EndorsementKeyKind } from "../../shared/tpm2/endorsement.js";
import { TPM_CURVES } from "../../shared/tpm2/flows.js";
import { Engine } from "../engine.js";
import { libraryOn } from "../library.js";
import * as messages from "./messages.js";
import type { Refusal } from "./interface.js";
import { refusal } from "./messages.js";
import { TOKEN_OPTIONS, Tokens } from "./tokens.js";

const [NONCE_BYTES, ID_BYTES] = [32, 32];

export interface MemberStore {
  /**
   * Stores `daaKey` for `endorsementKey`, unless that has a key already, and returns the key that it has now. This must
   * be one atomic operation. Both keys are named in hex.
   */
  bind(endorsementKey: string, daaKey: string): string | Promise<string>;
}

const ISSUER_OPTIONS = {
  ...messages.SET_OPTIONS,
  ...TOKEN_OPTIONS,
  /** It comes from `generateKey` of `load` in attestlab/ecdaa. */
  secretKey: opt.unchecked<Bytes>(),
  /** The roots of the makers that the issuer trusts, and their intermediate certificates. */
  roots: opt.unchecked<Certificates>(),
  members: opt.unchecked<MemberStore>(),
  /** Takes only this kind of endorsement key, by default "rsa". With "any", a TPM that has two can join twice. */
  endorsementKey: opt.unchecked<EndorsementKeyKind>(),
};

type Given = opt.OptionsOf<typeof ISSUER_OPTIONS>;
export type IssuerOptions = Given & Required<Pick<Given, "secretKey" | "sealingKey" | "roots" | "members">>;

export interface IssuerService {
  /** Takes a device's offer, and gives a challenge that only the TPM of that certificate can answer. */
  challenge(offer: Bytes): { accepted: true; challenge: Uint8Array } | Refusal;
  /** Takes the answer. The same two keys may fetch a credential again. */
  issue(answer: Bytes): Promise<{ accepted: true; credential: Uint8Array; endorsementKey: string } | Refusal>;
}

export async function createIssuer(options: IssuerOptions): Promise<IssuerService> {
  opt.check(ISSUER_OPTIONS, options);
  messages.requireOptions(options, "secretKey", "sealingKey", "roots", "members");
  const { members, lifetimeSeconds = 600 } = options;
  if (typeof members?.bind !== "function" || typeof members === "function")
    refuseArgument("members must be an object with the method bind.");
  const kind = readKind(options.endorsementKey ?? "rsa");

  const engine = await Engine.start(options.set, {});
  const [{ set }, ecdaa, roots] = [engine, libraryOn(engine), readRoots(options.roots)];
  const secretKey = viewBytes(options.secretKey, "secretKey").slice();
  engine.withIssuer(secretKey, () => undefined);
  // Another issuer with the same sealing key may trust other roots, so its tokens must not open here.
  const purpose = `attestlab join ${set} ${toHex(messages.sha256(secretKey))}`;
  const tokens = new Tokens(options.sealingKey, purpose, lifetimeSeconds);
  messages.warnOfSet(set, options.onWarning);

  return {
    challenge(offer) {
      const whole = messages.splitMessage(offer, 0);
      if (!whole) return refusal("length");
      const endorsed = roots.check(whole.rest, TPM_CURVES[set], kind);
      if (!endorsed.accepted) return refusal(endorsed.failedCheck);
      const nonce = randomBytes(NONCE_BYTES);
      const token = tokens.seal(nonce, endorsed.id, endorsed.daaKey);
      return { accepted: true, challenge: joinBytes(endorsed.wrap(nonce).bytes, token) };
    },

    async issue(answer) {
      const { strings: [token] = [], rest: request } = messages.splitMessage(answer, 1) ?? {};
      if (!token || !request) return refusal("length");
      const opened = tokens.open(token);
      if (!opened.accepted) return refusal(opened.failedCheck);
      const nonce = opened.content.subarray(0, NONCE_BYTES);
      const endorsementKey = toHex(opened.content.subarray(NONCE_BYTES, NONCE_BYTES + ID_BYTES));
      const daaKey = toHex(opened.content.subarray(NONCE_BYTES + ID_BYTES));

      const issued = ecdaa.issue({ secretKey, request, nonce });
      if (!issued.accepted) return refusal(issued.failedCheck);
      // A host learns the nonce from its TPM, and could then prove a key that is in no TPM.
      if (toHex(messages.compressedPointOf(set, request)) !== daaKey) return refusal("endorsed-key");
      const bound: unknown = await members.bind(endorsementKey, daaKey);
      if (typeof bound !== "string") refuseValue("What members.bind returns", "the key that is stored, as text", bound);
      if (bound !== daaKey) return refusal("one-key-per-tpm");
      return { accepted: true, credential: joinBytes(issued.credential, issued.proof), endorsementKey };
    },
  };
}
