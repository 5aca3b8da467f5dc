// `load`: plain functions on the bytes of Xaptum's, FIDO's and Surrey's programs.
import { bigEndian16, cut, joinBytes, startsWith, viewBytes, type Bytes } from "../../common/bytes.js";
import { refuseArgument, refuseValue } from "../../common/errors.js";
import { checkOptionNames } from "../../common/spelling.js";
import type { LocalRole } from "../../wasm/bindings/local-role.js";
import type { Outcome } from "../../wasm/bindings/outcome.js";
import { viewNonce } from "../shared/attestation-inputs.js";
import { shownBy, verifyInBatches, type Shown } from "../shared/batch.js";
import type { SignerLoadOptions } from "../shared/signer-library.js";
import { expectationOf } from "../shared/tpm2/pcrs.js";
import { viewMessage, viewSigned } from "../shared/library.js";
import { Engine, entriesOf, viewEncoded } from "./engine.js";
import type { Ecdaa, NamedTrust, Reported, ReportParts } from "./library-types.js";
import { LENGTHS, type Curve } from "./sets.js";

// A misspelt option must not pass for a check that was made.
const TRUST = ["issuerKey", "revokedKeys"];
const NAMED_TRUST = [...TRUST, "basename", "revokedPseudonyms"];
const REPORTED = [...TRUST, "basename", "revokedReportPseudonyms", "nonce", "message", "label", "profile"];

const NOTHING = new Uint8Array();

interface Naming {
  /** The inputs hold the basename, if there is one. */
  inputs: Uint8Array[];
  screen: (shown: Shown) => Shown;
}

function namingOf(set: Curve, { basename, revokedPseudonyms }: NamedTrust): Naming {
  const name = viewMessage(basename ?? "", "The basename");
  const revoked = entriesOf(revokedPseudonyms, LENGTHS[set].point, "the revoked pseudonyms");
  if (name.length === 0 && revoked.length > 0) refuseArgument("Without a basename there is no pseudonym to refuse.");
  const isRevoked = (pseudonym: Uint8Array | null): boolean =>
    pseudonym !== null && revoked.some((entry) => startsWith(entry, pseudonym));
  return {
    inputs: name.length > 0 ? [name] : [],
    screen: (shown) =>
      shown.accepted && isRevoked(shown.pseudonym) ? { accepted: false, failedCheck: "revoked-pseudonym" } : shown,
  };
}

function labelOf(verifier: LocalRole, { nonce, message, label }: Reported): Uint8Array {
  if (label === undefined && nonce !== undefined) {
    return verifier.bytes("label", viewNonce(nonce), viewMessage(message ?? "", "The message"));
  }
  if (label !== undefined && (nonce ?? message) === undefined) return viewMessage(label, "The label");
  return refuseArgument("Give the nonce and the message that the report must be on, or else its label.");
}

function formOf({ profile = "guarded" }: Reported): "xaptum" | "surrey" {
  if (profile !== "guarded" && profile !== "surrey") refuseValue("profile", '"guarded" or "surrey"', profile);
  return profile === "surrey" ? profile : "xaptum";
}

function encodeReport({ attest, RSTW, h, s, k, K }: ReportParts): Uint8Array {
  const sized = (bytes: Uint8Array): Uint8Array[] => [Uint8Array.from(bigEndian16(bytes.length)), bytes];
  const points = (bytes: Bytes, name: string): Uint8Array[] =>
    cut(viewEncoded(bytes, name), 64).flatMap((point) => [Uint8Array.of(4), point]);
  const padded = (bytes: Uint8Array): Uint8Array[] => [new Uint8Array(Math.max(0, 32 - bytes.length)), bytes];
  return joinBytes(
    ...sized(viewEncoded(attest ?? NOTHING, "attest")),
    ...points(RSTW, "RSTW"),
    ...padded(viewEncoded(h, "h")),
    ...padded(viewEncoded(s, "s")),
    ...sized(viewEncoded(k, "k")),
    ...(K ? points(K, "K") : []),
  );
}

export function libraryOn(engine: Engine): Ecdaa {
  const { set, target } = engine;

  function check(
    given: NamedTrust,
    form: Parameters<Engine["verifierFor"]>[1],
    step: (verifier: LocalRole, basename: Uint8Array[]) => Outcome,
  ): Shown {
    const { inputs, screen } = namingOf(set, given);
    const verifier = engine.verifierFor(given, form);
    const outcome = "failedCheck" in verifier ? verifier : step(verifier, inputs);
    return outcome.accepted ? screen(shownBy(outcome.bytes)) : outcome;
  }

  const checkReport = (step: string, given: Reported, report: Uint8Array, subject: Uint8Array): Shown =>
    check({ ...given, revokedPseudonyms: given.revokedReportPseudonyms }, formOf(given), (verifier, basename) =>
      verifier.step(step, report, labelOf(verifier, given), subject, ...basename),
    );

  return {
    target,
    encodeReport,

    generateKey: () =>
      engine.withIssuer(undefined, (issuer) => ({ publicKey: issuer.bytes("generateKey"), secretKey: issuer.save() })),

    issue(given) {
      checkOptionNames(given, ["secretKey", "request", "nonce"]);
      const inputs = [viewEncoded(given.request, "The request"), viewMessage(given.nonce, "The nonce")];
      const secretKey = viewBytes(given.secretKey, "The secret key");
      const outcome = engine.withIssuer(secretKey, (issuer) => issuer.step("issue", ...inputs));
      if (!outcome.accepted) return outcome;
      const end = 4 * LENGTHS[set].point;
      return { accepted: true, credential: outcome.bytes.slice(0, end), proof: outcome.bytes.slice(end) };
    },

    checkCredential(given) {
      checkOptionNames(given, ["issuerKey", "request", "credential", "proof"]);
      const request = viewEncoded(given.request, "The request");
      const whole = joinBytes(viewEncoded(given.credential, "The credential"), viewEncoded(given.proof, "The proof"));
      const shown = check(given, "xaptum", (verifier) => verifier.step("checkCredential", request, whole));
      return shown.accepted ? { accepted: true } : shown;
    },

    verify(given) {
      checkOptionNames(given, [...NAMED_TRUST, "signature", "message"]);
      const inputs = [viewEncoded(given.signature, "The signature"), viewSigned(given.message, "The message")];
      return check(given, "xaptum", (verifier, basename) => verifier.step("verify", ...inputs, ...basename));
    },

    verifyBatch(given) {
      checkOptionNames(given, [...NAMED_TRUST, "signatures"]);
      if (!Array.isArray(given.signatures)) refuseArgument("signatures must be an array of { signature, message }.");
      const entries = Array.from(given.signatures, (signed: Parameters<Ecdaa["verify"]>[0]) => {
        checkOptionNames(signed, ["signature", "message"]);
        const signature = viewEncoded(signed.signature, "A signature");
        return { signature, nonce: NOTHING, message: viewSigned(signed.message, "A message") };
      });
      const { inputs, screen } = namingOf(set, given);
      const verifier = engine.verifierFor(given);
      const step = (batch: Uint8Array): Outcome =>
        "failedCheck" in verifier ? verifier : verifier.step("verifyBatch", batch, ...inputs);
      return verifyInBatches(entries, step).map(screen);
    },

    verifyQuote(given) {
      checkOptionNames(given, [...REPORTED, "quote", "pcrs"]);
      return checkReport("verifyQuote", given, viewEncoded(given.quote, "The quote"), expectationOf(given.pcrs));
    },

    verifyCertification(given) {
      checkOptionNames(given, [...REPORTED, "certification", "publicArea"]);
      const certification = viewEncoded(given.certification, "The certification");
      return checkReport("verifyCertification", given, certification, viewMessage(given.publicArea, "The public area"));
    },

    verifyFido(given) {
      checkOptionNames(given, [...TRUST, "signature", "appId", "krd"]);
      if (set !== "bn-p256") refuseArgument("FIDO's signatures are read only on bn-p256.");
      const signed = [viewMessage(given.appId, "appId"), viewMessage(given.krd, "krd")];
      const signature = viewEncoded(given.signature, "The signature");
      return check(given, "fido", (verifier) => verifier.step("verifyFido", signature, ...signed));
    },

    verifySurreySignature(given) {
      checkOptionNames(given, [...NAMED_TRUST, "signature", "message"]);
      const [signature, message] = [
        viewEncoded(given.signature, "The signature"),
        viewSigned(given.message, "The message"),
      ];
      return check(given, "surrey", (verifier, basename) =>
        verifier.step("verifySurreys", signature, verifier.bytes("label", NOTHING, message), ...basename),
      );
    },
  };
}

export async function load(set?: Curve, options: SignerLoadOptions = {}): Promise<Ecdaa> {
  return libraryOn(await Engine.start(set, options));
}
