// What an issuer needs to let TPMs join by certificate. Only Node has X.509, so `#roots` has two forms.
import type { BytesOrText } from "../../../common/bytes.js";
import { refuseValue } from "../../../common/errors.js";
import type { Accepted, Rejected } from "../../../wasm/bindings/outcome.js";
import type { TpmCurve } from "../definition.js";

/** Each is PEM with any number of certificates, or one certificate in DER. */
export type Certificates = BytesOrText | readonly BytesOrText[];

const KINDS = ["rsa", "p256", "p384", "any"] as const;

/**
 * Many TPMs have certificates for two kinds of endorsement key, and nothing shows that the two belong together. An
 * issuer that takes "any" kind therefore gives such a TPM two identities.
 */
export type EndorsementKeyKind = (typeof KINDS)[number];

export function readKind(given: EndorsementKeyKind): EndorsementKeyKind {
  return KINDS.includes(given) ? given : refuseValue("endorsementKey", `one of ${KINDS.join(", ")}`, given);
}

/** A maker vouches for this endorsement key. Only unwrapping shows that the ECDAA key is in the same TPM. */
export interface Endorsed {
  accepted: true;
  /** SHA-256 of the endorsement key's modulus or coordinates, whatever certificate it came in. */
  id: Uint8Array;
  /** The ECDAA key's point, in compressed form. */
  daaKey: Uint8Array;
  wrap(value: Uint8Array): Accepted;
}

export interface Roots {
  readonly pem: string;
  /** Takes the message "endorsement". */
  check(endorsement: Uint8Array, curve: TpmCurve, kind: EndorsementKeyKind): Endorsed | Rejected;
}
