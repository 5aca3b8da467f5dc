// attestlab/ecc-daa
import type { Binding } from "../binding.js";
import { bigEndian32, viewBytesOrText, type BytesOrText } from "../bytes.js";
import { AttestlabError } from "../errors.js";
import type { Accepted, Outcome, Rejected } from "../outcome.js";
import { Role, viewReceived, type Received } from "../role.js";

export * from "../common-exports.js";

const FILES = {
  "bn-cps": {
    simd: new URL("../../prebuilt/ecc-daa-bn-cps.simd.wasm", import.meta.url),
    scalar: new URL("../../prebuilt/ecc-daa-bn-cps.scalar.wasm", import.meta.url),
  },
  "bn-p256": {
    simd: new URL("../../prebuilt/ecc-daa-bn-p256.simd.wasm", import.meta.url),
    scalar: new URL("../../prebuilt/ecc-daa-bn-p256.scalar.wasm", import.meta.url),
  },
};

export type Curve = keyof typeof FILES;

const ORACLE_WARNING =
  "The paper's TPM multiplies any point by its key, so a corrupt host or issuer can recognise old signatures.";

const binding: Binding<Curve, "hardened"> = {
  scheme: "ecc-daa",
  sets: ["bn-cps", "bn-p256"],
  optionGroups: [["hardened"]],
  strongest: { set: "bn-p256", options: ["hardened"] },
  files: ({ set }) => FILES[set],
  params: ({ options }) => ({ hardened: Number(options.includes("hardened")) }),
  warning: ({ options }) => (options.includes("hardened") ? undefined : ORACLE_WARNING),
};

/** Signatures under one basename can be linked. With null or undefined, none can. */
export type Basename = BytesOrText | null | undefined;

/** A signature, with the verifier's nonce and the message that it was made for. */
export interface Attestation {
  signature: Received;
  nonce: Received;
  message: BytesOrText;
}

export interface JoinOptions {
  /** The TPM derives its key from this name and the counter. The default is "issuer". */
  issuerName?: BytesOrText;
  /** The paper's cnt, from 0 (the default) to 2^32 − 1. */
  counter?: number;
}

function viewBasename(basename: Basename): Uint8Array[] {
  return basename === undefined || basename === null ? [] : [viewBytesOrText(basename, "basename")];
}

function viewAttestation({ signature, nonce, message }: Attestation): Uint8Array[] {
  return [viewReceived(signature), viewReceived(nonce), viewBytesOrText(message, "message")];
}

export class Issuer extends Role {
  static readonly binding = binding;
  static readonly role = "issuer";

  /** Makes the key pair, and returns the public key. */
  generateKey(): Accepted {
    return this.produce("generateKey");
  }

  publicKey(): Accepted {
    return this.produce("publicKey");
  }

  /** Lets the TPM with this endorsement key join. It must come from a source you trust. */
  admit(endorsementKey: Received): Outcome {
    return this.call("admit", viewReceived(endorsementKey));
  }

  /** Challenges the TPM that a host names. */
  request(endorsementKey: Received): Outcome {
    return this.call("request", viewReceived(endorsementKey));
  }

  /** Checks the TPM's response, and returns its credential. */
  issue(response: Received): Outcome {
    return this.call("issue", viewReceived(response));
  }

  /** Puts a leaked key on the rogue list. */
  revoke(leakedKey: Received): Outcome {
    return this.call("revoke", viewReceived(leakedKey));
  }
}

export class Tpm extends Role {
  static readonly binding = binding;
  static readonly role = "tpm";

  /** Makes the seed and the endorsement key pair, and returns the endorsement key. */
  generateKey(): Accepted {
    return this.produce("generateKey");
  }

  endorsementKey(): Accepted {
    return this.produce("endorsementKey");
  }

  /** Derives the DAA key, and proves it to the issuer. */
  respond(command: Received): Outcome {
    return this.call("respond", viewReceived(command));
  }

  /** Supplies D, the last point of the credential. */
  open(command: Received): Outcome {
    return this.call("open", viewReceived(command));
  }

  sign(command: Received, message: BytesOrText, basename?: Basename): Outcome {
    return this.call("sign", viewReceived(command), viewBytesOrText(message, "message"), ...viewBasename(basename));
  }

  /** Gives out the DAA key, as a TPM that was broken open would. */
  leakSecret(): Accepted {
    return this.produce("leakSecret");
  }
}

export class Host extends Role {
  static readonly binding = binding;
  static readonly role = "host";

  /** Checks and pins the issuer's public key. */
  trust(publicKey: Received): Outcome {
    return this.call("trust", viewReceived(publicKey));
  }

  /** Learns its TPM's endorsement key. */
  attach(endorsementKey: Received): Outcome {
    return this.call("attach", viewReceived(endorsementKey));
  }

  startJoin(): Accepted {
    return this.produce("startJoin");
  }

  forwardRequest(request: Received, { issuerName = "issuer", counter = 0 }: JoinOptions = {}): Outcome {
    if (counter >>> 0 !== counter) {
      throw new AttestlabError("BAD_ARGUMENT", `counter must be a whole number below 2^32, but got ${counter}.`);
    }
    const name = viewBytesOrText(issuerName, "issuerName");
    return this.call("forwardRequest", viewReceived(request), name, bigEndian32(counter));
  }

  forwardResponse(response: Received): Outcome {
    return this.call("forwardResponse", viewReceived(response));
  }

  forwardCredential(credential: Received): Outcome {
    return this.call("forwardCredential", viewReceived(credential));
  }

  /** Checks the completed credential, and keeps it. */
  finishJoin(response: Received): Outcome {
    return this.call("finishJoin", viewReceived(response));
  }

  /** Randomises the credential, and returns the command for the TPM. */
  startSign(nonce: Received, basename?: Basename): Outcome {
    return this.call("startSign", viewReceived(nonce), ...viewBasename(basename));
  }

  /** Returns the signature. */
  finishSign(response: Received): Outcome {
    return this.call("finishSign", viewReceived(response));
  }
}

export class Verifier extends Role {
  static readonly binding = binding;
  static readonly role = "verifier";

  /** Checks and pins the issuer's public key. */
  trust(publicKey: Received): Outcome {
    return this.call("trust", viewReceived(publicKey));
  }

  /** Returns a fresh nonce, which replaces the one before. */
  challenge(): Accepted {
    return this.produce("challenge");
  }

  /** Checks a signature on the last nonce, and uses that up. On acceptance the bytes are the pseudonym K. */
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

  /** Puts a leaked key on the rogue list. */
  revoke(leakedKey: Received): Outcome {
    return this.call("revoke", viewReceived(leakedKey));
  }
}
