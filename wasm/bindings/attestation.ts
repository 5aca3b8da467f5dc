// The steps that every attestation scheme has.
import { viewBytesOrText, type BytesOrText } from "./bytes.js";
import { AttestlabError } from "./errors.js";
import type { Accepted, Outcome, Rejected } from "./outcome.js";
import { Role, viewReceived, type Received } from "./role.js";

/** Signatures under one basename can be linked. With null or undefined, none can. */
export type Basename = BytesOrText | null | undefined;

/** A signature, with the verifier's nonce and the message that it was made for. */
export interface Attestation {
  signature: Received;
  nonce: Received;
  message: BytesOrText;
}

export function viewBasename(basename: Basename): Uint8Array[] {
  return basename === undefined || basename === null ? [] : [viewBytesOrText(basename, "basename")];
}

function viewAttestation({ signature, nonce, message }: Attestation): Uint8Array[] {
  return [viewReceived(signature), viewReceived(nonce), viewBytesOrText(message, "message")];
}

export abstract class TrustingRole extends Role {
  /** Checks and pins the issuer's public key. */
  trust(publicKey: Received): Outcome {
    return this.call("trust", viewReceived(publicKey));
  }
}

export abstract class AttestationVerifier extends TrustingRole {
  /** Returns a fresh nonce, which replaces the one before. */
  challenge(): Accepted {
    return this.produce("challenge");
  }

  /** Checks a signature on the last nonce, and uses that up. On acceptance the bytes are the pseudonym. */
  verify(signature: Received, message: BytesOrText, basename?: Basename): Outcome {
    return this.call("verify", viewReceived(signature), viewBytesOrText(message, "message"), ...viewBasename(basename));
  }

  /** The same for a nonce that you keep track of, as with many clients or a recorded run. */
  verifyWithNonce(attestation: Attestation, basename?: Basename): Outcome {
    return this.call("verifyWithNonce", ...viewAttestation(attestation), ...viewBasename(basename));
  }

  /** Whether one platform made both. It is rejected unless both verify under the basename. */
  link(first: Attestation, second: Attestation, basename: BytesOrText): { accepted: true; linked: boolean } | Rejected {
    const [name] = viewBasename(basename);
    if (!name) throw new AttestlabError("BAD_ARGUMENT", "Signatures without a basename cannot be linked.");
    const outcome = this.call("link", ...viewAttestation(first), ...viewAttestation(second), name);
    return outcome.accepted ? { accepted: true, linked: outcome.bytes[0] === 1 } : outcome;
  }
}
