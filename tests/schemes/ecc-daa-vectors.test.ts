// ECC-DAA against known answers, and against what the BigInt model makes.
import { describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/targets.js";
import { cutIntoFields } from "../../dist/workers/transcript.js";
import { curveModel, emac, knownRuns, taggedHash } from "../support/bn-model.ts";
import { BUILDS, hasNative, LONG, onStage, Stage } from "../support/builds.ts";
import { counting, fieldOf, fromHex, join, readVectors, text, toNumber, withField } from "../support/bytes.ts";
import { playOn, replacing } from "../support/play.ts";

const vectors = readVectors("daa-vectors");
const [message, nonce] = [fromHex(vectors.message), fromHex(vectors.nonce)];
const SETS = resolveTarget("ecc-daa").scheme.binding.sets;
function verifierOn(stage, publicKey) {
  const { step } = stage.player({ role: "verifier" });
  expect(step("trust", publicKey).accepted).toBe(true);
  return step;
}

describe.each(BUILDS)("$label", (build) => {
  test("the TPM opens the known ECIES box, and derives and proves its key as specified", () =>
    onStage("ecc-daa-bn-cps", build, (stage) => {
      const { encode, decode, scalar, multiply, add, hashToScalar, P1, q } = curveModel("bn-cps");
      const [seed, issuerId, counter, xy] = [counting(32), counting(32, 50), counting(4), counting(256)];
      const tpm = stage.player({
        role: "tpm",
        params: "hardened=0",
        coins: join(seed, scalar(vectors.ecies.secret)),
      }).step;
      tpm("generateKey");
      const response = tpm("respond", join(issuerId, counter, xy, fromHex(vectors.ecies.sealed), nonce));
      const [Q, v, w] = ["Q", "v", "w"].map((name) => fieldOf(response, name));

      const sk = 1n + (toNumber(taggedHash("cps/prf", 48, text("BN_CPS"), seed, issuerId, counter)) % (q - 1n));
      const U = add(multiply(toNumber(w), P1), multiply(-toNumber(v), decode(Q)));
      expect(Q).toEqual(encode(multiply(sk, P1)));
      expect(toNumber(v)).toBe(hashToScalar("cps/H2", encode(P1, decode(Q), U), xy, nonce));
      expect(fieldOf(response, "γ")).toEqual(emac(fromHex(vectors.ecies.plain), join(encode(P1), Q, v, w)));
    }));
});

describe.each(SETS)("pitfall 17 on %s", (set) => {
  const model = curveModel(set);

  async function submitForgery() {
    const stage = await Stage.open(`ecc-daa-${set}`);
    const publicKey = fromHex(knownRuns("ECC-DAA", set)[0].issuer_key);
    const forgery = model.sign({ publicKey, credential: [null, null, null, null], sk: 42n, nonce, message });
    return { stage, outcome: verifierOn(stage, publicKey)("verifyWithNonce", forgery, nonce, message) };
  }

  test("the all-identity forgery is rejected", async () => {
    expect((await submitForgery()).outcome).toEqual({ accepted: false, failedCheck: "not-identity" });
  });

  test.skipIf(!hasNative)("and it is a real forgery: without that one check it is accepted", async () => {
    const { stage } = await submitForgery();
    expect(stage.replayNatively({ disable: ["not-identity"] }).at(-1)).toMatch(/^0\|pseudonym\|/);
  });

  test.runIf(LONG || set !== "bn-p638").each(["", "+hardened"])(
    "every point and scalar of every message%s refuses every bad encoding",
    async (profile) => {
      const target = resolveTarget(`ecc-daa/${set}${profile}`);
      const stage = await Stage.open(`ecc-daa-${set}`);
      const { messages } = await playOn(stage, target);
      const badScalars = [["scalar-range", model.scalar(model.q)]];
      let tried = 0;
      for (const [index, sent] of messages.entries()) {
        for (const { name, bytes } of cutIntoFields(sent)) {
          const isScalar = ["h", "sx", "sy", "v", "w", "z", "c", "l", "s"].includes(name);
          const isTwistPoint = sent.name === "public-key" && !isScalar; // the TPM only hashes X and Y
          const isPoint = bytes.length === model.data.bytes + 1;
          for (const [check, bad] of [isScalar && badScalars, isTwistPoint && model.badG2, isPoint && model.badG1].find(
            Boolean,
          ) ?? []) {
            const { rejection } = await playOn(stage, target, { tamper: replacing(index, withField(sent, name, bad)) });
            expect(rejection, `${name} of ${sent.name}`).toMatchObject({ role: sent.to, failedCheck: check });
            tried++;
          }
        }
      }
      expect(tried).toBeGreaterThan(130);
    },
  );
});
