// The families of pairing-friendly curves. In each, every number follows from one parameter u.

/**
 * @typedef {object} FamilyNumbers
 * @property {bigint} p The field's prime.
 * @property {bigint} q The order of the groups.
 * @property {bigint} eigenvalue It is p modulo q, and short. The Frobenius map multiplies G2 by it.
 * @property {bigint} loop The Miller loop runs over this.
 * @property {number} closingLines So many lines follow that loop.
 * @property {[bigint, bigint, bigint]} basis (a, b) and (b, −c) span the pairs (x, y) with x + λy = 0, for λ = −p².
 * @property {bigint} cubeRoot Multiplying a point's x by this cube root of 1 multiplies a point of G1 by λ.
 */

/** @satisfies {Record<string, (u: bigint) => FamilyNumbers>} */
export const FAMILIES = {
  bn(u) {
    const p = 36n * u ** 4n + 36n * u ** 3n + 24n * u ** 2n + 6n * u + 1n;
    return {
      p,
      q: p - 6n * u * u,
      eigenvalue: 6n * u * u,
      loop: 6n * u + 2n,
      closingLines: 2,
      basis: [6n * u * u + 4n * u + 1n, 2n * u + 1n, 6n * u * u + 2n * u],
      cubeRoot: 18n * u ** 3n + 18n * u ** 2n + 9n * u + 1n,
    };
  },
  bls12(u) {
    const q = u ** 4n - u * u + 1n;
    return {
      p: ((u - 1n) ** 2n * q) / 3n + u,
      q,
      eigenvalue: u,
      loop: u,
      closingLines: 0,
      basis: [u * u, 1n, u * u - 1n],
      cubeRoot: -(u ** 5n - 3n * u ** 4n + 3n * u ** 3n - u + 2n),
    };
  },
};
