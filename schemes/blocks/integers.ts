import { INTEGERS } from "../../wasm/bindings/integers.js";
import { timedStep, type Block } from "./block.js";

/** One power with a random modulus, base and exponent of 2048 bits each, and nothing precomputed. */
export const INTEGER_BLOCKS: Record<string, Block> = {
  "modexp-2048": { files: INTEGERS, phases: timedStep("chooseRandom", "power") },
};
