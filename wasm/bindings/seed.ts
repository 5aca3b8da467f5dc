import { sha3_256 } from "js-sha3";
import { AttestlabError } from "./errors.js";

const SEED_BYTES = 32;

/** A role's 32 bytes of randomness: fresh, or derived from a text so that a run can be replayed. */
export function seedFor(role: string, text?: string): Uint8Array {
  if (text === undefined) return crypto.getRandomValues(new Uint8Array(SEED_BYTES));
  if (typeof text !== "string") {
    throw new AttestlabError("BAD_ARGUMENT", `seed must be text, but got ${typeof text}.`);
  }
  // Keyboards differ in how they compose an accent.
  const input = new TextEncoder().encode(`attestlab seed\0${role}\0${text.normalize("NFC")}`);
  return new Uint8Array(sha3_256.arrayBuffer(input));
}
