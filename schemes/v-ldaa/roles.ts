// attestlab/v-ldaa
import { bigEndian32, viewBytesOrText, type BytesOrText } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import { viewReceived, type Accepted, type Outcome, type Received } from "../../wasm/bindings/outcome.js";
import { viewBasename, type Basename } from "../shared/attestation-inputs.js";
import { ChallengedHost, ChallengingIssuer, EndorsedTpm, LinkingVerifier } from "../shared/attestation-roles.js";
import { bindSets } from "../shared/sets.js";
import { revokedSetting } from "../shared/settings.js";
import { RATED_SETS } from "./sets.js";

export * from "../shared/exports.js";
export type { Basename } from "../shared/attestation-inputs.js";
export type { SetName } from "./sets.js";

const REVOKED = revokedSetting(20_000);

const binding = bindSets("v-ldaa", RATED_SETS, { settings: [REVOKED], isVariableTime: true });

/** A message, with the signature on it and the certificate that it was signed under. */
export interface SignedMessage {
  certificate: Received;
  signature: Received;
  message: BytesOrText;
}

function viewSigned({ certificate, signature, message }: SignedMessage): Uint8Array[] {
  return [viewReceived(certificate), viewReceived(signature), viewBytesOrText(message, "message")];
}

export class Issuer extends ChallengingIssuer {
  static readonly binding = binding;

  /** Checks a certificate, and returns the order that revokes its pseudonym. */
  order(certificate: Received): Outcome {
    return this.call("order", certificate);
  }

  /** Checks that the TPM which an order names has obeyed it. */
  confirm(order: Received, confirmation: Received): Outcome {
    return this.call("confirm", order, confirmation);
  }
}

export class Tpm extends EndorsedTpm {
  static readonly binding = binding;

  /** Pins the public key of the one issuer that it serves, and makes its key for that issuer. */
  trust(publicKey: Received): Outcome {
    return this.call("trust", publicKey);
  }

  /** Decrypts the credential. */
  open(sealedCredential: Received): Outcome {
    return this.call("open", sealedCredential);
  }

  /** Returns its pseudonym for a basename, with the signature that makes it revocable. */
  pseudonym(command: Received): Outcome {
    return this.call("pseudonym", command);
  }

  /** Returns its share of one attempt at the attestation. */
  attest(command: Received): Outcome {
    return this.call("attest", command);
  }

  sign(command: Received): Outcome {
    return this.call("sign", command);
  }

  /** If the order names it, it erases its key and returns a "confirmation". Otherwise it returns "not-named". */
  obey(order: Received): Outcome {
    return this.call("obey", order);
  }

  /** Gives out e0, as a TPM that was broken open would. */
  override leakSecret(): Accepted {
    const outcome = this.call("leakSecret");
    if (outcome.accepted) return outcome;
    throw new AttestlabError("OUT_OF_ORDER", "The tpm has obeyed an order, so it has no key to leak.", { role: "tpm" });
  }
}

export class Host extends ChallengedHost {
  static readonly binding = binding;

  forwardCredential(sealedCredential: Received): Outcome {
    return this.call("forwardCredential", sealedCredential);
  }

  /** Begins a certificate. Without a basename it draws a random one, so that the certificate links to no other. */
  startCreate(basename?: Basename): Outcome {
    return this.call("startCreate", ...viewBasename(basename));
  }

  /** Commits to its tag, and returns the first "attest-command". */
  commit(pseudonym: Received): Outcome {
    return this.call("commit", pseudonym);
  }

  /** Returns the "certificate", or a further "attest-command" if rejection sampling calls for one. */
  respond(share: Received): Outcome {
    return this.call("respond", share);
  }

  /** Returns the latest certificate. */
  certificate(): Accepted {
    return this.produce("certificate");
  }

  /** Returns the command for the TPM. The certificate defaults to the latest. */
  startSign(message: BytesOrText, certificate?: Received): Outcome {
    const chosen = certificate === undefined ? [] : [viewReceived(certificate)];
    return this.call("startSign", viewBytesOrText(message, "message"), ...chosen);
  }

  /** Returns the latest signature with the hash of its certificate, for a verifier that already has that. */
  shortSignature(): Accepted {
    return this.produce("shortSignature");
  }

  forwardOrder(order: Received): Outcome {
    return this.call("forwardOrder", order);
  }

  forwardConfirmation(confirmation: Received): Outcome {
    return this.call("forwardConfirmation", confirmation);
  }
}

export class Verifier extends LinkingVerifier<SignedMessage> {
  static readonly binding = binding;

  protected readonly viewSigned = viewSigned;

  /** On acceptance the bytes are the pseudonym. Without a basename, a certificate for any will do. */
  verify(certificate: Received, signature: Received, message: BytesOrText, basename?: Basename): Outcome {
    return this.call("verify", ...viewSigned({ certificate, signature, message }), ...viewBasename(basename));
  }

  /** Verifies under a cached certificate. After the check "known-certificate" fails, ask for the whole one. */
  verifyCached(shortSignature: Received, message: BytesOrText, basename?: Basename): Outcome {
    const signed = [viewReceived(shortSignature), viewBytesOrText(message, "message")];
    return this.call("verifyCached", ...signed, ...viewBasename(basename));
  }

  /** Checks the issuer's order, and from then on refuses the pseudonym that it names. */
  listOrder(order: Received): Outcome {
    return this.call("listOrder", order);
  }

  /** Puts a leaked key on the rogue list, which holds under every basename. */
  revoke(leakedKey: Received): Outcome {
    return this.call("revoke", leakedKey);
  }

  /** Lists keys that belong to nobody, so that the cost of a long list can be measured. */
  revokeRandom(count: number): Outcome {
    return this.call("revokeRandom", bigEndian32(REVOKED.parse(count)));
  }
}
