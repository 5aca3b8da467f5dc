// RSA-DAA on BigInt: a second verifier, and the parts that a dishonest party would compute for itself.
import { FIXTURE_PRIMES } from "../../dist/schemes/rsa-daa/fixture.js";
import { inverseOf, productOfPowers, shortest } from "./big-numbers.ts";
import { taggedHash } from "./bn-model.ts";
import { bigEndian, join, toNumber } from "./bytes.ts";

export const LEAST_E = 1n << 367n;

const WIDTHS = {
  primes: { p: 128, q: 128, Gamma: 204, rho: 26 },
  key: { n: 256, g1: 256, g: 256, h: 256, S: 256, Z: 256, R0: 256, R1: 256, gamma: 204, Gamma: 204, rho: 26 },
  par: { n: 256, R0: 256, R1: 256, S: 256, Gamma: 204, rho: 26 },
  request: { U: 256, N: 204 },
  response: { c: 20, nT: 10, sf0: 44, sf1: 44, sv: 297, aU: 20, nH: 10 },
  credential: { A: 256, e: 46, v2: 317, c: 20, s: 256 },
  commitment: { N: 204, T: 256, masked: 204 },
  share: { c: 20, nT: 10, sv: 348, sf0: 44, sf1: 44 },
  leakedKey: { f0: 44, f1: 44, v: 348 },
  leakedCredential: { A: 256, e: 46 },
  signature: {
    ...{ zeta: 204, T1: 256, T2: 256, N: 204, c: 20, nT: 10, sv: 348, sf0: 44, sf1: 44 },
    ...{ se: 46, see: 123, sw: 297, sew: 343, sr: 297, ser: 343 },
  },
};

export const encode = (kind, values) =>
  join(...Object.entries(WIDTHS[kind]).map(([name, width]) => bigEndian(values[name], width)));

export function decode(kind, message) {
  const bytes = message.bytes ?? message;
  let end = 0;
  const cut = ([name, width]) => [name, toNumber(bytes.subarray(end, (end += width)))];
  return Object.fromEntries(Object.entries(WIDTHS[kind]).map(cut));
}

const H = (tag, ...parts) =>
  toNumber(taggedHash(`rsa/${tag}`, 20, ...parts.map((part) => (typeof part === "bigint" ? shortest(part) : part))));

export const joinHalves = (f0, f1) => f0 + (f1 << 104n);

export function rsaDaaModel(publicKey) {
  const key = decode("key", publicKey);
  const { n, g1, g, h, S, Z, R0, R1, Gamma, rho } = key;
  const id = taggedHash("rsa/id", 32, publicKey);
  const modN = (...terms) => productOfPowers(n, ...terms);
  const modGamma = (...terms) => productOfPowers(Gamma, ...terms);
  const base = (role, name) => modGamma([toNumber(taggedHash(`rsa/base-${role}`, 214, name)), (Gamma - 1n) / rho]);

  function hashForTpm({ zeta, T1, T2, N }, commitments, nonce, basename) {
    const optional = basename ? join(Uint8Array.of(1), basename) : Uint8Array.of(0);
    return H("sign-host", id, zeta, T1, T2, N, ...commitments, optional, nonce);
  }

  function verifies(signature, nonce, message, basename) {
    const values = decode("signature", signature);
    const { zeta, T1, T2, N, c, nT, sv, sf0, sf1, se, see, sw, sew, sr, ser } = values;
    const t = se + c * LEAST_E;
    const commitments = [
      modN([Z, -c], [T1, t], [R0, sf0], [R1, sf1], [S, sv], [h, -sew]),
      modN([T2, -c], [g, sw], [h, t], [g1, sr]),
      modN([T2, -t], [g, sew], [h, see], [g1, ser]),
      modGamma([N, -c], [zeta, joinHalves(sf0, sf1)]),
    ];
    const tpmHash = H("sign-tpm", hashForTpm(values, commitments, nonce, basename), nT);
    return (
      c === H("sign-message", tpmHash, Uint8Array.of(1), message) && (!basename || zeta === base("verifier", basename))
    );
  }

  /** A host that hides nothing, with an honest TPM and any base. */
  function signWithBase({ tpm, host }, zeta, nonce, message, basename) {
    const { A, e } = decode("leakedCredential", host.leakCredential());
    const { N, T, masked } = decode("commitment", tpm.commit(bigEndian(zeta, 204)));
    const shown = { zeta, T1: A, T2: modN([h, e]), N };
    const command = bigEndian(hashForTpm(shown, [T, 1n, 1n, masked], nonce, basename), 20);
    const share = decode("share", tpm.sign(command, message));
    const own = { se: share.c * (e - LEAST_E), see: share.c * e * e, sw: 0n, sew: 0n, sr: 0n, ser: 0n };
    return encode("signature", { ...shown, ...share, ...own });
  }

  /** The proof of Join for f = f0, with fixed masks. Its challenge is even, so it holds for -U too. */
  function proveJoin({ U, N, zeta, f0, v, nI, endorsementKey }) {
    const hostHash = H("join-host", id, U, N, modN([R0, 5n], [S, 7n]), modGamma([zeta, 5n]), nI);
    for (let nT = 0n; ; nT++) {
      const c = H("join-tpm", hostHash, nT, endorsementKey);
      if (c % 2n === 0n) return { c, nT, sf0: 5n + c * f0, sf1: 0n, sv: 7n + c * v, nH: 0n };
    }
  }

  const endorse = ({ zeta, U, N }, sealedNonce) => H("endorse", sealedNonce, encode("par", key), zeta, U, N);

  /** What an issuer with the fixture's primes can send. With `negate`, A is -A under a proof that still holds. */
  function issue({ U, nH, e, v2 = 1n << 2535n, negate = false }) {
    const { p, q } = decode("primes", FIXTURE_PRIMES);
    const order = (p / 2n) * (q / 2n);
    const Q = modN([Z, 1n], [U, -1n], [S, -v2]);
    const d = inverseOf(e, order);
    const A = negate ? n - modN([Q, d]) : modN([Q, d]);
    for (let r = 1n; ; r++) {
      const c = H("issue", id, U, v2, A, e, modN([Q, r]), nH);
      if (c % 2n === 0n) return encode("credential", { A, e, v2, c, s: (((r - c * d) % order) + order) % order });
    }
  }

  return { key, modN, modGamma, base, verifies, signWithBase, proveJoin, endorse, issue };
}
