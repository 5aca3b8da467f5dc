import { littleEndian, viewBytes } from "../../../common/bytes.js";
import { refuseArgument } from "../../../common/errors.js";
import { readCount } from "../../../common/setting.js";
import { RING_LIBRARY } from "../modules.js";
import { openLibrary, type PrimitiveOptions } from "./library.js";

/** In the order of wasm/src/primitives/ring-library/library.c. */
const SIGMAS = [1.6, 4.51, 215] as const;
const MOST_SAMPLES = 65535;

/** Each expands its seed with SHAKE256, so one seed gives one result. */
export interface Samplers {
  /** Uniform numbers from 0 to `bound` − 1. */
  below(seed: Uint8Array, count: number, bound: number): Uint32Array;
  /** Distinct numbers below `bound`, in random order. With `count` equal to it, a permutation. */
  distinct(seed: Uint8Array, count: number, bound: number): Uint16Array;
  /** The discrete Gaussian around 0. */
  gaussian(seed: Uint8Array, count: number, sigma: (typeof SIGMAS)[number]): Int16Array;
}

export async function loadSamplers(options: PrimitiveOptions = {}): Promise<Samplers> {
  const call = await openLibrary(RING_LIBRARY, "sampler", options);
  function draw(step: string, seed: Uint8Array, count: number, number: number): ArrayBuffer {
    const counted = littleEndian(readCount("The count", count, 0, MOST_SAMPLES), 4);
    return call(step, viewBytes(seed, "The seed"), counted, littleEndian(number, 4)).buffer;
  }
  return {
    below: (seed, count, bound) =>
      new Uint32Array(draw("below", seed, count, readCount("The bound", bound, 1, 2 ** 32 - 1))),
    distinct: (seed, count, bound) =>
      new Uint16Array(draw("distinct", seed, count, readCount("The bound", bound, count, MOST_SAMPLES))),
    gaussian(seed, count, sigma) {
      if (!SIGMAS.includes(sigma)) refuseArgument(`sigma must be one of ${SIGMAS.join(", ")}, but got ${sigma}.`);
      return new Int16Array(draw("gaussian", seed, count, SIGMAS.indexOf(sigma)));
    },
  };
}
