import { INTEGERS, RSA_3072 } from "../../wasm/bindings/integers.js";
import { timedStep, type Block } from "./block.js";

/** The search for two primes takes far longer than a decryption, so one key serves throughout. */
const DECRYPTION = timedStep("generateKey", "decrypt").map((phase) => ({ ...phase, timedOnce: !phase.repeats }));

export const INTEGER_BLOCKS: Record<string, Block> = {
  /** One power with a random modulus, base and exponent of 2048 bits each, and nothing precomputed. */
  "modexp-2048": { files: INTEGERS, phases: timedStep("chooseRandom", "power") },
  /** One block, modulo each prime, with no padding and no blinding. */
  "rsa-3072-decrypt": { files: RSA_3072, phases: DECRYPTION },
};
