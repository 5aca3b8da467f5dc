import { GROUPS } from "../../wasm/bindings/groups.js";
import { timedStep, type Block } from "./block.js";

/** On each curve: a whole pairing with nothing precomputed, and a random point times a random scalar. */
export const GROUP_BLOCKS: Record<string, Block> = Object.fromEntries(
  Object.entries(GROUPS).flatMap(([curve, files]): [string, Block][] => [
    [`pairing-${curve}`, { files, phases: timedStep("chooseRandom", "pair") }],
    [`g1-mul-${curve}`, { files, phases: timedStep("chooseRandom", "multiplyG1") }],
  ]),
);
