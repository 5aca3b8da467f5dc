import { sha3_256 } from "js-sha3";
import { refuseArgument } from "../../common/errors.js";
import { freshSeed } from "./fresh-seed.js";

/** A role's 32 bytes of randomness: fresh, or derived from a text so that a run can be replayed. */
export function seedFor(role: string, text?: string): Uint8Array {
  if (text === undefined) return freshSeed(role);
  if (typeof text !== "string") refuseArgument(`seed must be text, but got ${typeof text}.`);
  // Keyboards differ in how they compose an accent.
  const input = new TextEncoder().encode(`attestlab seed\0${role}\0${text.normalize("NFC")}`);
  return new Uint8Array(sha3_256.arrayBuffer(input));
}

/** Without a text, the role gets a fresh seed, and fresh randomness in each of its steps too. */
export function randomnessFor(role: string, text?: string): { seed: Uint8Array; isUnseeded: boolean } {
  return { seed: seedFor(role, text), isUnseeded: text === undefined };
}
