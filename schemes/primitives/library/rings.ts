// Polynomial rings and samplers. The counterpart is wasm/src/primitives/ring-library/library.c.
import { littleEndian, viewBytes } from "../../../common/bytes.js";
import { refuseArgument } from "../../../common/errors.js";
import { readCount } from "../../../common/setting.js";
import { RING_LIBRARY } from "../modules.js";
import { openLibrary, type PrimitiveOptions } from "./library.js";

/** The C has these rings, given here as n and q. */
const KNOWN_RINGS = [
  [128, 257],
  [256, 7681],
  [256, 8380417],
  [512, 12289],
  [512, 8383489],
  [1024, 12289],
];

/** n residues from 0 to q − 1, in 16 bits each if q is below 2^15. */
export type Polynomial = Uint16Array | Uint32Array;

/** Z_q[x]/(x^n + 1). No operation changes its operands. */
export interface Ring {
  n: number;
  q: number;
  /** An encoded polynomial has this many bytes. */
  bytes: number;
  /** Reduces n integers, which may be negative. */
  from(coefficients: ArrayLike<number>): Polynomial;
  /** The residues from −(q − 1)/2 to (q − 1)/2. */
  centred(a: Polynomial): Int32Array;
  /** Expands the seed with SHAKE256. */
  uniform(seed: Uint8Array): Polynomial;
  add(a: Polynomial, b: Polynomial): Polynomial;
  subtract(a: Polynomial, b: Polynomial): Polynomial;
  /** The product in the ring, by three transforms. */
  multiply(a: Polynomial, b: Polynomial): Polynomial;
  /** The values at ψ, ψ³, ψ⁵, … for the least ψ with ψ^n = −1. */
  transform(a: Polynomial): Polynomial;
  transformBack(a: Polynomial): Polynomial;
  /** For transforms, this is the product in the ring. */
  multiplyEntries(a: Polynomial, b: Polynomial): Polynomial;
  encode(a: Polynomial): Uint8Array;
  /** Fails the check "length" or "coefficient-range". */
  decode(bytes: Uint8Array): Polynomial;
}

export async function loadRing(n: number, q: number, options: PrimitiveOptions = {}): Promise<Ring> {
  if (!KNOWN_RINGS.some((ring) => ring[0] === n && ring[1] === q)) {
    const known = KNOWN_RINGS.map((ring) => `(${ring.join(", ")})`).join(", ");
    refuseArgument(`There is no ring with n = ${n} and q = ${q}. There are ${known}.`);
  }
  const bits = q.toString(2).length;
  const Coefficients = bits <= 15 ? Uint16Array : Uint32Array;
  const role = bits <= 15 ? "narrow-ring" : "wide-ring";
  const call = await openLibrary(RING_LIBRARY, role, options, `n=${n} bits=${bits}`);

  function raw(a: Polynomial): Uint8Array {
    if (!(a instanceof Coefficients) || a.length !== n) refuseArgument("That is no polynomial of this ring. Use from.");
    return new Uint8Array(a.buffer, a.byteOffset, a.byteLength);
  }
  const polynomialFrom = (step: string, ...inputs: Uint8Array[]): Polynomial =>
    new Coefficients(call(step, ...inputs).buffer);

  const ring: Ring = {
    n,
    q,
    bytes: (n * bits) / 8,
    from(coefficients) {
      if (coefficients.length !== n)
        refuseArgument(`A polynomial has ${n} coefficients, but got ${coefficients.length}.`);
      const residues = new Coefficients(n);
      for (let at = 0; at < n; at++) {
        const value = coefficients[at] as number;
        if (!Number.isSafeInteger(value)) refuseArgument(`A coefficient must be a whole number, but got ${value}.`);
        residues[at] = value < 0 || value >= q ? ((value % q) + q) % q : value;
      }
      return residues;
    },
    centred: (a) => new Int32Array(a).map((residue) => (2 * residue > q ? residue - q : residue)),
    uniform: (seed) => polynomialFrom("uniform", viewBytes(seed, "The seed")),
    add: (a, b) => polynomialFrom("add", raw(a), raw(b)),
    subtract: (a, b) => polynomialFrom("subtract", raw(a), raw(b)),
    multiply: (a, b) => ring.transformBack(ring.multiplyEntries(ring.transform(a), ring.transform(b))),
    transform: (a) => polynomialFrom("transform", raw(a)),
    transformBack: (a) => polynomialFrom("transformBack", raw(a)),
    multiplyEntries: (a, b) => polynomialFrom("multiply", raw(a), raw(b)),
    encode: (a) => call("pack", raw(a)),
    decode: (bytes) => polynomialFrom("unpack", viewBytes(bytes, "The encoding")),
  };
  return ring;
}

/** The C knows each width by its index here. */
const SIGMAS = [1.6, 4.51, 215] as const;
const MOST_SAMPLES = 65535;

/** Each expands its seed with SHAKE256, so one seed gives one result. */
export interface Samplers {
  /** Draws uniform numbers from 0 to `bound` − 1. */
  below(seed: Uint8Array, count: number, bound: number): Uint32Array;
  /** Draws distinct numbers below `bound`, in random order. If `count` equals `bound`, they are a permutation. */
  distinct(seed: Uint8Array, count: number, bound: number): Uint16Array;
  /** Draws from the discrete Gaussian around 0. */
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
