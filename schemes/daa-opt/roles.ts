// attestlab/daa-opt
import { viewBytesOrText, type BytesOrText } from "../../common/bytes.js";
import type { Accepted, Outcome, Received } from "../../wasm/bindings/outcome.js";
import { Role } from "../../wasm/bindings/role.js";
import { viewBasename, type Basename } from "../shared/attestation-inputs.js";
import { ChallengedHost, ChallengingIssuer, DaaVerifier } from "../shared/attestation-roles.js";
import { bindSets, LARGE_CURVE, SMALL_CURVE } from "../shared/sets.js";
import { SETTINGS } from "../shared/settings.js";

export * from "../shared/exports.js";
export type { Attestation, Basename } from "../shared/attestation-inputs.js";

const FILES = {
  "bn-p256": {
    simd: new URL("../../wasm/prebuilt/daa-opt-bn-p256.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/daa-opt-bn-p256.scalar.wasm", import.meta.url),
  },
  "bn-p638": {
    simd: new URL("../../wasm/prebuilt/daa-opt-bn-p638.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/daa-opt-bn-p638.scalar.wasm", import.meta.url),
  },
};

export type Curve = keyof typeof FILES;

const binding = bindSets<Curve>(
  "daa-opt",
  [
    { name: "bn-p256", files: FILES["bn-p256"], ...SMALL_CURVE },
    { name: "bn-p638", files: FILES["bn-p638"], ...LARGE_CURVE },
  ],
  { settings: [SETTINGS.revoked] },
);

export class Issuer extends ChallengingIssuer {
  static readonly binding = binding;
}

/** Its commands and responses are the bytes of TPM 2.0, so a chip can answer the host in its place. */
export class Tpm extends Role {
  static readonly binding = binding;
  static readonly role = "tpm";

  /** Makes tsk, and returns its handle and tpk for the host. */
  generateKey(): Accepted {
    return this.produce("generateKey");
  }

  /** Returns tpk, for the issuer to admit. */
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

  /** Gives out tsk, as a TPM that was broken open would. The host's `leakSecret` completes it. */
  leakSecret(): Accepted {
    return this.produce("leakSecret");
  }
}

/**
 * `forwardRequest` returns the command Commit, and `forwardResponse` adds the host's half of the key to the proof.
 * That step and `finishSign` return another "commit-command" if the TPM padded its nonce. Then go round again from
 * the TPM's `commit`. The software TPM and swtpm never do that.
 */
export class Host extends ChallengedHost {
  static readonly binding = binding;

  /** Takes the response to Commit, and returns the command Hash. Join and Sign both use it. */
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

  /** Adds hsk to a leaked tsk. The sum is what a verifier revokes. */
  leakSecret(leakedShare: Received): Outcome {
    return this.call("leakSecret", leakedShare);
  }
}

export class Verifier extends DaaVerifier {
  static readonly binding = binding;
}
