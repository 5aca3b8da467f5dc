// Forgeries that need only the issuer's public key. Each is put to the real roles, in the caller's thread.
import { viewBytesOrText, type BytesOrText } from "../common/bytes.js";
import { refuseArgument } from "../common/errors.js";
import * as opt from "../common/options.js";
import { didYouMean } from "../common/spelling.js";
import { resolveTarget } from "../schemes/catalog/targets.js";
import { DEFAULT_BASENAME, DEFAULT_MESSAGE } from "../schemes/shared/local-inputs.js";
import { Host, Tpm, Verifier, type SetName } from "../schemes/v-ldaa/roles.js";
import { LocalRole } from "../wasm/bindings/local-role.js";
import { viewReceived, type Outcome, type Received } from "../wasm/bindings/outcome.js";
import type { RoleOptions } from "../wasm/bindings/role.js";
import { setupOf } from "../workers/cast.js";
import { V_LDAA_CLASSROOM } from "./keyless-modules.js";

/** Each sentence says what a forgery does with y = u + uT + uH, which only the trapdoor should be able to reach. */
export const CERTIFICATE_FORGERIES = {
  linear: "Puts y itself under the 1 of the issuer's row. That is short enough if the bound is far above q.",
  opening: "Hides the high digits of y in the commitment's randomness, and the low ones in s3.",
  "free-tag": "Commits to y − b as the tag. That lies outside the field of tags, which the second proof notices.",
};

export type CertificateForgery = keyof typeof CERTIFICATE_FORGERIES;

const FORGER_OPTIONS = {
  /** Any text will do as a seed. It makes the forgery repeatable. */
  seed: opt.text,
  /** False picks the scalar build. */
  simd: opt.flag,
};
const FORGERY_OPTIONS = {
  ...FORGER_OPTIONS,
  basename: opt.unchecked<BytesOrText>(),
  message: opt.unchecked<BytesOrText>(),
};

export type ForgerOptions = opt.OptionsOf<typeof FORGER_OPTIONS>;
export type ForgeryOptions = opt.OptionsOf<typeof FORGERY_OPTIONS>;

export interface ForgedSignature {
  signature: Uint8Array;
  /** A new verifier gave this verdict. */
  verdict: Outcome;
}

export interface ForgedCertificate extends ForgedSignature {
  certificate: Uint8Array;
}

export interface ForgedCredential {
  credential: Uint8Array;
  /** An honest host gave this verdict. */
  verdict: Outcome;
  /** If the host accepted, it and its TPM then made this certificate and signature by the ordinary steps. */
  signed: ForgedCertificate | null;
}

function bytesOf(outcome: Outcome, what: string): Uint8Array {
  if (outcome.accepted) return outcome.bytes;
  refuseArgument(`${what} fails the check "${outcome.failedCheck}".`);
}

interface Forger {
  forger: (step: string, ...inputs: Uint8Array[]) => Uint8Array;
  /** The honest roles are created with these options. */
  roleOptions: RoleOptions<SetName, never>;
  verify: (...signed: Parameters<Verifier["verify"]>) => Promise<Outcome>;
}

async function startForger(target: string, publicKey: Received, { seed, simd }: ForgerOptions): Promise<Forger> {
  const resolved = resolveTarget(target);
  const { name, scheme, choice } = resolved;
  const { binding } = Verifier;
  if (scheme.binding !== binding) refuseArgument(`These forgeries are for ${binding.scheme}, not for ${name}.`);
  const key = viewReceived(publicKey);
  const forger = await LocalRole.start(V_LDAA_CLASSROOM, setupOf(resolved, "forger", seed), simd);
  bytesOf(forger.step("trust", key), `As one for ${name}, the public key`);
  const roleOptions = {
    set: choice.set as SetName,
    onWarning: (): void => undefined, // weak sets are the point here
    ...(seed !== undefined && { seed: `forger ${seed}` }),
    ...(simd !== undefined && { simd }),
  };
  return {
    roleOptions,
    forger: (step, ...inputs) => bytesOf(forger.step(step, ...inputs), "The certificate"),
    async verify(...signed) {
      const verifier = await Verifier.create(roleOptions);
      verifier.trust(key);
      return verifier.verify(...signed);
    },
  };
}

/** Makes a certificate for a platform that never joined, and signs a message under it. */
export async function forgeCertificate(
  target: string,
  publicKey: Received,
  kind: CertificateForgery,
  options: ForgeryOptions = {},
): Promise<ForgedCertificate> {
  opt.check(FORGERY_OPTIONS, options);
  if (!Object.hasOwn(CERTIFICATE_FORGERIES, kind)) {
    const hint = didYouMean(String(kind), Object.keys(CERTIFICATE_FORGERIES));
    refuseArgument(`There is no forgery "${kind}". ${hint}`);
  }
  const { basename = DEFAULT_BASENAME, message = DEFAULT_MESSAGE } = options;
  const { forger, verify } = await startForger(target, publicKey, options);
  const certificate = forger("certificate", viewBytesOrText(kind, "kind"), viewBytesOrText(basename, "basename"));
  const signature = forger("sign", certificate, viewBytesOrText(message, "message"));
  return { certificate, signature, verdict: await verify(certificate, signature, message, basename) };
}

/** Signs under someone else's certificate, with no key at all: the response is the challenge times the pseudonym. */
export async function forgeSignature(
  target: string,
  publicKey: Received,
  certificate: Received,
  message: BytesOrText,
  options: ForgerOptions = {},
): Promise<ForgedSignature> {
  opt.check(FORGER_OPTIONS, options);
  const { forger, verify } = await startForger(target, publicKey, options);
  const signature = forger("signKeyless", viewReceived(certificate), viewBytesOrText(message, "message"));
  return { signature, verdict: await verify(certificate, signature, message) };
}

/** Plays the issuer without the trapdoor, to an honest TPM and host: the linear forgery as a credential. */
export async function forgeCredential(
  target: string,
  publicKey: Received,
  options: ForgeryOptions = {},
): Promise<ForgedCredential> {
  opt.check(FORGERY_OPTIONS, options);
  const { basename = DEFAULT_BASENAME, message = DEFAULT_MESSAGE } = options;
  const { forger, roleOptions, verify } = await startForger(target, publicKey, options);
  const [tpm, host] = await Promise.all([Tpm.create(roleOptions), Host.create(roleOptions)]);
  tpm.trust(publicKey);
  host.trust(publicKey);
  host.attach(tpm.generateKey());
  const request = tpm.respond(host.forwardRequest(forger("request", host.startJoin().bytes)));
  const credential = forger("issue", viewReceived(host.forwardResponse(request)));
  const verdict = host.finishJoin(credential);
  if (!verdict.accepted) return { credential, verdict, signed: null };

  let next = host.commit(tpm.pseudonym(host.startCreate(basename)));
  while (next.accepted && next.name === "attest-command") next = host.respond(tpm.attest(next));
  const certificate = viewReceived(next);
  const signature = viewReceived(host.finishSign(tpm.sign(host.startSign(message))));
  const signed = { certificate, signature, verdict: await verify(certificate, signature, message, basename) };
  return { credential, verdict, signed };
}
