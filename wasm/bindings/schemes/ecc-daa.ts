// attestlab/ecc-daa
import {
  ChallengedHost,
  ChallengingIssuer,
  EndorsedTpm,
  viewBasename,
  viewJoinOptions,
  type Basename,
  type JoinOptions,
} from "../attestation.js";
import type { Binding } from "../binding.js";
import { viewBytesOrText, type BytesOrText } from "../bytes.js";
import type { Outcome } from "../outcome.js";
import { curveWarning, DaaVerifier } from "../pairing-daa.js";
import { REVOKED } from "../revocation.js";
import { viewReceived, type Received } from "../role.js";

export * from "../common-exports.js";
export type { Attestation, Basename, JoinOptions } from "../attestation.js";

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

export class Issuer extends ChallengingIssuer {
  static readonly binding = binding;

  /** Puts a leaked key on the rogue list. */
  revoke(leakedKey: Received): Outcome {
    return this.call("revoke", viewReceived(leakedKey));
  }
}

export class Tpm extends EndorsedTpm {
  static readonly binding = binding;

  /** Supplies D, the last point of the credential. */
  open(command: Received): Outcome {
    return this.call("open", viewReceived(command));
  }

  sign(command: Received, message: BytesOrText, basename?: Basename): Outcome {
    return this.call("sign", viewReceived(command), viewBytesOrText(message, "message"), ...viewBasename(basename));
  }
}

export class Host extends ChallengedHost {
  static readonly binding = binding;

  /** Passes the issuer's request on, and says which key the TPM is to derive. */
  override forwardRequest(request: Received, options: JoinOptions = {}): Outcome {
    return this.call("forwardRequest", viewReceived(request), ...viewJoinOptions(options));
  }

  forwardCredential(credential: Received): Outcome {
    return this.call("forwardCredential", viewReceived(credential));
  }

  /** Randomises the credential, and returns the command for the TPM. */
  startSign(nonce: Received, basename?: Basename): Outcome {
    return this.call("startSign", viewReceived(nonce), ...viewBasename(basename));
  }
}

export class Verifier extends DaaVerifier {
  static readonly binding = binding;
}
