import { checkPrimeSync, constants, generateKeyPairSync, privateDecrypt, publicEncrypt } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inverseOf, productOfPowers, shortest } from "../support/big-numbers.ts";
import { BUILDS, LONG, onCore } from "../support/builds.ts";
import { counting, fieldOf, flipBit, text, toNumber } from "../support/bytes.ts";
import { caught } from "../support/play.ts";

const ones = (bits) => (1n << BigInt(bits)) - 1n;
const repeated = (digit, width, bits) => ((digit * ones(width * 240)) / ones(width)) & ones(bits);

/** Words of 0 and of all ones are what reach the rare branches of carrying and of division. */
const word = fc.oneof(fc.constantFrom(0n, 1n, ones(31), 1n << 31n, ones(32)), fc.bigInt(0n, ones(32)));
const number = (bits) =>
  fc
    .tuple(fc.array(word, { minLength: 96, maxLength: 96 }), fc.integer({ min: 0, max: bits }))
    .map(([words, length]) => words.reduce((value, next) => (value << 32n) | next) & ones(length));
const oddModulus = number(2048).map((value) => (value < 2n ? 3n : value | 1n));

const holdsFor = (numRuns, ...parts) =>
  fc.assert(fc.property(...parts), { seed: 1, numRuns: numRuns * (LONG ? 20 : 1) });

const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const jwk = privateKey.export({ format: "jwk" });
const [n, p, q] = [jwk.n, jwk.p, jwk.q].map((value) => toNumber(Buffer.from(value, "base64url")));
const label = text("DAA-JOIN");
const oaep = (key) => ({ key, oaepHash: "sha256", oaepLabel: label });

describe.each(BUILDS)("$label", (build) => {
  const withIntegers = (check) => () =>
    onCore("integers", build, (recorded) => {
      const { step } = recorded.player();
      const call = (name, ...inputs) => step(name, ...inputs.map((x) => (typeof x === "bigint" ? shortest(x) : x)));
      check((name, ...inputs) => toNumber(call(name, ...inputs).bytes), call);
    });

  test(
    "quotient, remainder, product and inverse equal BigInt's",
    withIntegers((_, call) => {
      const divisor = number(3072).map((value) => (value < 2n ? 2n : value));
      holdsFor(300, number(3072), divisor, (a, b) => {
        const output = call("calculate", a, b);
        const results = output.fields.map(({ name }) => toNumber(fieldOf(output, name)));
        expect(results).toEqual([a / b, a % b, (a * b) & ones(3072), inverseOf(a, b)]);
      });
    }),
  );

  test(
    "so do the remainder and both inverses that work in constant time",
    withIntegers((_, call) => {
      const atLeast = (least, bits) => number(bits).map((value) => (value < least ? least : value));
      const agrees = (a, b) => {
        const output = call("calculateInConstantTime", a, b);
        expect(output.fields.map(({ name }) => toNumber(fieldOf(output, name)))).toEqual([a % b, inverseOf(a, b)]);
      };
      holdsFor(60, number(3072), atLeast(2n, 3072), (a, b) => agrees(a, b | 1n));
      holdsFor(60, atLeast(2n, 200), atLeast(2n, 1536), (a, b) => agrees(a | 1n, b & ~1n));
    }),
  );

  test(
    "products of powers equal BigInt's, with tables and without",
    withIntegers((result) => {
      const terms = fc.array(fc.tuple(number(3072), number(200)), { maxLength: 3 });
      holdsFor(60, oddModulus, terms, (m, pairs) => {
        expect(result("power", m, ...pairs.flat())).toBe(productOfPowers(m, ...pairs));
      });
      holdsFor(12, oddModulus, number(2048), number(3072), fc.bigInt(1n, 999n), (m, base, exponent, uses) => {
        const expected = productOfPowers(m, [base, exponent]);
        const tabled = [0n, 1n].map((isSecret) => result("tabledPower", m, base, exponent, uses, isSecret));
        expect([...tabled, result("power", m, base, exponent)]).toEqual([expected, expected, expected]);
      });
    }),
  );

  test(
    "columns do not overflow when every digit is as large as it can be",
    withIntegers((result) => {
      const radix = 1n << (build.variant === "simd" ? 2080n : 2128n);
      const extremes = (bits) => [ones(bits), repeated(4095n, 13, bits), repeated(4096n, 13, bits)];
      for (const m of extremes(2048).map((value) => value | (1n << 2047n) | 1n)) {
        for (const digits of [...extremes(2046), m - 1n, 0n]) {
          const base = (digits * inverseOf(radix, m)) % m; // so that its Montgomery form has those digits
          expect(result("power", m, base, 3n)).toBe(base ** 3n % m);
          expect(result("power", m, base, 1n, base, 1n)).toBe(base ** 2n % m);
        }
      }
    }),
  );

  test(
    "the prime test agrees with OpenSSL, also on Carmichael numbers and strong pseudoprimes",
    withIntegers((result) => {
      const small = Array.from({ length: 130 }, (_, value) => BigInt(value));
      const liars = [561n, 2047n, 3215031751n, 3825123056546413051n, 318665857834031151167461n, ones(67), n];
      for (const value of [...small, ...liars, 65537n, ones(127), ones(521)]) {
        expect(result("isPrime", value) === 1n, `${value}`).toBe(checkPrimeSync(value));
      }
    }),
  );

  test(
    "the sieve skips no prime and no safe prime",
    withIntegers((result) => {
      for (const [stride, safe] of [
        [2n, 0n],
        [2n * 3n * 1009n, 0n],
        [4n, 1n],
      ]) {
        const start = (1n << 70n) + 3n;
        let expected = start;
        while (!checkPrimeSync(expected) || (safe && !checkPrimeSync(expected / 2n))) expected += stride;
        expect(result("nextPrime", start, stride, safe)).toBe(expected);
      }
      expect(result("nextPrime", ones(64) - 2n, 2n, 0n)).toBe(0n); // the next one has 65 bits
    }),
  );

  test(
    "OAEP agrees with node:crypto in both directions",
    withIntegers((_, call) => {
      for (const plain of [0, 20, 190].map((length) => counting(length))) {
        const sealed = call("encrypt", n, label, plain).bytes.slice(-256);
        expect(new Uint8Array(privateDecrypt(oaep(privateKey), sealed))).toEqual(plain);
        const theirs = publicEncrypt(oaep(publicKey), plain);
        expect(call("decrypt", p, q, theirs, BigInt(plain.length), label).bytes).toEqual(plain);
      }
    }),
  );

  test(
    "OAEP refuses another label, length or padding, all alike",
    withIntegers((_, call) => {
      const sealed = new Uint8Array(publicEncrypt(oaep(publicKey), counting(20)));
      const raw = (key) => ({ key, padding: constants.RSA_NO_PADDING });
      const block = new Uint8Array(privateDecrypt(raw(privateKey), sealed));
      const refusals = [
        [sealed, 20n, text("other")],
        [sealed, 19n, label],
        [sealed, 21n, label],
        [toNumber(sealed) + n, 20n, label],
        ...[0, 8, 300, 2047].map((bit) => [publicEncrypt(raw(publicKey), flipBit(block, bit)), 20n, label]),
      ];
      for (const inputs of refusals) expect(call("decrypt", p, q, ...inputs).failedCheck).toBe("decryption");
    }),
  );

  test(
    "a modulus that is even, 1 or too long is a typed error",
    withIntegers((result) => {
      for (const m of [0n, 1n, 10n, ones(2049)])
        expect(caught(() => result("power", m, 2n, 2n)).code).toBe("BAD_ARGUMENT");
    }),
  );
});
