import { randomBytes } from "node:crypto";
import { powerModulo } from "../../core/curve-math.mjs";
import { expect } from "../row.mjs";

/** @import { Peer, Row } from "../row.mjs" */

const BITS = 2048n;

/** An odd number of exactly 2048 bits. */
const randomOperand = () => BigInt(`0x${randomBytes(Number(BITS) / 8).toString("hex")}`) | (1n << (BITS - 1n)) | 1n;

/** @type {Peer} */
const exponentiation = {
  name: "gmp-wasm",
  about: "one mpz_powm with 2048-bit operands that are already in its memory",
  async prepare() {
    const { binding: gmp } = await (await import("gmp-wasm")).init();
    /** @type {(value: bigint) => number} */
    const store = (value) => {
      const number = gmp.mpz_t();
      gmp.mpz_init_set_str(number, gmp.malloc_cstr(value.toString(16)), 16);
      return number;
    };
    const values = /** @type {const} */ ([randomOperand(), randomOperand(), randomOperand()]);
    const [power, base, exponent, modulus] = [store(0n), store(values[0]), store(values[1]), store(values[2])];
    const work = () => gmp.mpz_powm(power, base, exponent, modulus);
    work();
    expect(gmp.mpz_cmp(power, store(powerModulo(...values))) === 0, "its power differs from BigInt's");
    return work;
  },
};

/** @type {Row[]} */
export const ROWS = [
  { target: "primitive/modexp-2048", phases: ["run"], peer: exponentiation, kind: "speedup", must: 1.7, goal: 2.5 },
  { target: "rsa-daa/2048", phases: ["sign", "verify"], peer: exponentiation, kind: "cost", must: 12, goal: 4 },
];
