// attestlab/v-ldaa
import { TrustingRole, viewBasename, type Basename } from "../attestation.js";
import type { Binding } from "../binding.js";
import { bigEndian32, viewBytesOrText, type BytesOrText } from "../bytes.js";
import { AttestlabError } from "../errors.js";
import type { Accepted, Outcome, Rejected } from "../outcome.js";
import { DaaHost, DaaIssuer } from "../pairing-daa.js";
import { REVOKED } from "../revocation.js";
import { viewReceived, type Received } from "../role.js";
import { SETS, type SetName } from "../v-ldaa/sets.js";

export * from "../common-exports.js";
export type { Basename } from "../attestation.js";
export type { SetName } from "../v-ldaa/sets.js";

const FILES = {
  simd: new URL("../../prebuilt/v-ldaa.simd.wasm", import.meta.url),
  scalar: new URL("../../prebuilt/v-ldaa.scalar.wasm", import.meta.url),
};

const FORGEABLE = "Anyone can forge a certificate from the public key alone, in milliseconds.";
const AS_PRINTED = `As published, insecure. ${FORGEABLE} That is a finding about these parameters, not about the design.`;
const WARNINGS = { sound: undefined, 128: AS_PRINTED, 256: AS_PRINTED, toy: `Toy, insecure. ${FORGEABLE}` };

const binding: Binding<SetName, never> = {
  scheme: "v-ldaa",
  sets: ["sound", "128", "256", "toy"],
  optionGroups: [],
  settings: [REVOKED],
  strongest: { set: "sound", options: [] },
  files: () => FILES,
  params: ({ set }) => ({ set: SETS[set].id }),
  warning: ({ set }) => WARNINGS[set],
};

/** A message, with the signature on it and the certificate that it was signed under. */
export interface SignedMessage {
  certificate: Received;
  signature: Received;
  message: BytesOrText;
}

function viewSigned({ certificate, signature, message }: SignedMessage): Uint8Array[] {
  return [viewReceived(certificate), viewReceived(signature), viewBytesOrText(message, "message")];
}

export class Issuer extends DaaIssuer {
  static readonly binding = binding;
  static readonly role = "issuer";

  /** Checks a certificate, and returns the order that revokes its pseudonym. */
  order(certificate: Received): Outcome {
    return this.call("order", viewReceived(certificate));
  }

  /** Checks that the TPM which an order names has obeyed it. */
  confirm(order: Received, confirmation: Received): Outcome {
    return this.call("confirm", viewReceived(order), viewReceived(confirmation));
  }
}

/** It serves one issuer, and makes its key for that issuer in `trust`. */
export class Tpm extends TrustingRole {
  static readonly binding = binding;
  static readonly role = "tpm";

  /** Makes the endorsement key pair, and returns the endorsement key. */
  generateKey(): Accepted {
    return this.produce("generateKey");
  }

  endorsementKey(): Accepted {
    return this.produce("endorsementKey");
  }

  /** Decrypts the issuer's challenge, and proves its key to the issuer. */
  respond(command: Received): Outcome {
    return this.call("respond", viewReceived(command));
  }

  /** Decrypts the credential. */
  open(sealedCredential: Received): Outcome {
    return this.call("open", viewReceived(sealedCredential));
  }

  /** Returns its pseudonym for a basename, with the signature that makes it revocable. */
  pseudonym(command: Received): Outcome {
    return this.call("pseudonym", viewReceived(command));
  }

  /** Returns its share of one attempt at the attestation. */
  attest(command: Received): Outcome {
    return this.call("attest", viewReceived(command));
  }

  sign(command: Received): Outcome {
    return this.call("sign", viewReceived(command));
  }

  /** If the order names it, it erases its key and returns a "confirmation". Otherwise it returns "not-named". */
  obey(order: Received): Outcome {
    return this.call("obey", viewReceived(order));
  }

  /** Gives out e0, as a TPM that was broken open would. */
  leakSecret(): Accepted {
    const outcome = this.call("leakSecret");
    if (outcome.accepted) return outcome;
    throw new AttestlabError("OUT_OF_ORDER", "The tpm has obeyed an order, so it has no key to leak.", { role: "tpm" });
  }
}

export class Host extends DaaHost {
  static readonly binding = binding;
  static readonly role = "host";

  /** Adds its own key, with a proof, to the issuer's challenge. */
  forwardRequest(challenge: Received): Outcome {
    return this.call("forwardRequest", viewReceived(challenge));
  }

  forwardResponse(response: Received): Outcome {
    return this.call("forwardResponse", viewReceived(response));
  }

  forwardCredential(sealedCredential: Received): Outcome {
    return this.call("forwardCredential", viewReceived(sealedCredential));
  }

  /** Checks the credential, and keeps it. */
  finishJoin(credential: Received): Outcome {
    return this.call("finishJoin", viewReceived(credential));
  }

  /** Begins a certificate. Without a basename it draws a random one, so that the certificate links to no other. */
  startCreate(basename?: Basename): Outcome {
    return this.call("startCreate", ...viewBasename(basename));
  }

  /** Commits to its tag, and returns the first "attest-command". */
  commit(pseudonym: Received): Outcome {
    return this.call("commit", viewReceived(pseudonym));
  }

  /** Returns the "certificate", or a further "attest-command" if rejection sampling calls for one. */
  respond(share: Received): Outcome {
    return this.call("respond", viewReceived(share));
  }

  /** The latest certificate. */
  certificate(): Accepted {
    return this.produce("certificate");
  }

  /** Returns the command for the TPM. The certificate defaults to the latest. */
  startSign(message: BytesOrText, certificate?: Received): Outcome {
    const chosen = certificate === undefined ? [] : [viewReceived(certificate)];
    return this.call("startSign", viewBytesOrText(message, "message"), ...chosen);
  }

  /** Returns the signature. */
  finishSign(signature: Received): Outcome {
    return this.call("finishSign", viewReceived(signature));
  }

  /** The latest signature with the hash of its certificate, for a verifier that has that certificate already. */
  shortSignature(): Accepted {
    return this.produce("shortSignature");
  }

  forwardOrder(order: Received): Outcome {
    return this.call("forwardOrder", viewReceived(order));
  }

  forwardConfirmation(confirmation: Received): Outcome {
    return this.call("forwardConfirmation", viewReceived(confirmation));
  }
}

export class Verifier extends TrustingRole {
  static readonly binding = binding;
  static readonly role = "verifier";

  /** On acceptance the bytes are the pseudonym. Without a basename, a certificate for any will do. */
  verify(certificate: Received, signature: Received, message: BytesOrText, basename?: Basename): Outcome {
    return this.call("verify", ...viewSigned({ certificate, signature, message }), ...viewBasename(basename));
  }

  /** The same under a cached certificate. After the check "known-certificate" fails, ask for the whole one. */
  verifyCached(shortSignature: Received, message: BytesOrText, basename?: Basename): Outcome {
    const signed = [viewReceived(shortSignature), viewBytesOrText(message, "message")];
    return this.call("verifyCached", ...signed, ...viewBasename(basename));
  }

  /** Whether one platform made both. It is rejected unless both verify under the basename. */
  link(
    first: SignedMessage,
    second: SignedMessage,
    basename: BytesOrText,
  ): { accepted: true; linked: boolean } | Rejected {
    const [name] = viewBasename(basename);
    if (!name) throw new AttestlabError("BAD_ARGUMENT", "Signatures without a basename cannot be linked.");
    const outcome = this.call("link", ...viewSigned(first), ...viewSigned(second), name);
    return outcome.accepted ? { accepted: true, linked: outcome.bytes[0] === 1 } : outcome;
  }

  /** Checks the issuer's order, and from then on refuses the pseudonym that it names. */
  listOrder(order: Received): Outcome {
    return this.call("listOrder", viewReceived(order));
  }

  /** Puts a leaked key on the rogue list, which holds under every basename. */
  revoke(leakedKey: Received): Outcome {
    return this.call("revoke", viewReceived(leakedKey));
  }

  /** Lists keys that belong to nobody, so that the cost of a long list can be measured. */
  revokeRandom(count: number): Outcome {
    return this.call("revokeRandom", bigEndian32(REVOKED.parse(count)));
  }
}
