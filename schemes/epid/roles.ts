// attestlab/epid
import { bigEndian32 } from "../../common/bytes.js";
import type { Accepted, Outcome, Received } from "../../wasm/bindings/outcome.js";
import {
  checkBasenamePlace,
  viewAttestation,
  viewBasename,
  type Attestation,
  type Basename,
} from "../shared/attestation-inputs.js";
import { ChallengingIssuer, DaaVerifier } from "../shared/attestation-roles.js";
import { SETTINGS } from "../shared/settings.js";
import { CommandingHost, SoftwareTpm } from "../shared/tpm2/roles.js";
import { binding } from "./sets.js";

export * from "../shared/exports.js";
export type { Attestation, Basename } from "../shared/attestation-inputs.js";
export { load } from "./library.js";
export type * from "./library-types.js";
export type { Curve } from "./sets.js";

/** It is also the authority, and every file that it returns is one of Intel's, with its signature. */
export class Issuer extends ChallengingIssuer {
  static readonly binding = binding;

  /** Returns the authority's key, as Intel's cacert.bin. */
  authority(): Accepted {
    return this.produce("authority");
  }

  /** Returns the public key as a file. */
  groupKeyFile(): Accepted {
    return this.produce("groupKeyFile");
  }

  /** Lists a leaked key. That TPM cannot join again. */
  revoke(leakedKey: Received): Outcome {
    return this.call("revoke", leakedKey);
  }

  revokedKeys(): Accepted {
    return this.produce("revokedKeys");
  }

  /** Returns a list of groups that names its own. A verifier that takes it refuses every member. */
  revokeGroup(): Accepted {
    return this.produce("revokeGroup");
  }

  /** Revokes whoever made a valid signature, without learning who that is. It returns the list's next version. */
  revokeSigner(attestation: Attestation, basename?: Basename): Outcome {
    checkBasenamePlace(attestation, basename);
    return this.call("revokeSigner", ...viewAttestation(attestation), ...viewBasename(basename));
  }

  /** Takes a signature off the list again, and returns the next version. */
  pardonSigner(signature: Received): Outcome {
    return this.call("pardonSigner", signature);
  }

  /** Catches up with a list that it signed after its state was saved, and returns the newest. */
  takeList(list: Received): Outcome {
    return this.call("takeList", list);
  }

  /** Lists signatures that are nobody's, so that the cost of a long list can be measured. */
  revokeRandomSigners(count: number): Outcome {
    return this.call("revokeRandomSigners", bigEndian32(SETTINGS.revokedSignatures.parse(count)));
  }

  revokedSignatures(): Accepted {
    return this.produce("revokedSignatures");
  }
}

/** With `split` it is a TPM 2.0, and has `commit`, `hash` and `sign`. Otherwise it is the whole member, with the steps below. */
export class Tpm extends SoftwareTpm {
  static readonly binding = binding;

  /** Checks and pins the group's key. */
  trust(publicKey: Received): Outcome {
    return this.call("trust", publicKey);
  }

  /** Answers the issuer's nonce with a request to join. */
  respond(request: Received): Outcome {
    return this.call("respond", request);
  }

  /** Checks the credential, and keeps it. */
  open(credential: Received): Outcome {
    return this.call("open", credential);
  }

  /** Keeps a list of revoked signatures, if its authority has signed it and it is not older than the last. */
  takeList(list: Received): Outcome {
    return this.call("takeList", list);
  }

  /** Takes what the host's `startSign` returned, and signs against the list. */
  attest(command: Received): Outcome {
    return this.call("attest", command);
  }
}

/** With `split` it drives the TPM, and a basename has at most 124 bytes. Otherwise it trusts no key and only carries messages. */
export class Host extends CommandingHost {
  static readonly binding = binding;

  /** With `split` it checks and keeps a list of revoked signatures. Otherwise it returns the list for the TPM. */
  takeList(list: Received): Outcome {
    return this.call("takeList", list);
  }
}

/** Each of its lists is a file that the group's authority has signed. `link` looks at none of them. */
export class Verifier extends DaaVerifier {
  static readonly binding = binding;

  takeKeys(revokedKeys: Received): Outcome {
    return this.call("takeKeys", revokedKeys);
  }

  takeGroups(revokedGroups: Received): Outcome {
    return this.call("takeGroups", revokedGroups);
  }

  /** From then on every signature must prove against this list of signatures. An older version is refused. */
  takeList(revokedSignatures: Received): Outcome {
    return this.call("takeList", revokedSignatures);
  }

  /** Returns that list, which a platform needs before it signs. */
  revokedSignatures(): Accepted {
    return this.produce("revokedSignatures");
  }
}
