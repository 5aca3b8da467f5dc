// attestlab/ecdaa
import { bigEndian32, viewBytesOrText, type BytesOrText } from "../../common/bytes.js";
import { refuseValue } from "../../common/errors.js";
import type { Outcome, Received } from "../../wasm/bindings/outcome.js";
import { checkBasenamePlace, viewAttestation, viewBasename, type Basename } from "../shared/attestation-inputs.js";
import { BatchingVerifier, ChallengingIssuer } from "../shared/attestation-roles.js";
import { expectationOf, maskOf, type Pcrs, type PcrValues } from "../shared/tpm2/pcrs.js";
import { CommandingHost, SoftwareTpm } from "../shared/tpm2/roles.js";
import { binding } from "./sets.js";

export * from "../shared/exports.js";
export type { Attestation, Basename } from "../shared/attestation-inputs.js";
export type { Shown } from "../shared/batch.js";
export type { Pcrs, PcrValues } from "../shared/tpm2/pcrs.js";
export { load } from "./library.js";
export type * from "./library-types.js";
export type { Curve } from "./sets.js";

export class Issuer extends ChallengingIssuer {
  static readonly binding = binding;
}

export class Tpm extends SoftwareTpm {
  static readonly binding = binding;

  /** TPM2_Quote. Nothing measures into this TPM, so its registers hold zeros. */
  quote(command: Received): Outcome {
    return this.call("quote", command);
  }

  /** A real TPM returns its endorsement certificate here. This one has none, and refuses. */
  endorse(): Outcome {
    return this.call("endorse");
  }
}

/** A basename has 1 to 124 bytes, since it must fit into TPM2_Commit. */
export class Host extends CommandingHost {
  static readonly binding = binding;

  /** Like `startSign`, but `forwardCommitment` then returns the command Quote, for these registers. */
  startQuote(nonce: Received, message: BytesOrText, pcrs: Pcrs, basename?: Basename): Outcome {
    return this.call("startQuote", nonce, viewBytesOrText(message, "message"), maskOf(pcrs), ...viewBasename(basename));
  }

  /** The same for the command Certify. The key at `handle` must have an empty password. */
  startCertify(nonce: Received, message: BytesOrText, handle: number, basename?: Basename): Outcome {
    if (handle >>> 0 !== handle) refuseValue("handle", "a number such as 0x81000001", handle);
    const inputs = [viewBytesOrText(message, "message"), bigEndian32(handle), ...viewBasename(basename)];
    return this.call("startCertify", nonce, ...inputs);
  }

  /** Takes the response to Quote or Certify. It returns the report, or another "commit-command". */
  finishReport(response: Received): Outcome {
    return this.call("finishReport", response);
  }
}

/** A quote, with the verifier's nonce and the message that it was made for. */
export interface Quoted {
  quote: Received;
  nonce: Received;
  message: BytesOrText;
}

/** It takes quotes only in the guarded profile. Without a basename there is no pseudonym, and its bytes are empty. */
export class Verifier extends BatchingVerifier {
  static readonly binding = binding;

  /** Checks a quote of exactly these registers on the last nonce, and uses that up. */
  verifyQuote(quote: Received, message: BytesOrText, expected: PcrValues, basename?: Basename): Outcome {
    const inputs = [viewBytesOrText(message, "message"), expectationOf(expected), ...viewBasename(basename)];
    return this.call("verifyQuote", quote, ...inputs);
  }

  verifyQuoteWithNonce({ quote, ...signed }: Quoted, expected: PcrValues, basename?: Basename): Outcome {
    checkBasenamePlace(signed, basename);
    const inputs = [...viewAttestation({ signature: quote, ...signed }), expectationOf(expected)];
    return this.call("verifyQuoteWithNonce", ...inputs, ...viewBasename(basename));
  }
}
