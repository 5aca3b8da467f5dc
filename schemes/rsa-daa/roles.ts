// attestlab/rsa-daa
import { viewBytes, viewBytesOrText, type Bytes, type BytesOrText } from "../../common/bytes.js";
import { checkOptionNames } from "../../common/spelling.js";
import { viewReceived, type Accepted, type Outcome, type Received } from "../../wasm/bindings/outcome.js";
import {
  viewBasename,
  viewJoinOptions,
  type Attestation,
  type Basename,
  type JoinOptions,
} from "../shared/attestation-inputs.js";
import { AttestationHost, AttestationIssuer, AttestationVerifier, EndorsedTpm } from "../shared/attestation-roles.js";
import { bindSets, type ParameterSet } from "../shared/sets.js";
import { SETTINGS } from "../shared/settings.js";

export * from "../shared/exports.js";
export type { Attestation, Basename, JoinOptions };

export type RsaDaaSet = "2048" | "3072";

const PUBLISHED: ParameterSet<RsaDaaSet> = {
  name: "2048",
  files: {
    simd: new URL("../../wasm/prebuilt/rsa-daa.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/rsa-daa.scalar.wasm", import.meta.url),
  },
  estimatedBits: 80,
  weakness: "2004 parameters, about 80 bits.",
  method:
    "The least of its parts, for a key whose primes are secret: the 160-bit hash resists collisions to 80 bits, " +
    "hiding is statistical to 2^-80, the 1632-bit field with its 208-bit subgroup gives about 100 bits, and the " +
    "2048-bit modulus about 112. A quantum computer breaks it.",
};

const MODERN: ParameterSet<RsaDaaSet> = {
  name: "3072",
  files: {
    simd: new URL("../../wasm/prebuilt/rsa-daa-3072.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/rsa-daa-3072.scalar.wasm", import.meta.url),
  },
  estimatedBits: 128,
  isOwnSet: true,
  method:
    "The least of its parts, for a key whose primes are secret. NIST SP 800-57 rates each at 128 bits: the 3072-bit " +
    "modulus, the 3072-bit field, and the 256-bit hash. Hiding is statistical to 2^-128. The 320-bit subgroup keeps 128 " +
    "bits against a host that has the TPM compute up to 2^64 powers (Cheon, 2006; recalled). A quantum computer breaks it.",
};

const binding = bindSets("rsa-daa", [PUBLISHED, MODERN], {
  settings: [SETTINGS.revoked, SETTINGS.freshKey],
  searchesForPrimes: true,
});

export class Issuer extends AttestationIssuer {
  static readonly binding = binding;

  /**
   * Makes a new key pair, and returns the public key. The search for safe primes takes up to a minute or so, and reports to
   * `onProgress`. Throwing from there cancels it, and ends this role.
   */
  override generateKey(options: Pick<JoinOptions, "issuerName"> = {}): Accepted {
    checkOptionNames(options, ["issuerName"]);
    const { issuerName = "issuer" } = options;
    return this.call("generateKey", viewBytesOrText(issuerName, "issuerName")) as Accepted;
  }

  /** Proves that the key is well formed. One proof serves every host. */
  proveKey(): Accepted {
    return this.produce("proveKey");
  }

  /** Checks the request of the TPM that a host names, and challenges that TPM. */
  request(endorsementKey: Received, joinRequest: Received): Outcome {
    return this.call("request", endorsementKey, joinRequest);
  }

  /**
   * Checks the response, and returns the credential. If several joins are open, name one by its endorsement key or
   * by the challenge that `request` returned. The default is the last.
   */
  issue(response: Received, join?: Received): Outcome {
    const named = join === undefined ? [] : [viewReceived(join)];
    return this.call("issue", response, ...named);
  }

  /** Lists a broken platform's secret, if it fits that platform's credential. */
  revoke(leakedKey: Received, leakedCredential: Received): Outcome {
    return this.call("revoke", leakedKey, leakedCredential);
  }

  /** Lists secrets f of 26 bytes each, or 40 in the set 3072, unchecked. They must come from a source you trust. */
  importRogueList(entries: Bytes): Outcome {
    return this.call("importRogueList", viewBytes(entries, "entries"));
  }
}

export class Tpm extends EndorsedTpm {
  static readonly binding = binding;

  /** Derives f, and returns the request for the issuer. An earlier credential lasts until `finishJoin`. */
  startJoin(command: Received): Outcome {
    return this.call("startJoin", command);
  }

  /** Opens the proof that it knows what is in its request. `respond` completes it. */
  commitJoin(): Accepted {
    return this.produce("commitJoin");
  }

  /** Stores its part of the credential. */
  finishJoin(command: Received): Outcome {
    return this.call("finishJoin", command);
  }

  /** Returns the pseudonym, and opens the proof of a signature. */
  commit(command: Received): Outcome {
    return this.call("commit", command);
  }

  /** Completes the proof that `commit` opened. Each proof can be completed once. */
  sign(command: Received, message: BytesOrText): Outcome {
    return this.call("sign", command, viewBytesOrText(message, "message"));
  }
}

export class Host extends AttestationHost {
  static readonly binding = binding;

  /** Checks the key's proof and its primes, with progress. It must pass before a Join. */
  checkKey(proof: Received): Outcome {
    return this.call("checkKey", proof);
  }

  /** Names its TPM to the issuer. */
  endorsementKey(): Accepted {
    return this.produce("endorsementKey");
  }

  /** Returns the first command for the TPM. The name must be the one that the issuer made its key with. */
  startJoin(options: JoinOptions = {}): Accepted {
    return this.call("startJoin", ...viewJoinOptions(options)) as Accepted;
  }

  /** From the issuer's challenge and the TPM's commitment, makes the command that the TPM responds to. */
  forwardChallenge(challenge: Received, commitment: Received): Outcome {
    return this.call("forwardChallenge", challenge, commitment);
  }

  /** Blinds the credential, and returns the command for the TPM's `commit`. */
  startSign(nonce: Received, basename?: Basename): Outcome {
    return this.call("startSign", nonce, ...viewBasename(basename));
  }

  /** Adds its own commitments, and returns the command for the TPM's `sign`. */
  forwardCommitment(commitment: Received): Outcome {
    return this.call("forwardCommitment", commitment);
  }

  /** Gives out A and e, which `revoke` needs beside the TPM's secret. */
  leakCredential(): Accepted {
    return this.produce("leakCredential");
  }
}

export class Verifier extends AttestationVerifier {
  static readonly binding = binding;

  /** Lists a broken platform's secret, if it fits that platform's credential. */
  revoke(leakedKey: Received, leakedCredential: Received): Outcome {
    return this.call("revoke", leakedKey, leakedCredential);
  }

  /** Lists secrets f of 26 bytes each, or 40 in the set 3072, unchecked. They must come from a source you trust. */
  importRogueList(entries: Bytes): Outcome {
    return this.call("importRogueList", viewBytes(entries, "entries"));
  }
}
