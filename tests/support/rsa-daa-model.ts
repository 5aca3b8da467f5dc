// RSA-DAA on BigInt: a second verifier, and the parts that a dishonest party would compute for itself.
import { FIXTURE_PRIMES } from "../../dist/schemes/rsa-daa/fixture.js";
import { inverseOf, productOfPowers, shortest } from "./big-numbers.ts";
import { taggedHash } from "./bn-model.ts";
import { bigEndian, join, toNumber } from "./bytes.ts";

/** These are in bits, as the manual gives them. */
export const LENGTHS = {
  2048: { n: 2048, f: 104, e: 368, spread: 120, v: 2536, hiding: 80, hash: 160, proof: 80, Gamma: 1632, rho: 208 },
  3072: { n: 3072, f: 160, e: 584, spread: 192, v: 3752, hiding: 128, hash: 256, proof: 128, Gamma: 3072, rho: 320 },
};

/** Gives the bits of each field of each kind of message. */
export function fieldBits({ n, f, e, spread, v, hiding, hash: c, Gamma, rho }) {
  const responseFor = (bits) => bits + hiding + c + 1;
  const [sf, sv, sw, sew] = [f, v, n + hiding, e + n + hiding + 1].map(responseFor);
  const share = { c, nT: hiding, sv, sf0: sf, sf1: sf };
  return {
    primes: { p: n / 2, q: n / 2, Gamma, rho },
    key: { n, g1: n, g: n, h: n, S: n, Z: n, R0: n, R1: n, gamma: Gamma, Gamma, rho },
    par: { n, R0: n, R1: n, S: n, Gamma, rho },
    request: { U: n, N: Gamma },
    response: { c, nT: hiding, sf0: sf, sf1: sf, sv: sw, aU: c, nH: hiding },
    credential: { A: n, e, v2: v, c, s: n },
    commitment: { N: Gamma, T: n, masked: Gamma },
    share,
    leakedKey: { f0: sf, f1: sf, v: sv },
    leakedCredential: { A: n, e },
    signature: {
      ...{ zeta: Gamma, T1: n, T2: n, N: Gamma, ...share },
      ...{ se: responseFor(spread), see: responseFor(2 * e + 1), sw, sew, sr: sw, ser: sew },
    },
  };
}

export function codecOf(set) {
  const lengths = LENGTHS[set];
  const widths = (kind) => Object.entries(fieldBits(lengths)[kind]).map(([name, bits]) => [name, Math.ceil(bits / 8)]);
  return {
    LEAST_E: 1n << BigInt(lengths.e - 1),
    joinHalves: (f0, f1) => f0 + (f1 << BigInt(lengths.f)),
    encode: (kind, values) => join(...widths(kind).map(([name, width]) => bigEndian(values[name], width))),
    decode(kind, message) {
      const bytes = message.bytes ?? message;
      let end = 0;
      return Object.fromEntries(
        widths(kind).map(([name, width]) => [name, toNumber(bytes.subarray(end, (end += width)))]),
      );
    },
  };
}

export const { LEAST_E, joinHalves, encode, decode } = codecOf(2048);

export function rsaDaaModel(publicKey, set = 2048) {
  const { LEAST_E, joinHalves, encode, decode } = codecOf(set);
  const [hashBytes, gammaBytes, hidingBytes] = ["hash", "Gamma", "hiding"].map((name) => LENGTHS[set][name] / 8);
  const encoded = (part) => (typeof part === "bigint" ? shortest(part) : part);
  const H = (tag, ...parts) => toNumber(taggedHash(`rsa/${tag}`, hashBytes, ...parts.map(encoded)));
  const key = decode("key", publicKey);
  const { n, g1, g, h, S, Z, R0, R1, Gamma, rho } = key;
  const id = taggedHash("rsa/id", 32, publicKey);
  const modN = (...terms) => productOfPowers(n, ...terms);
  const modGamma = (...terms) => productOfPowers(Gamma, ...terms);
  const base = (role, name) =>
    modGamma([toNumber(taggedHash(`rsa/base-${role}`, gammaBytes + hidingBytes, name)), (Gamma - 1n) / rho]);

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
    const { N, T, masked } = decode("commitment", tpm.commit(bigEndian(zeta, gammaBytes)));
    const shown = { zeta, T1: A, T2: modN([h, e]), N };
    const command = bigEndian(hashForTpm(shown, [T, 1n, 1n, masked], nonce, basename), hashBytes);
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
  function issue({ U, nH, e, v2 = 1n << BigInt(LENGTHS[set].v - 1), negate = false }) {
    const { p, q } = decode("primes", FIXTURE_PRIMES[set]);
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
