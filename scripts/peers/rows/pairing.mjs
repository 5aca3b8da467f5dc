import { pair, sign, verify } from "../mcl-daa.mjs";
import { expect } from "../row.mjs";

/** @import { Peer, Row } from "../row.mjs" */

const BASENAME = "verifier.example";

/** @type {Peer} */
const pairing = { name: "mcl-wasm pairing", about: "on BN_SNARK1", prepare: async () => pair };

/** @type {Peer} */
const signing = {
  name: "mcl-wasm sign",
  about: "ECC-DAA composed from its calls, with no tables for the credential",
  prepare: async () => () => void sign(BASENAME),
};

/** @type {Peer} */
const verifying = {
  name: "mcl-wasm verify",
  about: "the same, with three precomputed Miller loops and one final exponentiation",
  async prepare() {
    const signature = sign(BASENAME);
    expect(!verify({ ...signature, T: signature.R }, BASENAME), "it accepts an altered signature");
    return () => expect(verify(signature, BASENAME), "it refuses its own signature");
  },
};

/** @type {Row[]} */
export const ROWS = [
  { target: "primitive/pairing-bn-p256", phases: ["run"], peer: pairing, kind: "speedup", must: 1.5, goal: 2 },
  { target: "ecc-daa/bn-p256", phases: ["sign"], peer: signing, kind: "speedup", must: 1.2, goal: 2 },
  { target: "ecc-daa/bn-p256", phases: ["verify"], peer: verifying, kind: "speedup", must: 1.5, goal: 2 },
];
