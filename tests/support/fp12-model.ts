// Fp12 on BigInt, as six pairs: the coefficients of 1, w, ..., w^5 over Fp2.

const made = new Map();

/**
 * An element whose order divides p^4 - p^2 + 1 but not q, as twelve numbers. It is the case that only the
 * second half of the test for GT refuses.
 */
export function cyclotomicElement({ name, data, p, q }) {
  const mod = (a) => ((a % p) + p) % p;
  const beta = BigInt(data.beta.replace("-", "")) * -1n;
  const xi = data.xi.map(BigInt);
  const times = ([a, b], [c, d]) => [a * c + beta * b * d, a * d + b * c];
  const plus = ([a, b], [c, d]) => [a + c, b + d];
  const ONE = [[1n, 0n], ...Array(5).fill([0n, 0n])];

  function multiply(f, g) {
    const wide = Array(12).fill([0n, 0n]);
    f.forEach((a, j) => g.forEach((b, k) => (wide[j + k] = plus(wide[j + k], times(a, b)))));
    return f.map((_, j) => plus(wide[j], times(xi, wide[j + 6])).map(mod));
  }

  function power(f, exponent) {
    let result = ONE;
    for (const bit of exponent.toString(2)) {
      result = multiply(result, result);
      if (bit === "1") result = multiply(result, f);
    }
    return result;
  }

  if (!made.has(name)) {
    const element = power(ONE.with(1, [2n, 3n]), (p ** 6n - 1n) * (p ** 2n + 1n));
    if (String(power(element, q)) === String(ONE)) throw new Error("The element lies in GT.");
    made.set(name, element.flat());
  }
  return made.get(name);
}
