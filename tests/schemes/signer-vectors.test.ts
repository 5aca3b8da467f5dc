// ML-DSA and ECDSA against NIST's answers, and CROSS against a model's and its authors'.
import { createCipheriv, createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { load as loadCross } from "attestlab/cross";
import { load as loadEcdsa } from "attestlab/ecdsa";
import { load as loadMlDsa } from "attestlab/ml-dsa";
import { describe, expect, test } from "vitest";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { BUILDS, onCore, RecordedCore } from "../support/builds.ts";
import { counting, hex, join } from "../support/bytes.ts";
import { acvpCases, hasOutsideVectors, readOutside } from "../support/outside-vectors.ts";

const bytes = (text = "") => Buffer.from(text, "hex");
const shake = (...parts) =>
  createHash("shake256", { outputLength: 64 })
    .update(join(...parts))
    .digest();

/** The library takes no randomness from its caller, so these answers go through the card itself. */
function signWithCoins(recorded, { params, secretKey, coins, message, context = bytes() }) {
  const card = recorded.player({ role: "card", params, coins, state: secretKey });
  card.step("startSign", context);
  card.step("absorb", message);
  const signed = { signature: card.step("finishSign").bytes, publicKey: card.step("publicKey").bytes };
  card.stop();
  return signed;
}

/** NIST's generator for known answers: AES-256 CTR_DRBG with no derivation function. */
function nistGenerator(seed) {
  let state = new Uint8Array(48);
  function blocks(length) {
    const cipher = createCipheriv("aes-256-ctr", state.subarray(0, 32), state.subarray(32));
    cipher.update(new Uint8Array(16)); // the counter rises before each block
    const padded = 16 * Math.ceil(length / 16);
    const stream = cipher.update(new Uint8Array(padded + 48));
    state = stream.subarray(padded);
    return stream.subarray(0, length);
  }
  blocks(0);
  state = state.map((byte, at) => byte ^ seed[at]);
  return blocks;
}

describe.each(BUILDS)("$label", (build) => {
  const options = { simd: build.variant === "simd" };
  const { vectors } = JSON.parse(readFileSync(fromRoot("tests/vectors/cross.json"), "utf8"));

  test.each(vectors)("CROSS $set signs as the model does", ({ set, rootSeed, salt, signatureSha256, ...given }) =>
    onCore("cross", build, (recorded) => {
      const [params, message] = [`set=${set}`, bytes(given.message)];
      const coins = bytes(rootSeed + salt);
      const { signature, publicKey } = signWithCoins(recorded, {
        params,
        secretKey: bytes(given.secretKey),
        coins,
        message,
      });
      expect([hex(publicKey), createHash("sha256").update(signature).digest("hex")]).toEqual([
        given.publicKey,
        signatureSha256,
      ]);
      const { step } = recorded.player({ role: "reader", params });
      const outcomes = [
        step("trust", publicKey),
        step("startVerify", signature),
        step("absorb", message),
        step("finishVerify"),
      ];
      expect(outcomes.map(({ accepted }) => accepted)).toEqual([true, true, true, true]);
    }),
  );

  describe.runIf(hasOutsideVectors)("with outside vectors", () => {
    const setOf = ({ parameterSet }) => parameterSet.slice(-2);

    /** NIST's internal interface takes μ, or the bytes that are hashed into it after the key's own hash. */
    function signedIn({ signatureInterface, mu, message, context }, keyHash) {
      if (signatureInterface === "external")
        return { message: bytes(message), context: bytes(context), externalMu: false };
      return { message: mu ? bytes(mu) : shake(keyHash, bytes(message)), context: bytes(), externalMu: true };
    }

    test("ML-DSA makes NIST's keys", async () => {
      for (const each of acvpCases("ml-dsa-acvp/keyGen.json")) {
        const { keyPairOf } = await loadMlDsa(setOf(each), options);
        const expected = { publicKey: new Uint8Array(bytes(each.pk)), secretKey: new Uint8Array(bytes(each.sk)) };
        expect([keyPairOf(bytes(each.seed)), keyPairOf(bytes(each.sk))]).toEqual([expected, expected]);
      }
    });

    test("ML-DSA makes NIST's signatures", async () => {
      const recorded = await RecordedCore.open("ml-dsa-sig", build);
      for (const each of acvpCases("ml-dsa-acvp/sigGen.json")) {
        const secretKey = bytes(each.sk);
        const { message, context, externalMu } = signedIn(each, secretKey.subarray(64, 128));
        const params = `set=${setOf(each)} externalMu=${Number(externalMu)}`;
        const signature = each.deterministic
          ? (await loadMlDsa(setOf(each), options)).sign(secretKey, message, {
              context,
              externalMu,
              deterministic: true,
            })
          : signWithCoins(recorded, { params, secretKey, coins: bytes(each.rnd), message, context }).signature;
        expect(hex(signature), `case ${each.tcId}`).toBe(each.signature.toLowerCase());
      }
    });

    test("ML-DSA gives NIST's verdicts", async () => {
      for (const each of acvpCases("ml-dsa-acvp/sigVer.json")) {
        const { message, ...how } = signedIn(each, shake(bytes(each.pk)));
        const { verify } = await loadMlDsa(setOf(each), options);
        expect(verify(bytes(each.pk), message, bytes(each.signature), how).accepted, `case ${each.tcId}`).toBe(
          each.testPassed,
        );
      }
    });

    const pointOf = ({ qx, qy }) => bytes(`04${qx}${qy}`);

    test("ECDSA makes NIST's keys and signatures, and gives its verdicts", async () => {
      const { keyPairOf, sign, verify } = await loadEcdsa("p256", options);
      for (const each of acvpCases("ecdsa-p256-acvp/keyGen.json")) {
        expect(hex(keyPairOf(bytes(each.d)).publicKey)).toBe(hex(pointOf(each)));
      }
      for (const { d, message, r, s } of acvpCases("ecdsa-p256-acvp/detSigGen.json")) {
        expect(hex(sign(bytes(d), bytes(message), { deterministic: true }))).toBe((r + s).toLowerCase());
      }
      for (const each of acvpCases("ecdsa-p256-acvp/sigVer.json")) {
        expect(verify(pointOf(each), bytes(each.message), bytes(each.r + each.s)).accepted).toBe(each.testPassed);
      }
      for (const each of acvpCases("ecdsa-p256-acvp/keyVer.json")) {
        const { failedCheck } = verify(pointOf(each), "", new Uint8Array(64).fill(1));
        expect(failedCheck === "signature", each.reason).toBe(each.testPassed);
      }
    });

    test.each([...new Set(vectors.map(({ set }) => set))])(
      "CROSS %s rebuilds its authors' file of answers",
      async (set) => {
        const recorded = await RecordedCore.open("cross", build);
        const { verify } = await loadCross(set, options);
        const requests = nistGenerator(counting(48));
        const file = createHash("sha512").update("# CROSS\n\n");
        let name;
        for (let count = 0; count < 100; count++) {
          const [seed, msg] = [requests(48), requests(33 * (count + 1))];
          const draw = nistGenerator(seed);
          const [sk, coins] = [draw(32), join(draw(16), draw(32))];
          const { signature, publicKey: pk } = signWithCoins(recorded, {
            params: `set=${set}`,
            secretKey: sk,
            coins,
            message: msg,
          });
          if (count % 10 === 0) expect(verify(pk, msg, signature)).toEqual({ accepted: true });
          const sm = join(msg, signature);
          for (const [key, value] of Object.entries({
            count,
            seed,
            mlen: msg.length,
            msg,
            pk,
            sk,
            smlen: sm.length,
            sm,
          })) {
            file.update(`${key} = ${typeof value === "number" ? value : hex(value).toUpperCase()}\n`);
          }
          file.update("\n");
          name = `PQCsignKAT_${pk.length}_${signature.length}.rsp`;
        }
        expect(readOutside("cross-kat-hashes/sha_512_sum_KATs")).toContain(`${file.digest("hex")}  ./${name}`);
      },
    );
  });
});
