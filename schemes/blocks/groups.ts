import { GROUPS } from "../../wasm/bindings/groups.js";
import { timedStep, type Block } from "./block.js";

/**
 * On each curve: a whole pairing with nothing precomputed, a random point times a random scalar, and the
 * check of an ECC-DAA credential in two ways. Both checks have the lines of the issuer's key ready.
 */
export const GROUP_BLOCKS: Record<string, Block> = Object.fromEntries(
  Object.entries(GROUPS).flatMap(([curve, files]): [string, Block][] => [
    [`pairing-${curve}`, { files, phases: timedStep("chooseRandom", "pair") }],
    [`g1-mul-${curve}`, { files, phases: timedStep("chooseRandom", "multiplyG1") }],
    [`credential-batched-${curve}`, { files, phases: timedStep("chooseCredential", "checkBatched") }],
    [`credential-separate-${curve}`, { files, phases: timedStep("chooseCredential", "checkSeparately") }],
  ]),
);
