// ECC-DAA's Sign and Verify composed from mcl-wasm's calls: the same steps, hashes and compressed points as ours.
// mcl-wasm gets BN_P256 wrong, so it runs BN_SNARK1, which natively costs the same within 4%.
import { createHash } from "node:crypto";
import mcl from "mcl-wasm";

await mcl.init(mcl.BN_SNARK1);

/** @typedef {import("mcl-wasm").G1} G1 */
/** @typedef {import("mcl-wasm").Fr} Fr */

/** @returns {Fr} */
function randomScalar() {
  const scalar = new mcl.Fr();
  scalar.setByCSPRNG();
  return scalar;
}

/** @returns {Fr} */
function randomWeight() {
  const scalar = new mcl.Fr();
  scalar.setLittleEndian(crypto.getRandomValues(new Uint8Array(16)));
  return scalar;
}

/** @type {(...parts: Uint8Array[]) => Fr} */
function hashToScalar(...parts) {
  const scalar = new mcl.Fr();
  scalar.setLittleEndianMod(createHash("sha256").update(Buffer.concat(parts)).digest());
  return scalar;
}

/** @type {(bytes: Uint8Array) => G1} */
function readPoint(bytes) {
  const point = new mcl.G1();
  point.deserialize(bytes);
  return point;
}

/** @type {(bytes: Uint8Array) => Fr} */
function readScalar(bytes) {
  const scalar = new mcl.Fr();
  scalar.deserialize(bytes);
  return scalar;
}

const P1 = mcl.hashAndMapToG1("P1");
const P2 = mcl.hashAndMapToG2("P2");
const [x, y, sk] = [randomScalar(), randomScalar(), randomScalar()];
const [X, Y] = [mcl.mul(P2, x), mcl.mul(P2, y)];
const issuerKey = Buffer.concat([X.serialize(), Y.serialize()]);
const lines = { X: new mcl.PrecomputedG2(X), Y: new mcl.PrecomputedG2(Y), P2: new mcl.PrecomputedG2(P2) };

const A = mcl.mul(P1, randomScalar());
const B = mcl.mul(A, y);
const D = mcl.mul(B, sk);
const C = mcl.mul(mcl.add(A, D), x);

const message = Buffer.from("attestlab");

/** @typedef {Record<"R" | "S" | "T" | "W" | "J" | "K" | "h" | "s" | "nV" | "nT", Uint8Array>} Signature */

/** Like ours, the TPM decodes the points that the host sends. @type {(basename: string) => Signature} */
export function sign(basename) {
  const nV = crypto.getRandomValues(new Uint8Array(32));
  const l = randomScalar();
  /** @type {(point: G1) => Uint8Array} */
  const blind = (point) => mcl.mul(point, l).serialize();
  const [R, S, T, W] = [blind(A), blind(B), blind(C), blind(D)];
  const J = mcl.hashAndMapToG1(basename).serialize();
  const c = hashToScalar(issuerKey, R, S, T, W, nV);

  const [base, blindedB, r] = [readPoint(J), readPoint(S), randomScalar()];
  const nT = crypto.getRandomValues(new Uint8Array(32));
  const K = mcl.mul(base, sk).serialize();
  const commitments = [mcl.mul(base, r).serialize(), mcl.mul(blindedB, r).serialize()];
  const h = hashToScalar(c.serialize(), message, Buffer.from(basename), J, K, ...commitments, nT);
  return { R, S, T, W, J, K, h: h.serialize(), s: mcl.add(r, mcl.mul(h, sk)).serialize(), nV, nT };
}

/** @type {(signature: Signature, basename: string) => boolean} */
export function verify(signature, basename) {
  const [R, S, T, W] = [readPoint(signature.R), readPoint(signature.S), readPoint(signature.T), readPoint(signature.W)];
  const [J, K, h, s] = [
    readPoint(signature.J),
    readPoint(signature.K),
    readScalar(signature.h),
    readScalar(signature.s),
  ];
  if (!J.isEqual(mcl.hashAndMapToG1(basename))) return false;

  const c = hashToScalar(issuerKey, signature.R, signature.S, signature.T, signature.W, signature.nV);
  const scalars = [s, mcl.neg(h)];
  const commitments = [mcl.mulVec([J, K], scalars).serialize(), mcl.mulVec([S, W], scalars).serialize()];
  const hashed = [
    c.serialize(),
    message,
    Buffer.from(basename),
    signature.J,
    signature.K,
    ...commitments,
    signature.nT,
  ];
  if (!h.isEqual(hashToScalar(...hashed))) return false;

  const [e1, e2] = [randomWeight(), randomWeight()];
  const two = mcl.precomputedMillerLoop2(mcl.mul(R, e1), lines.Y, mcl.mul(mcl.add(R, W), e2), lines.X);
  const third = mcl.precomputedMillerLoop(mcl.neg(mcl.mulVec([S, T], [e1, e2])), lines.P2);
  return mcl.finalExp(mcl.mul(two, third)).isOne();
}

// Our pairing also starts from affine points.
const [P, Q] = [mcl.normalize(A), mcl.normalize(X)];

/** @returns {void} */
export function pair() {
  mcl.pairing(P, Q);
}
