// The steps that attestation schemes have in common.
import { bigEndian32, viewBytesOrText, type BytesOrText } from "../../common/bytes.js";
import { refuseArgument } from "../../common/errors.js";
import {
  viewReceived,
  type Accepted,
  type Outcome,
  type Received,
  type Rejected,
} from "../../wasm/bindings/outcome.js";
import { Role } from "../../wasm/bindings/role.js";
import {
  checkBasenamePlace,
  viewAttestation,
  viewBasename,
  viewNonce,
  type Attestation,
  type Basename,
} from "./attestation-inputs.js";
import { verifyInBatches, type Shown } from "./batch.js";
import { gatherMembers } from "./members.js";
import { SETTINGS } from "./settings.js";

export type Linking = { accepted: true; linked: boolean } | Rejected;

export abstract class TrustingRole extends Role {
  /** Checks and pins the issuer's public key. Take it from a publication that everyone shares, never from a Join. */
  trust(publicKey: Received): Outcome {
    return this.call("trust", publicKey);
  }
}

export abstract class AttestationIssuer extends Role {
  static readonly role = "issuer";

  /** Makes the key pair, and returns the public key. */
  generateKey(): Accepted {
    return this.produce("generateKey");
  }

  publicKey(): Accepted {
    return this.produce("publicKey");
  }

  /** Lets the TPM with this key join. It must come from a source you trust. */
  admit(tpmKey: Received): Outcome {
    return this.call("admit", tpmKey);
  }

  /** Lists each admitted key as its SHA3-256 and a byte that is 1 once it has joined. */
  members(): Accepted {
    return gatherMembers((first) => this.call("members", first) as Accepted);
  }
}

/** In its Join the issuer speaks first, once a host has named a TPM. */
export abstract class ChallengingIssuer extends AttestationIssuer {
  /** Challenges the TPM that a host names. */
  request(tpmKey: Received): Outcome {
    return this.call("request", tpmKey);
  }

  /** Checks the TPM's response, and returns its credential. */
  issue(response: Received): Outcome {
    return this.call("issue", response);
  }
}

/** A TPM that an issuer knows by an endorsement key. */
export abstract class EndorsedTpm extends Role {
  static readonly role = "tpm";

  /** Makes its long-term secrets, and returns the public endorsement key. */
  generateKey(): Accepted {
    return this.produce("generateKey");
  }

  endorsementKey(): Accepted {
    return this.produce("endorsementKey");
  }

  /** Answers the issuer's challenge in a Join with a proof of its attestation key. */
  respond(command: Received): Outcome {
    return this.call("respond", command);
  }

  /** Gives out its attestation key, as a TPM that was broken open would. */
  leakSecret(): Accepted {
    return this.produce("leakSecret");
  }
}

export abstract class AttestationHost extends TrustingRole {
  static readonly role = "host";

  /** Takes what its TPM's `generateKey` returned. */
  attach(tpmKey: Received): Outcome {
    return this.call("attach", tpmKey);
  }

  /** Passes a Join's request on, with whatever the host adds to it. */
  forwardRequest(request: Received): Outcome {
    return this.call("forwardRequest", request);
  }

  /** Turns the TPM's proof in a Join into the message for the issuer. */
  forwardResponse(response: Received): Outcome {
    return this.call("forwardResponse", response);
  }

  /** Checks the credential, and keeps it. If the TPM keeps a part, it returns that. */
  finishJoin(credential: Received): Outcome {
    return this.call("finishJoin", credential);
  }

  /** Takes the TPM's last response, and returns the signature. */
  finishSign(response: Received): Outcome {
    return this.call("finishSign", response);
  }
}

/** This host joins through a ChallengingIssuer. */
export abstract class ChallengedHost extends AttestationHost {
  /** Names its TPM to the issuer. */
  startJoin(): Accepted {
    return this.produce("startJoin");
  }
}

/** `Signed` is a signature with all that it takes to check it. */
export abstract class LinkingVerifier<Signed> extends TrustingRole {
  static readonly role = "verifier";

  protected abstract readonly viewSigned: (signed: Signed) => Uint8Array[];

  /** Says whether one platform made both signatures. It rejects unless both verify under the basename. */
  link(first: Signed, second: Signed, basename: BytesOrText): Linking {
    const [name] = viewBasename(basename);
    if (!name) refuseArgument("Signatures without a basename cannot be linked.");
    const outcome = this.call("link", ...this.viewSigned(first), ...this.viewSigned(second), name);
    return outcome.accepted ? { accepted: true, linked: outcome.bytes[0] === 1 } : outcome;
  }
}

/** This verifier gives each signer a nonce. */
export abstract class AttestationVerifier extends LinkingVerifier<Attestation> {
  protected readonly viewSigned = viewAttestation;

  /** Returns a fresh nonce, which replaces the one before. */
  challenge(): Accepted {
    return this.produce("challenge");
  }

  /** Checks a signature on the last nonce, and uses that up. On acceptance the bytes are the pseudonym. */
  verify(signature: Received, message: BytesOrText, basename?: Basename): Outcome {
    return this.call("verify", signature, viewBytesOrText(message, "message"), ...viewBasename(basename));
  }

  /** Checks a signature on a nonce that you keep track of, as with many clients or a recorded run. */
  verifyWithNonce(attestation: Attestation, basename?: Basename): Outcome {
    checkBasenamePlace(attestation, basename);
    return this.call("verifyWithNonce", ...viewAttestation(attestation), ...viewBasename(basename));
  }
}

export abstract class DaaVerifier extends AttestationVerifier {
  /** Puts a leaked key on the rogue list. */
  revoke(leakedKey: Received): Outcome {
    return this.call("revoke", leakedKey);
  }

  /** Lists keys that belong to nobody, so that the cost of a long list can be measured. */
  revokeRandom(count: number): Outcome {
    return this.call("revokeRandom", bigEndian32(SETTINGS.revoked.parse(count)));
  }
}

export abstract class BatchingVerifier extends DaaVerifier {
  /** Gives what `verifyWithNonce` would say of each, in less time: all the credentials share one pairing product. */
  verifyBatch(attestations: Iterable<Attestation>, basename?: Basename): Shown[] {
    // Array.from would read any other object as an empty list, which has no refusal in it.
    if (typeof attestations?.[Symbol.iterator] !== "function")
      refuseArgument("verifyBatch takes a list of attestations.");
    const entries = Array.from(attestations, (attestation) => {
      checkBasenamePlace(attestation, basename);
      const { signature, nonce, message } = attestation;
      return {
        signature: viewReceived(signature),
        nonce: viewNonce(nonce),
        message: viewBytesOrText(message, "message"),
      };
    });
    return verifyInBatches(entries, (batch) => this.call("verifyBatch", batch, ...viewBasename(basename)));
  }
}
