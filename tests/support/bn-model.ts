// G1, the hashes and a signer of ECC-DAA on BigInt, @noble/curves and node:crypto. It shares nothing with the C code.
import { createCipheriv, createHash } from "node:crypto";
import { pow } from "@noble/curves/abstract/modular.js";
import { weierstrass } from "@noble/curves/abstract/weierstrass.js";
import { inverseOf } from "./big-numbers.ts";
import { bigEndian, join, readVectors, text, toNumber } from "./bytes.ts";

export const CURVES = readVectors("bn-curves").curves;

const curveName = (set) => set.toUpperCase().replace("-", "_");

export const sha256 = (...parts) =>
  createHash("sha256")
    .update(join(...parts))
    .digest();

export function taggedHash(tag, length, ...parts) {
  const seed = sha256(...[text(tag), ...parts].flatMap((part) => [bigEndian(part.length, 4), part]));
  const blocks = Array.from({ length: Math.ceil(length / 32) }, (_, counter) => sha256(seed, bigEndian(counter, 4)));
  return join(...blocks).slice(0, length);
}

export const knownRuns = (scheme, set) =>
  readVectors("daa-vectors").runs.filter((run) => run.scheme === scheme && run.curve === curveName(set));

export function emac(key, data) {
  const lastBlock = (half, blocks) =>
    createCipheriv("aes-128-cbc", half, Buffer.alloc(16)).update(blocks).subarray(-16);
  const padded = join(data, Uint8Array.of(0x80), new Uint8Array(15 - (data.length % 16)));
  return new Uint8Array(lastBlock(key.subarray(16), lastBlock(key.subarray(0, 16), padded)));
}

/** Points are [x, y], and null is the identity. */
export function curveModel(set) {
  const name = curveName(set);
  const data = CURVES[name];
  const [p, q, b] = [data.p, data.q, data.b].map(BigInt);
  const P1 = data.P1.map(BigInt);
  const Point = weierstrass({ p, n: q, h: 1n, a: 0n, b, Gx: P1[0], Gy: P1[1] });
  const mod = (a) => ((a % p) + p) % p;
  const power = (base, exponent) => pow(mod(base), exponent, p);
  const invert = (a, modulus = p) => inverseOf(((a % modulus) + modulus) % modulus, modulus);

  function add(P, Q) {
    if (!P || !Q) return P ?? Q;
    if (P[0] === Q[0] && P[1] !== Q[1]) return null;
    const slope = P[0] === Q[0] ? 3n * P[0] ** 2n * invert(2n * P[1]) : (Q[1] - P[1]) * invert(Q[0] - P[0]);
    const x = mod(slope ** 2n - P[0] - Q[0]);
    return [x, mod(slope * (P[0] - x) - P[1])];
  }

  function multiply(k, P) {
    const product = P && Point.fromAffine({ x: P[0], y: P[1] }).multiplyUnsafe(((k % q) + q) % q);
    return product && !product.is0() ? Object.values(product.toAffine()) : null;
  }

  function root(a) {
    if (p % 4n === 3n) return power(a, (p + 1n) / 4n);
    const t = power(2n * a, (p - 5n) / 8n);
    return mod(a * t * (2n * a * t * t - 1n));
  }

  function decode(bytes) {
    const x = toNumber(bytes.subarray(1));
    const y = root(mod(x ** 3n + b));
    return [x, y % 2n === BigInt(bytes[0] - 2) ? y : p - y];
  }

  const scalar = (k) => bigEndian(k, data.bytes);
  const encodeOne = (P) =>
    P ? join(Uint8Array.of(2 + Number(P[1] % 2n)), scalar(P[0])) : new Uint8Array(data.bytes + 1);
  const encode = (...points) => join(...points.map(encodeOne));
  const encodeTwist = (Q) => (Q ? join(...Q.flat().map(scalar)) : new Uint8Array(4 * data.bytes));
  const hashToScalar = (tag, ...parts) => toNumber(taggedHash(tag, data.bytes + 16, text(name), ...parts)) % q;

  function hashToG1(tag, message) {
    for (let counter = 0; ; counter++) {
      const x = toNumber(taggedHash(tag, data.bytes + 16, text(name), bigEndian(counter, 4), message)) % p;
      const P = decode(join(Uint8Array.of(2), scalar(x)));
      if (mod(P[1] ** 2n - x ** 3n - b) === 0n) return P;
    }
  }

  /** A signature without a basename, with a valid proof whatever the credential is. */
  function sign({ publicKey, credential, sk, nonce, message }) {
    const [J, r, tpmNonce] = [multiply(5n, P1), 123456789n, new Uint8Array(32)];
    const c = hashToScalar("cps/H4", publicKey.subarray(0, 8 * data.bytes), encode(...credential), nonce);
    const K = multiply(sk, J);
    const points = encode(J, K, multiply(r, J), multiply(r, credential[1]));
    const h = hashToScalar("cps/H5", scalar(c), message, Uint8Array.of(0), points, tpmNonce);
    return join(encode(...credential, J, K), scalar(h), scalar((r + h * sk) % q), nonce, tpmNonce);
  }

  /** Encodings that no reader may accept, each with the check that must refuse it. */
  const badG1 = [
    ["not-identity", encode(null)],
    ["point-prefix", join(Uint8Array.of(4), scalar(P1[0]))],
    ["coordinate-range", join(Uint8Array.of(2), scalar(p))],
    ["coordinate-range", join(Uint8Array.of(2), scalar(p + (P1[0] < 100n ? P1[0] : 1n)))],
    ["on-curve", join(Uint8Array.of(2), scalar(data.x_not_on_curve))],
  ];
  const [[x0, x1], [y0, y1]] = data.P2;
  const outside = [data.twist_point_outside_G2, data.twist_point_of_small_order?.point].filter(Boolean);
  const badG2 = [
    ["not-identity", encodeTwist(null)],
    ["coordinate-range", encodeTwist([p, x1, y0, y1])],
    ["coordinate-range", encodeTwist([x0, x1, y0, p])],
    ["on-curve", encodeTwist([x0, x1, y1, y0])],
    ...outside.map((point) => ["subgroup", encodeTwist(point)]),
  ];

  return {
    name,
    data,
    p,
    q,
    P1,
    invert,
    hashToG1,
    add,
    multiply,
    decode,
    encode,
    encodeTwist,
    scalar,
    hashToScalar,
    sign,
    badG1,
    badG2,
  };
}
