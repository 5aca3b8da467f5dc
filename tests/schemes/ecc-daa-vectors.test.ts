// ECC-DAA against known answers, and against what the BigInt model makes.
import { describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { cutIntoFields } from "../../dist/workers/transcript.js";
import { curveModel, emac, knownRuns, taggedHash } from "../support/bn-model.ts";
import { BUILDS, LONG, onCore, RecordedCore } from "../support/builds.ts";
import { counting, fieldOf, fromHex, join, readVectors, text, toNumber, withField } from "../support/bytes.ts";
import { playOn, replacing } from "../support/play.ts";

const vectors = readVectors("daa-vectors");
const [message, nonce] = [fromHex(vectors.message), fromHex(vectors.nonce)];
const SETS = resolveTarget("ecc-daa").scheme.binding.sets.filter((set) => set.startsWith("bn-"));
function verifierOn(recorded, publicKey) {
  const { step } = recorded.player({ role: "verifier" });
  expect(step("trust", publicKey).accepted).toBe(true);
  return step;
}

describe.each(BUILDS)("$label", (build) => {
  test("the TPM opens the known ECIES box, and derives and proves its key as specified", () =>
    onCore("ecc-daa-bn-cps", build, (recorded) => {
      const { encode, decode, scalar, multiply, add, hashToScalar, P1, q } = curveModel("bn-cps");
      const [seed, issuerId, counter, xy] = [counting(32), counting(32, 50), counting(4), counting(256)];
      const tpm = recorded.player({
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

describe.each(SETS)("the forgery from identity points, on %s", (set) => {
  const model = curveModel(set);

  async function submitForgery() {
    const recorded = await RecordedCore.open(`ecc-daa-${set}`);
    const publicKey = fromHex(knownRuns("ECC-DAA", set)[0].issuer_key);
    const forgery = model.sign({ publicKey, credential: [null, null, null, null], sk: 42n, nonce, message });
    return { recorded, outcome: verifierOn(recorded, publicKey)("verifyWithNonce", forgery, nonce, message) };
  }

  test("the all-identity forgery is rejected", async () => {
    expect((await submitForgery()).outcome).toEqual({ accepted: false, failedCheck: "not-identity" });
  });

  test("and it is a real forgery: without that one check it is accepted", async () => {
    const { recorded } = await submitForgery();
    recorded.expectAcceptedWithout("not-identity");
  });

  test.runIf(LONG || set !== "bn-p638").each(["", "+hardened"])(
    "every point and scalar of every message%s refuses every bad encoding",
    async (profile) => {
      const target = resolveTarget(`ecc-daa/${set}${profile}`);
      const recorded = await RecordedCore.open(`ecc-daa-${set}`);
      const { messages } = await playOn(recorded, target);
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
            const { rejection } = await playOn(recorded, target, {
              tamper: replacing(index, withField(sent, name, bad)),
            });
            expect(rejection, `${name} of ${sent.name}`).toMatchObject({ role: sent.to, failedCheck: check });
            tried++;
          }
        }
      }
      expect(tried).toBeGreaterThan(130);
    },
  );
});
