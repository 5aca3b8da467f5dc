// This file is apart from seed.ts so that a role's worker starts without a hash library.
import { messageOf, roleError } from "../../common/errors.js";

const SEED_BYTES = 32;

/** There is no fallback. A stand-in for the system's source that fills in nothing would give everyone the same keys. */
export function freshSeed(role: string): Uint8Array {
  const seed = new Uint8Array(SEED_BYTES);
  try {
    crypto.getRandomValues(seed);
  } catch (cause) {
    throw roleError("NO_RANDOMNESS", `crypto.getRandomValues failed (${messageOf(cause)})`, { role, cause });
  }
  if (seed.some((byte) => byte !== seed[0])) return seed;
  throw roleError("NO_RANDOMNESS", "crypto.getRandomValues gave bytes that are all the same", { role });
}
