// attestlab/bbs
import { viewBytesOrText, type BytesOrText } from "../../common/bytes.js";
import type { Accepted, Outcome, Received } from "../../wasm/bindings/outcome.js";
import { viewBasename, type Basename } from "../shared/attestation-inputs.js";
import { AttestationVerifier, ChallengingIssuer, TrustingRole } from "../shared/attestation-roles.js";
import { binding } from "./sets.js";

export * from "../shared/exports.js";
export type { Attestation, Basename } from "../shared/attestation-inputs.js";
export type { KeyPair, Verdict } from "../shared/library.js";
export { load } from "./library.js";
export type * from "./library-types.js";
export type { Ciphersuite } from "./sets.js";

/** It admits hosts by their own keys, and gives each one credential. */
export class Issuer extends ChallengingIssuer {
  static readonly binding = binding;
}

/** There is no TPM, so whoever copies a host's state can sign as that host. */
export class Host extends TrustingRole {
  static readonly role = "host";
  static readonly binding = binding;

  /** Makes its key, and returns the public half, for the issuer to admit. */
  generateKey(): Accepted {
    return this.produce("generateKey");
  }

  publicKey(): Accepted {
    return this.produce("publicKey");
  }

  /** Names itself to the issuer. */
  startJoin(): Accepted {
    return this.produce("startJoin");
  }

  /** Answers the issuer's nonce with a commitment to its pseudonym secret, signed with its key. */
  respond(request: Received): Outcome {
    return this.call("respond", request);
  }

  /** Checks the credential, and keeps it. */
  finishJoin(credential: Received): Outcome {
    return this.call("finishJoin", credential);
  }

  /** Returns a proof and its pseudonym. Without a basename, the random context follows them. */
  sign(nonce: Received, message: BytesOrText, basename?: Basename): Outcome {
    return this.call("sign", nonce, viewBytesOrText(message, "message"), ...viewBasename(basename));
  }
}

/** The drafts have no revocation, so it keeps no list. */
export class Verifier extends AttestationVerifier {
  static readonly binding = binding;
}
