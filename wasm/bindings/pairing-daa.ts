// What the pairing-based attestation schemes have in common.
import { AttestationVerifier } from "./attestation.js";
import { bigEndian32 } from "./bytes.js";
import type { Outcome } from "./outcome.js";
import { REVOKED } from "./revocation.js";
import { viewReceived, type Received } from "./role.js";

export function curveWarning(curve: string): string | undefined {
  return curve === "bn-p638" ? undefined : "About 100 bits today, short of 128.";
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
