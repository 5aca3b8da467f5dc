// The other programs that ours is timed against.
import { randomBytes } from "node:crypto";
import { createSHA3 } from "hash-wasm";
import { HASHES } from "../../dist/schemes/primitives/modules.js";
import { fillerChunks } from "../../dist/schemes/shared/card-flows.js";
import { Core } from "../../dist/wasm/bindings/core.js";
import { loadModule } from "../../dist/wasm/bindings/loader.js";
import { powerModulo } from "../core/curve-math.mjs";
import { pair, sign, verify } from "./mcl-daa.mjs";

/**
 * @typedef {object} Peer
 * @property {string} name
 * @property {string} about
 * @property {() => Promise<() => unknown>} prepare Gives a function that does the peer's work once.
 */

export const LONG_MESSAGE = 25 * 1024 * 1024;
const BITS = 2048n;
const BASENAME = "verifier.example";

/** A peer that did less than the whole job would make the ratio wrong. @type {(holds: boolean, what: string) => void} */
export function expect(holds, what) {
  if (!holds) throw new Error(`The peer is set up wrongly: ${what}`);
}

/**
 * @typedef {object} Signing The calls of `load`, into which each peer's are put.
 * @property {() => { publicKey: Uint8Array, secretKey: Uint8Array }} generateKey
 * @property {(key: Uint8Array, message: Uint8Array) => Uint8Array} sign
 * @property {(key: Uint8Array, message: Uint8Array, signature: Uint8Array) => { accepted: boolean }} verify
 */

/** Both calls start from encoded keys. @type {(load: () => Promise<Signing>) => Peer["prepare"]} */
export const signAndVerify = (load) => async () => {
  const { generateKey, sign, verify } = await load();
  const { publicKey, secretKey } = generateKey();
  const challenge = new Uint8Array(32);
  return () => {
    crypto.getRandomValues(challenge);
    expect(verify(publicKey, challenge, sign(secretKey, challenge)).accepted, "it refuses its own signature");
  };
};

/** @type {(name: string, factory: `createMLDSA${44 | 65}` | `createCrossRsdp${"" | "g"}128${"Fast" | "Balanced"}`) => Peer} */
export const liboqs = (name, factory) => ({
  name,
  about: `sign + verify with ${factory} of @oqs/liboqs-js`,
  prepare: signAndVerify(async () => {
    const scheme = await (await import("@oqs/liboqs-js/sig"))[factory]();
    return {
      generateKey: () => scheme.generateKeyPair(),
      sign: (key, message) => scheme.sign(message, key),
      verify: (key, message, signature) => ({ accepted: scheme.verify(message, signature, key) }),
    };
  }),
});

// No npm package implements the papers' post-quantum schemes, so two current signatures are the units.
export const U = liboqs("U", "createMLDSA44");
export const X = liboqs("X", "createCrossRsdp128Fast");

/** @type {Peer} */
export const nobleEcdsa = {
  name: "noble",
  about: "sign + verify on P-256 in @noble/curves, with fresh randomness",
  prepare: signAndVerify(async () => {
    const { p256 } = await import("@noble/curves/nist.js");
    return {
      generateKey: () => p256.keygen(),
      sign: (key, message) => p256.sign(message, key, { extraEntropy: true }),
      verify: (key, message, signature) => ({ accepted: p256.verify(signature, message, key) }),
    };
  }),
};

/** @type {Peer} */
export const ownHash = {
  name: "our hash of 25 MiB",
  about: "SHA3-256 of the message that this row signs",
  async prepare() {
    const core = await Core.start(await loadModule(HASHES.simd));
    const slot = core.create({ role: "host", params: "", seed: new Uint8Array(32) });
    return () => {
      for (const chunk of fillerChunks(LONG_MESSAGE)) core.step(slot, "absorb", [chunk]);
      core.step(slot, "digest", []);
    };
  },
};

/** @type {Peer} */
export const hashWasm = {
  name: "hash-wasm",
  about: "SHA3-256 of 1 MiB",
  async prepare() {
    const sha3 = await createSHA3(256);
    const mebibyte = Uint8Array.from({ length: 1024 * 1024 }, (_, at) => at);
    return () => void sha3.init().update(mebibyte).digest("binary");
  },
};

/** Draws an odd number of exactly 2048 bits. */
const randomOperand = () => BigInt(`0x${randomBytes(Number(BITS) / 8).toString("hex")}`) | (1n << (BITS - 1n)) | 1n;

/** @type {Peer} */
export const exponentiation = {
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

/** @type {Peer} */
export const pairing = { name: "mcl-wasm pairing", about: "on BN_SNARK1", prepare: async () => pair };

/** @type {Peer} */
export const signing = {
  name: "mcl-wasm sign",
  about: "ECC-DAA composed from its calls, with no tables for the credential",
  prepare: async () => () => void sign(BASENAME),
};

/** @type {Peer} */
export const verifying = {
  name: "mcl-wasm verify",
  about: "the same, with three precomputed Miller loops and one final exponentiation",
  async prepare() {
    const signature = sign(BASENAME);
    expect(!verify({ ...signature, T: signature.R }, BASENAME), "it accepts an altered signature");
    return () => expect(verify(signature, BASENAME), "it refuses its own signature");
  },
};
