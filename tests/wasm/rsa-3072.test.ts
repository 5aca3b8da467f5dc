import { constants, generateKeyPairSync, publicEncrypt } from "node:crypto";
import { describe, expect, test } from "vitest";
import { BUILDS, onCore } from "../support/builds.ts";
import { counting } from "../support/bytes.ts";
import { caught } from "../support/play.ts";

const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 3072 });
const jwk = privateKey.export({ format: "jwk" });
const [n, p, q] = [jwk.n, jwk.p, jwk.q].map((value) => Buffer.from(value, "base64url"));
const encrypt = (block) => publicEncrypt({ key: publicKey, padding: constants.RSA_NO_PADDING }, block);

describe.each(BUILDS)("$label", (build) => {
  const withKeyHolder = (check) => () => onCore("rsa-3072", build, (recorded) => check(recorded.player().step));

  test(
    "it decrypts what node:crypto encrypted, with the primes in either order",
    withKeyHolder((step) => {
      const largest = Uint8Array.from(n);
      largest[383] -= 1;
      for (const block of [new Uint8Array(384), counting(384), largest]) {
        for (const primes of [
          [p, q],
          [q, p],
        ]) {
          step("chooseKey", ...primes, encrypt(block));
          expect(step("decrypt").bytes).toEqual(block);
        }
      }
    }),
  );

  test(
    "it refuses a short prime and two equal ones, and then has no key",
    withKeyHolder((step) => {
      const block = new Uint8Array(384);
      expect(caught(() => step("chooseKey", p.subarray(1), q, block)).code).toBe("BAD_ARGUMENT");
      expect(caught(() => step("chooseKey", p, p, block)).code).toBe("BAD_ARGUMENT");
      expect(caught(() => step("decrypt")).code).toBe("OUT_OF_ORDER");
    }),
  );
});
