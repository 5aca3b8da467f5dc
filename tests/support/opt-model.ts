// A signer of DAA_OPT on BigInt that holds the whole key. It shares nothing with the C code.
import { curveModel, sha256, taggedHash } from "./bn-model.ts";
import { fromHex, join, text, toNumber } from "./bytes.ts";

export function optModel(set) {
  const model = curveModel(set);
  const { q, P1, add, multiply, encode, scalar, invert, data } = model;
  const [g1, h0] = ["g1", "h0"].map((name) => model.hashToG1("opt/gen", text(name)));
  const sum = (...terms) => terms.map(([k, P]) => multiply(k, P)).reduce(add);
  const reduced = (k) => scalar(((k % q) + q) % q);

  function challenge(nonce, digest) {
    const digits = nonce.toString(16);
    return toNumber(sha256(fromHex(digits.length % 2 === 0 ? digits : `0${digits}`), digest)) % q;
  }

  /**
   * A signature with a valid proof, on a credential that was issued under `gamma`. With a basename,
   * `pseudonymOf(k)` must give the encoding of e(G, J)^k.
   */
  function sign({ publicKey, gamma, gsk, nonce, message, tpmNonce = 77n, basename, pseudonymOf }) {
    const [x, u, t1, t2, b] = [11n, 12n, 13n, 14n, 15n];
    const masks = [21n, 22n, 23n, 24n, 25n];
    const [rh, rx, ru, r2, r3] = masks;
    const t3 = invert(t1, q);
    const Y = sum([1n, g1], [gsk, P1], [u, h0]);
    const T1 = multiply(t1 * invert(gamma + x, q), Y);
    const [T2, blindY] = [sum([t1, Y], [-x, T1]), sum([t1, Y], [-t2, h0])];
    const show = (k) => (basename ? pseudonymOf(k) : encode(multiply(b * k, P1)));
    const shown = join(encode(T1, T2, blindY), basename ? new Uint8Array() : show(1n), show(gsk));
    const commitments = join(encode(sum([rh, P1], [-r3, blindY], [ru, h0]), sum([r2, h0], [-rx, T1])), show(rh));

    const optional = basename ? join(Uint8Array.of(1), basename) : Uint8Array.of(0);
    const bound = taggedHash(
      "opt/sign",
      32,
      publicKey.subarray(0, 4 * data.bytes),
      shown,
      commitments,
      optional,
      nonce,
    );
    const c = challenge(tpmNonce, sha256(text("DAAS"), bound, sha256(message)));
    const responses = [gsk, x, u - t2 * t3, t2, t3].map((secret, at) => masks[at] + c * secret);
    return { c, signature: join(shown, ...[c, ...responses, tpmNonce].map(reduced)) };
  }

  /** Whether [s]G = E + [c]tpk. */
  const responseHolds = ({ tpk, E, nonce, s, digest }) =>
    String(multiply(s, P1)) === String(add(E, multiply(challenge(nonce, digest), tpk)));

  return { ...model, sign, responseHolds };
}
