// attestlab/ecc-daa
import { viewBasename, type Basename } from "../attestation.js";
import type { Binding } from "../binding.js";
import { bigEndian32, viewBytesOrText, type BytesOrText } from "../bytes.js";
import { AttestlabError } from "../errors.js";
import type { Accepted, Outcome } from "../outcome.js";
import { curveWarning, DaaHost, DaaIssuer, DaaVerifier } from "../pairing-daa.js";
import { REVOKED } from "../revocation.js";
import { Role, viewReceived, type Received } from "../role.js";

export * from "../common-exports.js";
export type { Attestation, Basename } from "../attestation.js";

const FILES = {
  "bn-cps": {
    simd: new URL("../../prebuilt/ecc-daa-bn-cps.simd.wasm", import.meta.url),
    scalar: new URL("../../prebuilt/ecc-daa-bn-cps.scalar.wasm", import.meta.url),
  },
  "bn-p256": {
    simd: new URL("../../prebuilt/ecc-daa-bn-p256.simd.wasm", import.meta.url),
    scalar: new URL("../../prebuilt/ecc-daa-bn-p256.scalar.wasm", import.meta.url),
  },
  "bn-p638": {
    simd: new URL("../../prebuilt/ecc-daa-bn-p638.simd.wasm", import.meta.url),
    scalar: new URL("../../prebuilt/ecc-daa-bn-p638.scalar.wasm", import.meta.url),
  },
};

export type Curve = keyof typeof FILES;

const ORACLE_WARNING =
  "The paper's TPM multiplies any point by its key, so a corrupt host or issuer can recognise old signatures.";

const binding: Binding<Curve, "hardened"> = {
  scheme: "ecc-daa",
  sets: ["bn-cps", "bn-p256", "bn-p638"],
  optionGroups: [["hardened"]],
  settings: [REVOKED],
  strongest: { set: "bn-p638", options: ["hardened"] },
  files: ({ set }) => FILES[set],
  params: ({ options }) => ({ hardened: Number(options.includes("hardened")) }),
  warning({ set, options }) {
    const warnings = [curveWarning(set), !options.includes("hardened") && ORACLE_WARNING];
    return warnings.filter(Boolean).join(" ") || undefined;
  },
};

export interface JoinOptions {
  /** The TPM derives its key from this name and the counter. The default is "issuer". */
  issuerName?: BytesOrText;
  /** The paper's cnt, from 0 (the default) to 2^32 − 1. */
  counter?: number;
}

export class Issuer extends DaaIssuer {
  static readonly binding = binding;
  static readonly role = "issuer";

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

export class Host extends DaaHost {
  static readonly binding = binding;
  static readonly role = "host";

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

export class Verifier extends DaaVerifier {
  static readonly binding = binding;
  static readonly role = "verifier";
}
