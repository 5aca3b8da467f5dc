// The table of FSB and of the Fischer–Stern generator: the parities of the decimals of π, highest bit first.

export const PI_TABLE_BYTES = 2048 * 82;

const GUARD_DIGITS = 30;
const DIGITS_PER_TERM = 14;

/**
 * The Chudnovsky series from term `from` up to `to`, by binary splitting.
 * @type {(from: bigint, to: bigint) => { p: bigint, q: bigint, t: bigint }}
 */
function series(from, to) {
  if (to - from === 1n) {
    const p = -(6n * from - 5n) * (2n * from - 1n) * (6n * from - 1n);
    return { p, q: (640320n ** 3n / 24n) * from ** 3n, t: p * (13591409n + 545140134n * from) };
  }
  const middle = (from + to) / 2n;
  const [left, right] = [series(from, middle), series(middle, to)];
  return { p: left.p * right.p, q: left.q * right.q, t: left.t * right.q + left.p * right.t };
}

/**
 * √radicand · 2^bits, good to a few units. Each step of Newton's method doubles the precision.
 * @type {(radicand: number, bits: number) => bigint}
 */
function scaledRoot(radicand, bits) {
  if (bits <= 40) return BigInt(Math.floor(Math.sqrt(radicand) * 2 ** bits));
  const fewer = (bits >> 1) + 8;
  const guess = scaledRoot(radicand, fewer) << BigInt(bits - fewer);
  return (guess + (BigInt(radicand) << BigInt(2 * bits)) / guess) / 2n;
}

/** @type {(length?: number) => Uint8Array} */
export function piTable(length = PI_TABLE_BYTES) {
  const digits = 8 * length + GUARD_DIGITS;
  const bits = Math.ceil(digits * Math.log2(10)) + 32;
  const { q, t } = series(1n, BigInt(Math.ceil(digits / DIGITS_PER_TERM) + 2));
  const scaledPi = (426880n * scaledRoot(10005, bits) * q) / (13591409n * q + t);
  const decimals = ((scaledPi * 10n ** BigInt(digits)) >> BigInt(bits)).toString().slice(1);
  return Uint8Array.from({ length }, (_, at) =>
    [...decimals.slice(8 * at, 8 * at + 8)].reduce((byte, digit) => 2 * byte + (Number(digit) % 2), 0),
  );
}
