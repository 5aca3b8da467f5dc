// attestlab/daa-opt
import type { Outcome, Received } from "../../wasm/bindings/outcome.js";
import { ChallengingIssuer, DaaVerifier } from "../shared/attestation-roles.js";
import { CURVE_EVIDENCE } from "../shared/curves.js";
import { bindSets } from "../shared/sets.js";
import { SETTINGS } from "../shared/settings.js";
import { CommandingHost, SoftwareTpm } from "../shared/tpm2/roles.js";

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
    { name: "bn-p256", files: FILES["bn-p256"], ...CURVE_EVIDENCE["bn-p256"] },
    { name: "bn-p638", files: FILES["bn-p638"], ...CURVE_EVIDENCE["bn-p638"] },
  ],
  { settings: [SETTINGS.revoked] },
);

export class Issuer extends ChallengingIssuer {
  static readonly binding = binding;
}

/** Its key tsk is half of the platform's. The host's `leakSecret` completes a leaked one. */
export class Tpm extends SoftwareTpm {
  static readonly binding = binding;
}

/** `forwardResponse` adds the host's half of the key to the proof. A TPM that pads its nonce must commit again. */
export class Host extends CommandingHost {
  static readonly binding = binding;

  /** Adds hsk to a leaked tsk. The sum is what a verifier revokes. */
  leakSecret(leakedShare: Received): Outcome {
    return this.call("leakSecret", leakedShare);
  }
}

export class Verifier extends DaaVerifier {
  static readonly binding = binding;
}
