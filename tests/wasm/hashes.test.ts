import { createCipheriv, createHash } from "node:crypto";
import fc from "fast-check";
import { sha3_256, sha3_512, shake128, shake256 } from "js-sha3";
import { describe, expect, test } from "vitest";
import { emac, taggedHash } from "../support/bn-model.ts";
import { BUILDS, onCore } from "../support/builds.ts";
import { counting, fromHex, hex, join, littleEndian, readVectors, text } from "../support/bytes.ts";

const vectors = readVectors("daa-vectors");
const everyLength = Array.from({ length: 345 }, (_, length) => counting(length, length));
const chunks = fc.array(fc.uint8Array({ maxLength: 300, size: "max" }), { maxLength: 7 });
const SEEDED = { seed: 1, numRuns: 100 };

describe.each(BUILDS)("$label", (build) => {
  const withHasher = (check) => () =>
    onCore("hashes", build, (recorded) => {
      const player = recorded.player();
      check((step, ...inputs) => hex(player.step(step, ...inputs).bytes), recorded);
    });

  test(
    "SHA3 and SHAKE equal js-sha3 at every length up to two blocks",
    withHasher((hash) => {
      for (const data of everyLength) {
        const length = 345 - data.length;
        hash("absorb", data);
        expect(hash("digest")).toBe(sha3_256(data));
        expect(hash("sha3512", data)).toBe(sha3_512(data));
        expect(hash("shake128", littleEndian(length, 2), data)).toBe(shake128(data, 8 * length));
        expect(hash("shake256", littleEndian(length, 2), data)).toBe(shake256(data, 8 * length));
      }
    }),
  );

  test(
    "SHA-256, AES-CTR and EMAC equal node:crypto at every length",
    withHasher((hash) => {
      for (const data of [...everyLength, counting(5000)]) {
        const key = counting(32, data.length);
        const cipher = createCipheriv("aes-128-ctr", key.subarray(0, 16), Buffer.alloc(16));
        expect(hash("sha256", data)).toBe(createHash("sha256").update(data).digest("hex"));
        expect(hash("aesCtr", key.subarray(0, 16), data)).toBe(hex(cipher.update(data)));
        expect(hash("emac", key, data)).toBe(hex(emac(key, data)));
      }
    }),
  );

  test(
    "chunking changes no hash",
    withHasher((hash) => {
      const holds = (parts) => {
        const whole = join(...parts);
        for (const part of parts) hash("absorb", part);
        expect(hash("digest")).toBe(createHash("sha3-256").update(whole).digest("hex"));
        expect(hash("sha256", ...parts)).toBe(createHash("sha256").update(whole).digest("hex"));
      };
      fc.assert(fc.property(chunks, holds), SEEDED);
    }),
  );

  test(
    "the known answers of X and EMAC",
    withHasher((hash) => {
      const inputs = [text("abc"), text("")];
      expect(hash("tagged", littleEndian(40, 2), text("kat"), ...inputs)).toBe(vectors["X('kat', 40; 'abc', '')"]);
      expect(hash("tagged", littleEndian(97, 2), text("kat"), ...inputs)).toBe(hex(taggedHash("kat", 97, ...inputs)));
      for (const [message, tag] of Object.entries(vectors.emac.tags)) {
        expect(hash("emac", fromHex(vectors.emac.key), text(message))).toBe(tag);
      }
    }),
  );

  test(
    "the generator gives its preloaded bytes, and then SHAKE256 of FE and the seed",
    withHasher((_, recorded) => {
      const [seed, coins] = [counting(32), counting(5, 200)];
      const player = recorded.player({ seed, coins });
      const drawn = [3, 300, 1].map((length) => hex(player.step("random", littleEndian(length, 2)).bytes));
      expect(drawn.join("")).toBe(hex(coins) + shake256(join(Uint8Array.of(0xfe), seed), 8 * 299));
    }),
  );
});
