// attestlab/ecc-daa
import { viewBytesOrText, type BytesOrText } from "../../common/bytes.js";
import type { Outcome, Received } from "../../wasm/bindings/outcome.js";
import { viewBasename, viewJoinOptions, type Basename, type JoinOptions } from "../shared/attestation-inputs.js";
import { ChallengedHost, ChallengingIssuer, BatchingVerifier, EndorsedTpm } from "../shared/attestation-roles.js";
import { CURVE_EVIDENCE } from "../shared/curves.js";
import { bindSets } from "../shared/sets.js";
import { SETTINGS } from "../shared/settings.js";

export * from "../shared/exports.js";
export type { Shown } from "../shared/batch.js";
export type { Attestation, Basename, JoinOptions } from "../shared/attestation-inputs.js";

const FILES = {
  "bn-cps": {
    simd: new URL("../../wasm/prebuilt/ecc-daa-bn-cps.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/ecc-daa-bn-cps.scalar.wasm", import.meta.url),
  },
  "bn-p256": {
    simd: new URL("../../wasm/prebuilt/ecc-daa-bn-p256.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/ecc-daa-bn-p256.scalar.wasm", import.meta.url),
  },
  "bls12-381": {
    simd: new URL("../../wasm/prebuilt/ecc-daa-bls12-381.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/ecc-daa-bls12-381.scalar.wasm", import.meta.url),
  },
  "bn-p638": {
    simd: new URL("../../wasm/prebuilt/ecc-daa-bn-p638.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/ecc-daa-bn-p638.scalar.wasm", import.meta.url),
  },
};

export type Curve = keyof typeof FILES;

const ORACLE_WARNING =
  "The paper's TPM multiplies any point by its key, so a corrupt host or issuer can recognise old signatures.";

const rated = bindSets<Curve, "hardened">(
  "ecc-daa",
  [
    { name: "bn-cps", files: FILES["bn-cps"], ...CURVE_EVIDENCE["bn-cps"], claimedBits: 128 },
    { name: "bn-p256", files: FILES["bn-p256"], ...CURVE_EVIDENCE["bn-p256"] },
    { name: "bls12-381", files: FILES["bls12-381"], ...CURVE_EVIDENCE["bls12-381"] },
    { name: "bn-p638", files: FILES["bn-p638"], ...CURVE_EVIDENCE["bn-p638"] },
  ],
  { options: [{ name: "hardened", mends: ORACLE_WARNING }], settings: [SETTINGS.revoked] },
);

/** BLS12-381 is the cheaper of the two strong curves, and keys to keep take the one with a margin. */
const binding: typeof rated = { ...rated, strongest: { set: "bn-p638", options: ["hardened"] } };

export class Issuer extends ChallengingIssuer {
  static readonly binding = binding;

  /** Puts a leaked key on the rogue list. */
  revoke(leakedKey: Received): Outcome {
    return this.call("revoke", leakedKey);
  }
}

export class Tpm extends EndorsedTpm {
  static readonly binding = binding;

  /** Supplies D, the last point of the credential. */
  open(command: Received): Outcome {
    return this.call("open", command);
  }

  sign(command: Received, message: BytesOrText, basename?: Basename): Outcome {
    return this.call("sign", command, viewBytesOrText(message, "message"), ...viewBasename(basename));
  }
}

export class Host extends ChallengedHost {
  static readonly binding = binding;

  /** Passes the issuer's request on, and says which key the TPM is to derive. */
  override forwardRequest(request: Received, options: JoinOptions = {}): Outcome {
    return this.call("forwardRequest", request, ...viewJoinOptions(options));
  }

  forwardCredential(credential: Received): Outcome {
    return this.call("forwardCredential", credential);
  }

  /** Randomises the credential, and returns the command for the TPM. */
  startSign(nonce: Received, basename?: Basename): Outcome {
    return this.call("startSign", nonce, ...viewBasename(basename));
  }
}

export class Verifier extends BatchingVerifier {
  static readonly binding = binding;
}
