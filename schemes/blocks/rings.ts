import { RINGS } from "../../wasm/bindings/rings.js";
import { timedStep, type Block } from "./block.js";

/** A ring is named by its degree and the bits of its modulus. `label` picks the set of LP-LWE. */
const PAPER = { n: 256, bits: 13, sigma: "4.51", label: "dj-paper" };

function ringBlock(step: string, params: Partial<typeof PAPER> = {}): Block {
  return { files: RINGS, params: { ...PAPER, ...params }, phases: timedStep("prepare", step) };
}

/** One forward transform, one Gaussian polynomial, one commitment, and LP-LWE on the paper's set. */
export const RING_BLOCKS: Record<string, Block> = {
  "ntt-128": ringBlock("transform", { n: 128, bits: 9 }),
  "ntt-256": ringBlock("transform"),
  "ntt-512": ringBlock("transform", { n: 512, bits: 14 }),
  "ntt-512-wide": ringBlock("transform", { n: 512, bits: 23 }),
  "gaussian-256": ringBlock("sample"),
  "gaussian-512": ringBlock("sample", { n: 512, bits: 14, sigma: "215" }),
  "lattice-commitment": ringBlock("commit"),
  "lp-lwe-keygen": ringBlock("generateKey"),
  "lp-lwe-encrypt": ringBlock("encrypt"),
  "lp-lwe-decrypt": ringBlock("decrypt"),
};
