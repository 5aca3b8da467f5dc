// `load` of ML-DSA, ECDSA and CROSS: against other programs, and with bad input.
import { createPrivateKey, createPublicKey, ECDH, randomBytes, sign, verify } from "node:crypto";
import { p256 } from "@noble/curves/nist.js";
import * as noble from "@noble/post-quantum/ml-dsa.js";
import * as oqs from "@oqs/liboqs-js/sig";
import { Card as CrossCard, load as loadCross } from "attestlab/cross";
import { load as loadEcdsa } from "attestlab/ecdsa";
import { load as loadMlDsa } from "attestlab/ml-dsa";
import * as mlDsaSig from "attestlab/ml-dsa-sig";
import { describe, expect, test } from "vitest";
import { Subject } from "../../dist/node/conformance/subject.js";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { RecordedCore } from "../support/builds.ts";
import { bigEndian, counting, flipBit, join, text, toNumber } from "../support/bytes.ts";
import { caught, replacing } from "../support/play.ts";

const ACCEPTED = { accepted: true };
const MESSAGE = text("A message.");
const ORDER = p256.Point.Fn.ORDER;

const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

async function fromLiboqs(factory) {
  const scheme = await oqs[factory]();
  return {
    generateKey: () => scheme.generateKeyPair(),
    sign: (key, message) => scheme.sign(message, key),
    verify: (key, message, signature) => scheme.verify(message, signature, key),
  };
}

const fromNoble = (scheme, options = {}) => ({
  generateKey: () => scheme.keygen(),
  sign: (key, message) => scheme.sign(message, key, options),
  verify: (key, message, signature) => scheme.verify(signature, message, key, options),
});

function jwkOf(publicKey) {
  const point = ECDH.convertKey(publicKey, "prime256v1", undefined, undefined, "uncompressed");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((part) => part.toString("base64url"));
  return { kty: "EC", crv: "P-256", x, y };
}

const RAW = { dsaEncoding: "ieee-p1363" };
const OPENSSL = {
  generateKey: () => p256.keygen(),
  sign(secretKey, message) {
    const key = { ...jwkOf(p256.getPublicKey(secretKey)), d: Buffer.from(secretKey).toString("base64url") };
    return sign("sha256", message, { key: createPrivateKey({ format: "jwk", key }), ...RAW });
  },
  verify: (key, message, signature) =>
    verify("sha256", message, { key: createPublicKey({ format: "jwk", key: jwkOf(key) }), ...RAW }, signature),
};

const PAIRS = [
  ...["44", "65", "87"].flatMap((set) => [
    [`ML-DSA-${set} and noble`, () => loadMlDsa(set), () => fromNoble(noble[`ml_dsa${set}`])],
    [`ML-DSA-${set} and liboqs`, () => loadMlDsa(set), () => fromLiboqs(`createMLDSA${set}`)],
  ]),
  ["ECDSA and noble", loadEcdsa, () => fromNoble(p256, { lowS: false })],
  ["ECDSA and OpenSSL", loadEcdsa, () => OPENSSL],
  ...CrossCard.binding.sets.map((set) => [
    `CROSS ${set} and liboqs`,
    () => loadCross(set),
    () => fromLiboqs(`createCross${set.split("-").map(capitalised).join("")}`),
  ]),
];

test.each(PAIRS)("%s take each other's keys and signatures", async (_, loadOurs, loadTheirs) => {
  const [ours, theirs] = [await loadOurs(), await loadTheirs()];
  for (const [turn, length] of [1, 33, 200, 70_000].entries()) {
    const { publicKey, secretKey } = (turn % 2 === 0 ? ours : theirs).generateKey();
    const message = new Uint8Array(randomBytes(length));
    const [mine, other] = [ours.sign(secretKey, message), theirs.sign(secretKey, message)];
    const why = `key ${Buffer.from(secretKey).toString("hex")}, length ${length}`;
    expect(theirs.verify(publicKey, message, mine), why).toBe(true);
    expect(ours.verify(publicKey, message, other), why).toEqual(ACCEPTED);
    expect(ours.verify(publicKey, flipBit(message, 0), other).accepted, why).toBe(false);
  }
});

describe.each([
  ["ml-dsa", loadMlDsa],
  ["ecdsa", loadEcdsa],
  ["cross", loadCross],
])("%s", (_, load) => {
  test("signs with fresh randomness, and keeps nothing of one call for the next", async () => {
    const { generateKey, keyPairOf, sign, verify } = await load();
    const [one, other] = [generateKey(), generateKey()];
    const signatures = [one, other, one].map(({ secretKey }) => sign(secretKey, "é"));
    expect(signatures[0]).not.toEqual(signatures[2]);
    expect(signatures.map((each) => verify(one.publicKey, text("é"), each).accepted)).toEqual([true, false, true]);
    expect(keyPairOf(one.secretKey)).toEqual(one);
    expect(verify(other.publicKey, "", sign(other.secretKey, ""))).toEqual(ACCEPTED);
  });

  test("a wrong length is a rejection in a public key or a signature, and an error in a secret key", async () => {
    const { generateKey, sign, verify, target } = await load();
    const { publicKey, secretKey } = generateKey();
    const signature = sign(secretKey, MESSAGE);
    const misfits = (right) => [
      new Uint8Array(),
      right.slice(1),
      join(right, Uint8Array.of(0)),
      new Uint8Array(2 ** 24),
    ];
    const verdicts = [
      ...misfits(publicKey).map((key) => verify(key, MESSAGE, signature)),
      ...misfits(signature).map((each) => verify(publicKey, MESSAGE, each)),
    ];
    expect(new Set(verdicts.map(({ failedCheck }) => failedCheck))).toEqual(new Set(["length"]));
    for (const key of misfits(secretKey)) {
      expect(caught(() => sign(key, MESSAGE))).toMatchObject({
        code: "BAD_ARGUMENT",
        message: `These ${key.length} bytes are no secret key of ${target}.`,
      });
    }
    for (const options of [{ contxt: "" }, new ArrayBuffer(3), "context"]) {
      expect(() => sign(secretKey, MESSAGE, options)).toThrow(/no option "contxt"\. \w|must be an object, \w/);
    }
    expect(() => sign(secretKey, "a\ud800")).toThrow("half of a surrogate pair");
    await expect(load("huge")).rejects.toMatchObject({ code: "UNKNOWN_TARGET" });
  });
});

describe("ML-DSA", () => {
  test("a context binds a signature, in the library and in the typed roles", async () => {
    const { generateKey, sign, verify } = await loadMlDsa();
    const { publicKey, secretKey } = generateKey();
    const context = counting(255);
    const signature = sign(secretKey, MESSAGE, { context, deterministic: true });
    expect(signature).toEqual(noble.ml_dsa44.sign(MESSAGE, secretKey, { context, extraEntropy: false }));
    expect(verify(publicKey, MESSAGE, signature, { context })).toEqual(ACCEPTED);
    expect(verify(publicKey, MESSAGE, signature).failedCheck).toBe("signature");
    expect(() => sign(secretKey, MESSAGE, { context: counting(256) })).toThrow("at most 255 bytes");
    for (const length of [0, 63, 65])
      expect(() => sign(secretKey, counting(length), { externalMu: true })).toThrow("64 bytes");

    const [card, reader] = [await mlDsaSig.Card.create(), await mlDsaSig.Reader.create()];
    reader.trust(card.generateKey());
    card.startSign("mail");
    const signed = card.finishSign();
    const holds = (given) => reader.startVerify(signed, given).accepted && reader.finishVerify().accepted;
    expect([holds("mail"), holds("post"), holds()]).toEqual([true, false, false]);
  });

  test("a secret key whose s1 is out of range is refused", async () => {
    const { generateKey, sign } = await loadMlDsa();
    expect(() => sign(generateKey().secretKey.fill(0xff, 128, 129), MESSAGE)).toThrow("no secret key");
  });

  test.each([
    ["ρ", 0],
    ["tr", 64],
    ["t0", 2559],
  ])("a secret key with a damaged %s is refused, since its signatures could give s1 away", async (_, at) => {
    const { generateKey, sign } = await loadMlDsa();
    expect(() => sign(flipBit(generateKey().secretKey, 8 * at), MESSAGE)).toThrow("no secret key");
  });

  test("after a step that throws, a typed role finishes no message", async () => {
    const [card, reader] = [await mlDsaSig.Card.create(), await mlDsaSig.Reader.create()];
    reader.trust(card.generateKey());
    card.startSign();
    const signature = card.finishSign();
    for (const fail of [() => reader.startVerify(new Uint8Array(2 ** 23)), () => reader.absorb(7)]) {
      expect(reader.startVerify(signature).accepted).toBe(true);
      expect(fail).toThrow();
      expect(caught(() => reader.finishVerify()).code).toBe("OUT_OF_ORDER");
    }
    card.startSign();
    expect(() => card.absorb(7)).toThrow("must be bytes");
    expect(caught(() => card.finishSign()).code).toBe("OUT_OF_ORDER");
    expect((await loadMlDsa()).target).toBe(card.target);
  });

  test("hints have one encoding, and z has a bound", async () => {
    const { keyPairOf, sign } = await loadMlDsa();
    const { publicKey, secretKey } = keyPairOf(counting(32));
    const good = sign(secretKey, MESSAGE, { deterministic: true });
    const [hints, ends] = [good.length - 84, good.length - 4];
    const changed = (at, ...values) => join(good.slice(0, at), Uint8Array.from(values), good.slice(at + values.length));
    const used = good.at(-1);
    const repeated = join(
      good.slice(0, hints + used),
      good.slice(hints + used - 1, ends - 1),
      good.slice(ends, -1),
      Uint8Array.of(used + 1),
    );
    const [outOfOrder, notZeros] = [changed(hints, good[hints + 1], good[hints]), changed(ends - 1, 1)];
    const recorded = await RecordedCore.open("ml-dsa-sig");
    const { step } = recorded.player({ role: "reader", params: "set=44" });
    step("trust", publicKey);
    const bad = [outOfOrder, notZeros, repeated, changed(ends + 3, 81), changed(ends + 1, 0), changed(32, 0, 0, 0)];
    expect([good, ...bad].map((each) => step("startVerify", each).failedCheck)).toEqual([
      undefined,
      ...Array(5).fill("hint-encoding"),
      "response-bound",
    ]);
    recorded.expectNativeToAgree();
  });
});

describe("ECDSA", () => {
  const withOtherS = (signature) => join(signature.slice(0, 32), bigEndian(ORDER - toNumber(signature.slice(32)), 32));

  test("the library takes either s and either form of a key, and refuses what is out of range", async () => {
    const { generateKey, sign, verify } = await loadEcdsa();
    const { publicKey, secretKey } = generateKey();
    const signature = sign(secretKey, MESSAGE);
    expect(verify(p256.getPublicKey(secretKey), MESSAGE, withOtherS(signature))).toEqual(ACCEPTED);
    for (const number of [0n, ORDER].map((value) => bigEndian(value, 32))) {
      const altered = [join(number, signature.slice(32)), join(signature.slice(0, 32), number)];
      expect(altered.map((each) => verify(publicKey, MESSAGE, each).failedCheck)).toEqual([
        "scalar-range",
        "scalar-range",
      ]);
      expect(() => sign(number, MESSAGE)).toThrow("no secret key");
    }
    const keys = [publicKey.with(0, 2), publicKey.slice().fill(0xff, 33), flipBit(publicKey, 8 * 60)];
    expect(keys.map((key) => verify(key, MESSAGE, signature).failedCheck)).toEqual([
      "point-prefix",
      "coordinate-range",
      "on-curve",
    ]);
  });

  test("keys at both ends of the range sign as noble does", async () => {
    const { keyPairOf, sign, verify } = await loadEcdsa();
    for (const key of [1n, 2n, 1n << 43n, ORDER - 2n, ORDER - 1n].map((d) => bigEndian(d, 32))) {
      const signature = sign(key, MESSAGE, { deterministic: true });
      expect([keyPairOf(key).publicKey, signature]).toEqual([
        p256.getPublicKey(key, false),
        p256.sign(MESSAGE, key, { lowS: false }),
      ]);
      expect(verify(keyPairOf(key).publicKey, MESSAGE, signature)).toEqual(ACCEPTED);
    }
  });

  test.each(["ecdsa", "ecdsa-sig"])("the target %s refuses the higher s", async (name) => {
    const subject = await Subject.open(resolveTarget(name), {});
    const { messages } = await subject.play();
    const { rejection } = await subject.play({
      tamper: replacing(messages.length - 1, withOtherS(messages.at(-1).bytes)),
    });
    expect(rejection.failedCheck).toBe("low-s");
  });
});

test.each([
  ["balanced", 256, 215, 108],
  ["small", 520, 488, 129],
  ["balanced of RSDP(G)", 256, 220, 101],
  ["small of RSDP(G)", 512, 484, 117],
])("CROSS's %s set has a slot for every cover", (_, t, w, slots) => {
  /** Entry j is the largest cover of a run of rounds of which j are closed. */
  function largest(rounds) {
    if (rounds === 1) return [1, 0];
    const left = 2 ** Math.floor(Math.log2(rounds - 1));
    const [covers, others] = [largest(left), largest(rounds - left)];
    const best = Array(Math.min(rounds, t - w) + 1).fill(0);
    for (const [i, one] of covers.entries())
      for (const [j, other] of others.entries())
        if (i + j < best.length) best[i + j] = Math.max(best[i + j], one + other);
    return best.with(0, 1);
  }
  expect(largest(t)[t - w]).toBeLessThanOrEqual(slots);
});

test.each(["ml-dsa", "ecdsa"])("%s refuses another card's answer, and an old one", async (name) => {
  const subject = await Subject.open(resolveTarget(name), {});
  const [publicKey, , signature] = (await subject.play()).messages;
  const { rejection } = await subject.play({ seed: "impostor", tamper: replacing(0, publicKey.bytes) });
  expect(rejection.failedCheck).toBe("signature");

  subject.withRole("reader", (reader) => {
    const step = (name, ...inputs) => reader.call(name, inputs).outcome;
    step("trust", publicKey.bytes);
    step("challenge");
    expect(step("finish", signature.bytes).accepted).toBe(true);
    expect(() => step("finish", signature.bytes)).toThrow("it has sent no nonce");
    step("challenge");
    expect(step("finish", signature.bytes).failedCheck).toBe("signature");
  });
});
