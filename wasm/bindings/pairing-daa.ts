// The steps that the pairing-based attestation schemes have in common.
import { AttestationVerifier, TrustingRole } from "./attestation.js";
import { bigEndian32 } from "./bytes.js";
import type { Accepted, Outcome } from "./outcome.js";
import { REVOKED } from "./revocation.js";
import { Role, viewReceived, type Received } from "./role.js";

export function curveWarning(curve: string): string | undefined {
  return curve === "bn-p638" ? undefined : "About 100 bits today, short of 128.";
}

export abstract class DaaIssuer extends Role {
  /** Makes the key pair, and returns the public key. */
  generateKey(): Accepted {
    return this.produce("generateKey");
  }

  publicKey(): Accepted {
    return this.produce("publicKey");
  }

  /** Lets the TPM with this key join. It must come from a source you trust. */
  admit(tpmKey: Received): Outcome {
    return this.call("admit", viewReceived(tpmKey));
  }

  /** For each admitted key, its SHA3-256 and a byte that is 1 once it has joined. */
  members(): Accepted {
    return this.produce("members");
  }

  /** Challenges the TPM that a host names. */
  request(tpmKey: Received): Outcome {
    return this.call("request", viewReceived(tpmKey));
  }

  /** Checks the TPM's response, and returns its credential. */
  issue(response: Received): Outcome {
    return this.call("issue", viewReceived(response));
  }
}

export abstract class DaaHost extends TrustingRole {
  /** Takes what its TPM's `generateKey` returned. */
  attach(tpmKey: Received): Outcome {
    return this.call("attach", viewReceived(tpmKey));
  }

  /** Names its TPM to the issuer. */
  startJoin(): Accepted {
    return this.produce("startJoin");
  }
}

export abstract class DaaVerifier extends AttestationVerifier {
  /** Puts a leaked key on the rogue list. */
  revoke(leakedKey: Received): Outcome {
    return this.call("revoke", viewReceived(leakedKey));
  }

  /** Lists keys that belong to nobody, so that the cost of a long list can be measured. */
  revokeRandom(count: number): Outcome {
    return this.call("revokeRandom", bigEndian32(REVOKED.parse(count)));
  }
}
