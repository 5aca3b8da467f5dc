// Malformed messages, the forgeries, and what the TPM gives away. Conformance flips a bit in every field besides.
import { classroom, run } from "attestlab";
import { describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { deriveBounds, integerRoot } from "../../dist/schemes/v-ldaa/bounds.js";
import { SETS } from "../../dist/schemes/v-ldaa/sets.js";
import { LONG, RecordedCore } from "../support/builds.ts";
import { flipBit, join, text } from "../support/bytes.ts";
import { playOn } from "../support/play.ts";
import { field, fieldOf, hash, pack, ringOf, withField } from "../support/v-ldaa-model.ts";
import { BASENAME, caster, Group, MESSAGE, ok, onModule, refused, SET_NAMES } from "../support/v-ldaa-parties.ts";

const ELEMENT_FIELDS = ["b", "uRA", "ek", "ct", "uH", "uT", "nym", "wH", "t"];

/** Each malformed form of a message, by what is wrong with it. */
function malformedForms(message, { q, width }) {
  const { bytes, fields } = message;
  const names = fields.map(({ name }) => name);
  const tooLarge = pack([q, ...Array(7).fill(0)], width);
  return [
    ["cut short", bytes.slice(0, -1)],
    ["a byte too long", join(bytes, Uint8Array.of(0))],
    ...fields.map(({ name, end }) => [`a bit flipped in ${name}`, flipBit(bytes, 8 * end - 8)]),
    ...names
      .filter((name) => ELEMENT_FIELDS.includes(name))
      .map((name) => [`q in ${name}`, withField(message, name, tooLarge)]),
    ...(names.includes("bsn") ? [0xffffffff, 0xfffffffc, 0x7fffffff] : []).map((length) => [
      `a length of ${length}`,
      withField(message, "bsn", pack([length], 32)),
    ]),
  ];
}

test.each(LONG ? SET_NAMES : ["toy"])(
  "every malformed message of v-ldaa/%s ends the run without a trap",
  async (set) => {
    const target = resolveTarget(`v-ldaa/${set}`);
    const { messages } = await playOn(await RecordedCore.open("v-ldaa"), target);
    const firsts = [...messages.entries()].filter(
      ([index, { name }]) => messages.findIndex((other) => other.name === name) === index,
    );
    expect(firsts).toHaveLength(17);
    const recorded = await RecordedCore.open("v-ldaa");
    for (const [index, message] of firsts) {
      for (const [fault, bytes] of malformedForms(message, ringOf(set))) {
        const { rejection } = await playOn(recorded, target, { tamper: (_, at) => (at === index ? bytes : undefined) });
        recorded.calls.length = recorded.replies.length = 0;
        expect(rejection, `${message.name}, ${fault}`).not.toBeNull();
        if (!/^(a bit|q in)/.test(fault)) expect(rejection.failedCheck, `${message.name}, ${fault}`).toBe("length");
      }
    }
  },
  900_000,
);

describe.each(SET_NAMES)("v-ldaa/%s", (set) => {
  const target = `v-ldaa/${set}`;
  const ring = ringOf(set);
  const isSound = set === "sound";
  const quickOnly = { natively: set === "toy" || set === "128" };

  /** Responses whose squared norm is exactly `total`. */
  function responsesOfNorm({ count, width }, total) {
    const most = (1n << BigInt(width - 1)) - 1n;
    const values = Array(count * ring.d).fill(0n);
    for (let at = 0, left = total; left > 0n; left -= values[at++] ** 2n) {
      values[at] = left >= most ** 2n ? -most : integerRoot(left, 2);
    }
    return pack(values, width);
  }

  test("a malformed certificate or signature is refused, and each norm is held to the last unit", () =>
    onModule(
      "v-ldaa",
      (recorded) => {
        const group = new Group(recorded, set);
        const [verifier, alice] = [group.trusting("verifier"), group.member()];
        const [certificate, signature] = alice.signed(ok(alice.create()));
        const verdictOn = (...both) => verifier.step("verify", ...both, MESSAGE).failedCheck;
        for (const [fault, bytes] of malformedForms(certificate, ring)) {
          const expected = fault.startsWith("q in") ? "coefficient-range" : expect.any(String);
          expect(verdictOn(bytes, signature), fault).toEqual(expected);
        }
        for (const [fault, bytes] of malformedForms(signature, ring))
          expect(verdictOn(certificate, bytes), fault).toBeDefined();

        const { rev, tpm, r, s, z, sig } = deriveBounds(SETS[set]).blocks;
        const atTheBound = (block, verdictWith) =>
          [0n, 1n].map((over) => verdictWith(responsesOfNorm(block, block.betaSquared + over)));
        for (const [name, block] of Object.entries({ zRev: rev, zT: tpm, zR: r, zS: s, zZ: z })) {
          const verdicts = atTheBound(block, (bytes) => verdictOn(withField(certificate, name, bytes), signature));
          expect(verdicts).toEqual([name === "zRev" ? "revocation-signature" : "attestation", "response-norm"]);
        }
        const verdicts = atTheBound(sig, (bytes) => verdictOn(certificate, withField(signature, "z", bytes)));
        expect(verdicts).toEqual(["message-signature", "response-norm"]);
      },
      quickOnly,
    ));

  test("the forgeries pass on the paper's sets only, and no message holds the TPM's secrets", async () => {
    const { messages, steps } = await run(target, { seed: "forgeries", inspect: true });
    const sent = (name) => messages.find((message) => message.name === name).bytes;
    const publicKey = sent("public-key");
    const verdicts = {};
    for (const kind of Object.keys(classroom.CERTIFICATE_FORGERIES)) {
      verdicts[kind] = (await classroom.forgeCertificate(target, publicKey, kind, { seed: "1" })).verdict.failedCheck;
    }
    const keyless = await classroom.forgeSignature(target, publicKey, sent("certificate"), "road clear", { seed: "1" });
    const { verdict, signed } = await classroom.forgeCredential(target, publicKey, { seed: "1" });
    const tooLong = isSound ? "response-norm" : undefined;
    expect(verdicts).toStrictEqual({ linear: tooLong, opening: tooLong, "free-tag": "attestation" });
    expect(keyless.verdict.failedCheck).toBe(set === "128" || set === "256" ? undefined : "response-norm");
    expect([verdict.failedCheck, signed?.verdict.accepted]).toEqual(
      isSound ? ["credential-norm", undefined] : [undefined, true],
    );

    const shown = steps.filter(({ role }) => role === "tpm").flatMap(({ values = [] }) => values);
    const secret = (name) => shown.find((value) => value.name === name).value;
    const starts = [...secret("eT"), secret("e′")].map((poly) => poly.slice(0, 64).map(BigInt));
    const { tpm, sig, rev, key } = deriveBounds(SETS[set]).blocks;
    const widths = [2, 4, 8, 32, 64, tpm.width, sig.width, rev.width, key.width];
    const traces = starts.flatMap((start) => [ring.encode(start), ...widths.map((width) => pack(start, width))]);
    const said = Buffer.concat(messages.filter(({ from }) => from === "tpm").map(({ bytes }) => bytes));
    expect(said.includes(sent("signature"))).toBe(true);
    expect([...traces, Buffer.from(secret("nk"), "hex")].filter((trace) => said.includes(trace))).toEqual([]);
  });

  test("the forger gives the same bytes natively", () =>
    onModule(
      "v-ldaa-classroom",
      async (recorded) => {
        const group = new Group(await RecordedCore.open("v-ldaa"), set);
        const forger = caster(recorded, set)("forger");
        ok(forger.step("trust", group.publicKey));
        for (const kind of Object.keys(classroom.CERTIFICATE_FORGERIES)) {
          const certificate = ok(forger.step("certificate", text(kind), BASENAME));
          expect(ok(forger.step("signKeyless", certificate, MESSAGE)).name).toBe("signature");
        }
      },
      quickOnly,
    ));
});

test("it is the attestation's check alone that stops the free tag", async () => {
  const recorded = await RecordedCore.open("v-ldaa");
  const group = new Group(recorded, "toy");
  const { certificate, signature } = await classroom.forgeCertificate("v-ldaa/toy", group.publicKey, "free-tag");
  expect(group.trusting("verifier").step("verify", certificate, signature, text("attestlab"))).toEqual(
    refused("attestation"),
  );
  recorded.expectAcceptedWithout("attestation");
});

test("a credential's tag must be a nonzero element of its field", () =>
  onModule("v-ldaa", (recorded) => {
    const group = new Group(recorded, "toy");
    const { tpm, host } = group.admitted();
    const request = tpm.step(
      "respond",
      host.step("forwardRequest", group.issuer.step("request", host.step("startJoin"))),
    );
    const credential = tpm.step("open", group.issuer.step("issue", host.step("forwardResponse", request)));
    const i0 = Buffer.from(fieldOf(credential, "i").bytes).readBigUInt64LE();
    for (const tag of [new Uint8Array(32), pack([i0 + SETS.toy.q], 128)]) {
      expect(host.step("finishJoin", withField(credential, "i", tag))).toEqual(refused("tag-range"));
    }
    ok(host.step("finishJoin", credential));
  }));

test("each check of a Join refuses by itself, also under a valid MAC", () =>
  onModule("v-ldaa", (recorded) => {
    const group = new Group(recorded, "toy");
    const { tpm, host } = group.admitted();
    const issuer = group.cast("issuer", { state: group.issuer.save(), params: "inspect=1" });
    const { outcome: challenge, values } = issuer.call("request", [host.step("startJoin").bytes]);
    const command = ok(host.step("forwardRequest", challenge));
    // The lowest bit of C1 is lost in the noise, so only encrypting again shows it.
    expect(tpm.step("respond", flipBit(command.bytes, 4 * challenge.bytes.length))).toEqual(refused("ciphertext"));

    // A corrupt TPM has the channel's key, and so can seal any request.
    const key = Buffer.from(values.find(({ name }) => name === "K").value, "hex");
    const sealed = (bytes) => join(bytes.slice(0, -32), hash("request-mac", [key, bytes.slice(0, -32)]));
    const request = ok(tpm.step("respond", command));
    const verdictWith = (name, bytes) => issuer.step("issue", sealed(withField(request, name, bytes))).failedCheck;
    const ring = ringOf("toy");
    for (const [party, check] of Object.entries({ H: "host-proof", T: "tpm-proof" })) {
      for (const name of [`u${party}`, `c${party}`, `z${party}`]) {
        expect(verdictWith(name, new Uint8Array(fieldOf(request, name).bytes.length)), name).toBe(check);
      }
      expect(verdictWith(`u${party}`, pack(Array(8).fill(ring.q), ring.width))).toBe("coefficient-range");
      const { xi, width } = deriveBounds(SETS.toy).blocks.key;
      expect(verdictWith(`z${party}`, pack(Array(2 * ring.d).fill(2n * xi), width))).toBe("response-norm");
    }
    ok(issuer.step("issue", sealed(request.bytes)));
  }));

test("a forgery says what is wrong with its arguments", async () => {
  const publicKey = new Group(await RecordedCore.open("v-ldaa"), "toy").publicKey;
  await expect(classroom.forgeCertificate("v-ldaa/toy", publicKey, "liner")).rejects.toThrow(/linear/);
  await expect(classroom.forgeCertificate("v-ldaa/128", publicKey, "linear")).rejects.toThrow(/v-ldaa\/128.*"set"/);
  await expect(classroom.forgeCredential("ecc-daa", publicKey)).rejects.toThrow(/not for ecc-daa/);
  await expect(classroom.forgeSignature("v-ldaa/toy", publicKey, new Uint8Array(9), "")).rejects.toThrow(/"length"/);
});

test("a short signature cannot move a cached certificate to another basename", () =>
  onModule("v-ldaa", (recorded) => {
    const group = new Group(recorded, "toy");
    const [verifier, alice] = [group.trusting("verifier"), group.member()];
    ok(verifier.step("verify", ...alice.signed(ok(alice.create())), BASENAME));
    const short = ok(alice.host.step("shortSignature"));
    const moved = withField(short, "bsn", field(text("zone 8")));
    expect(verifier.step("verifyCached", moved, MESSAGE)).toEqual(refused("basename"));
    ok(verifier.step("verifyCached", short, MESSAGE));
  }));

test("a leaked key must be whole and ternary, and a revoked TPM has none to give", () =>
  onModule("v-ldaa", (recorded) => {
    const group = new Group(recorded, "toy");
    const [verifier, alice] = [group.trusting("verifier"), group.member()];
    const { bytes } = ok(alice.tpm.step("leakSecret"));
    expect(verifier.step("revoke", bytes.with(0, 0b10).slice(0, -1))).toEqual(refused("length"));
    expect(verifier.step("revoke", bytes.with(0, 0b10))).toEqual(refused("ternary"));
    ok(verifier.step("revoke", bytes));
    ok(alice.tpm.step("obey", ok(group.issuer.step("order", ok(alice.create())))));
    expect(alice.tpm.step("leakSecret")).toEqual(refused("not-erased"));
  }));
