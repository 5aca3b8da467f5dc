// The steps of a host that writes TPM 2.0's commands, and of the TPMs that answer them.
import type { Accepted, Outcome, Received } from "../../../wasm/bindings/outcome.js";
import { Role } from "../../../wasm/bindings/role.js";
import { viewBytesOrText, type BytesOrText } from "../../../common/bytes.js";
import { viewBasename, type Basename } from "../attestation-inputs.js";
import { ChallengedHost } from "../attestation-roles.js";

/** Its commands and responses are the bytes of TPM 2.0, so a chip can answer the host in its place. */
export abstract class SoftwareTpm extends Role {
  static readonly role = "tpm";

  /** Makes its key, and returns the handle and the public point for the host. */
  generateKey(): Accepted {
    return this.produce("generateKey");
  }

  /** Returns the public point, for the issuer to admit. */
  publicKey(): Accepted {
    return this.produce("publicKey");
  }

  /** TPM2_Commit. The last 128 commitments stay usable, until the TPM is saved and loaded. */
  commit(command: Received): Outcome {
    return this.call("commit", command);
  }

  /** TPM2_Hash. */
  hash(command: Received): Outcome {
    return this.call("hash", command);
  }

  /** TPM2_Sign, which uses a commitment up. */
  sign(command: Received): Outcome {
    return this.call("sign", command);
  }

  /** Gives out its key, as a TPM that was broken open would. */
  leakSecret(): Accepted {
    return this.produce("leakSecret");
  }
}

/**
 * `forwardRequest` returns the command Commit. `forwardResponse` and `finishSign` return another "commit-command" if
 * the scheme cannot use the TPM's nonce. Then go round again from the TPM's `commit`. The software TPM never needs that.
 */
export abstract class CommandingHost extends ChallengedHost {
  /** Takes the response to Commit, and returns the next command. */
  forwardCommitment(response: Received): Outcome {
    return this.call("forwardCommitment", response);
  }

  /** Takes the response to Hash, and returns the command Sign. Join and Sign both use it. */
  forwardDigest(response: Received): Outcome {
    return this.call("forwardDigest", response);
  }

  /** Randomises the credential, and returns the command Commit. */
  startSign(nonce: Received, message: BytesOrText, basename?: Basename): Outcome {
    return this.call("startSign", nonce, viewBytesOrText(message, "message"), ...viewBasename(basename));
  }
}

/** A real TPM 2.0 has the steps of the software one, and each returns a promise. */
export interface RealTpmRole {
  /** The TPM derives the key from its own seed, so it is the same at each call, and after a reboot. */
  generateKey(): Promise<Accepted>;
  publicKey(): Promise<Accepted>;
  commit(command: Received): Promise<Outcome>;
  hash(command: Received): Promise<Outcome>;
  sign(command: Received): Promise<Outcome>;
  /** TPM2_Quote. */
  quote(command: Received): Promise<Outcome>;
  /** TPM2_Certify. */
  certify(command: Received): Promise<Outcome>;
  /** Returns an endorsement key's certificate and the public area of the ECDAA key. */
  endorse(): Promise<Outcome>;
  /** TPM2_ActivateCredential. It takes an issuer's activation or tpm2_makecredential's file, and returns the value. */
  activate(activation: Received): Promise<Outcome>;
}
