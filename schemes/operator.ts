// What an attestation scheme's definition says of the operator's jobs. Every issuer also has `admit` and `members`.
import type { Parcel } from "./definition.js";

export interface Operator<Actors = never> {
  /** The messages that the verifier's `link` takes for each signature, before what was signed. */
  attestation: readonly string[];
  /** Breaks a platform open, and returns the inputs of the step that lists its key. */
  leak: (actors: Actors) => Promise<Parcel[]>;
  /** The step that lists a revocation, by role: for a "leaked-key", and for an order under its message's name. */
  listing: Record<string, Record<string, string>>;
  /** Whether one platform's pseudonyms under a basename are equal, so that a revoked one can be looked up, or only near. */
  pseudonyms: "equal" | "near";
  /** If the issuer can revoke with no leaked key: its step, and the message of an attestation that it takes. */
  order?: { step: string; takes: string };
}
