// RSA-DAA's signatures: known answers, the BigInt model, refusals, linking and rogue tagging.
import { describe, expect, test } from "vitest";
import { taggedHash } from "../support/bn-model.ts";
import { BUILDS, onCore } from "../support/builds.ts";
import {
  bigEndian,
  counting,
  fieldOf,
  flipBit,
  fromHex,
  hex,
  join,
  readVectors,
  text,
  toNumber,
  withField,
} from "../support/bytes.ts";
import { caught } from "../support/play.ts";
import { decode, encode, joinHalves, LEAST_E } from "../support/rsa-daa-model.ts";
import { actor, ISSUER_NAME, prepareParties, respond, sign, TPM_SEED } from "../support/rsa-daa-parties.ts";

const vectors = readVectors("daa-vectors");
const known = vectors.runs.find(({ scheme }) => scheme === "RSA-DAA");
const [message, nonce, shop] = [fromHex(vectors.message), fromHex(vectors.nonce), text("shop.example")];
const { model, open, firstRequest } = await prepareParties();
const { n, Gamma, rho, gamma } = model.key;

const check = (verifier, signature, basename) => verifier.verifyWithNonce(signature, nonce, message, basename);

test.each(BUILDS)("$label: the known signatures verify, until their secret is listed", (build) =>
  onCore("rsa-daa", build, (recorded) => {
    const verifier = actor(recorded, "verifier");
    verifier.trust(fromHex(known.issuer_key));
    const outcomes = () =>
      known.signatures.map(({ signature, basename }) =>
        check(verifier, fromHex(signature), basename === null ? undefined : fromHex(basename)),
      );
    expect(outcomes().map(({ bytes }) => hex(bytes))).toEqual(known.signatures.map(({ pseudonym }) => pseudonym));
    verifier.importRogueList(bigEndian(known.rogue_entry, 26));
    expect(outcomes().map(({ failedCheck }) => failedCheck)).toEqual(["rogue", "rogue"]);
  }),
);

test("with no basename, an empty one and a normal one, a signature verifies here and in the model", async () => {
  const parties = await open();
  const basenames = [undefined, new Uint8Array(), shop];
  for (const basename of basenames) {
    const signature = sign(parties, nonce, message, basename);
    expect(signature.bytes).toHaveLength(2835);
    expect(model.verifies(signature, nonce, message, basename)).toBe(true);
    const accepted = basenames.map((tried) => check(parties.verifier, signature, tried).accepted);
    expect(accepted).toEqual(basenames.map((tried) => tried === basename));
  }
});

test("the TPM derives f from its seed, the parameters and the counter, and holds a credential for it", async () => {
  const { tpm, host } = await open();
  const { f0, f1, v } = decode("leakedKey", tpm.leakSecret());
  const { A, e } = decode("leakedCredential", host.leakCredential());
  const { R0, R1, S, Z } = model.key;
  const f = toNumber(taggedHash("rsa/f", 36, TPM_SEED, encode("par", model.key), new Uint8Array(4))) % rho;
  expect([f0, f1]).toEqual([f % 2n ** 104n, f >> 104n]);
  expect(model.modN([A, e], [R0, f0], [R1, f1], [S, v])).toBe(Z);
  expect(decode("request", firstRequest).N).toBe(model.modGamma([model.base("issuer", ISSUER_NAME), f]));
});

describe("refusals", async () => {
  const parties = await open();
  const { recorded, verifier } = parties;
  const signature = sign(parties, nonce, message, shop);
  const failureWith = (field, value) =>
    check(verifier, withField(signature, field, bigEndian(value, fieldOf(signature, field).length)), shop).failedCheck;

  test("another message, nonce, basename or key", () => {
    const stranger = actor(recorded, "verifier");
    stranger.trust(fromHex(known.issuer_key));
    const outcomes = [
      verifier.verifyWithNonce(signature, nonce, flipBit(message, 0), shop),
      verifier.verifyWithNonce(signature, flipBit(nonce, 0), message, shop),
      check(verifier, signature, text("bank.example")),
      check(stranger, signature, shop),
    ];
    expect(outcomes.map(({ failedCheck }) => failedCheck)).toEqual([...Array(3).fill("signature-proof"), "subgroup"]);
  });

  test.each([
    ["sf0", 345n],
    ["sf1", 345n],
    ["se", 361n],
  ])("%s one bit too long fails the range check itself", (field, bits) => {
    expect([failureWith(field, 1n << bits), failureWith(field, (1n << bits) - 1n)]).toEqual([
      "range",
      "signature-proof",
    ]);
  });

  test("numbers outside their groups", () => {
    for (const field of ["T1", "T2"])
      for (const value of [0n, n, n + 1n]) expect(failureWith(field, value)).toBe("unit");
    for (const field of ["zeta", "NV"]) {
      for (const value of [0n, 1n, Gamma - 1n, Gamma + 1n]) expect(failureWith(field, value)).toBe("subgroup");
    }
  });

  test("a nonce serves once", () => {
    const fresh = sign(parties, verifier.challenge(), message);
    expect(verifier.verify(fresh, message).accepted).toBe(true);
    expect(caught(() => verifier.verify(fresh, message)).code).toBe("OUT_OF_ORDER");
    verifier.challenge();
    expect(verifier.verify(fresh, message).failedCheck).toBe("signature-proof");
  });

  test("a valid proof on a base of the signer's choice, which would dodge linking", () => {
    expect(check(verifier, model.signWithBase(parties, gamma, nonce, message, shop), shop).failedCheck).toBe(
      "basename",
    );
  });

  test("the TPM refuses a base outside the subgroup, and answers a commitment once", () => {
    const { tpm } = parties;
    const answer = () => tpm.sign(counting(20), message);
    for (const zeta of [0n, 1n, Gamma - 1n, Gamma - gamma]) {
      tpm.commit(bigEndian(gamma, 204));
      expect(tpm.commit(bigEndian(zeta, 204)).failedCheck).toBe("subgroup");
      expect(caught(answer).code).toBe("OUT_OF_ORDER");
    }
    tpm.commit(bigEndian(gamma, 204));
    expect(caught(() => tpm.respond(new Uint8Array(276))).code).toBe("OUT_OF_ORDER");
    expect(answer().accepted).toBe(true);
    expect(caught(answer).code).toBe("OUT_OF_ORDER");
  });
});

test("pseudonyms link one platform under one basename, and nothing else", async () => {
  const parties = await open();
  const signed = (platform, basename) => sign(platform, nonce, message, basename);
  const link = (first, second) => parties.verifier.link(first, nonce, message, second, nonce, message, shop);
  const [first, again, others] = [signed(parties, shop), signed(parties, shop), signed(parties.other(), shop)];
  expect([link(first, again).bytes[0], link(first, others).bytes[0]]).toEqual([1, 0]);
  const invalid = flipBit(again.bytes, 8 * 2834);
  expect([link(first, invalid), link(invalid, first)].map(({ accepted }) => accepted)).toEqual([false, false]);

  const apart = [
    first,
    ...[text("bank.example"), ISSUER_NAME, undefined, undefined].map((name) => signed(parties, name)),
  ];
  const pseudonyms = [...apart.map((signature) => fieldOf(signature, "NV")), fieldOf(firstRequest, "NI")];
  expect(new Set(pseudonyms.map(hex)).size).toBe(6);
});

describe("rogue tagging", () => {
  test("a listed secret fails in both modes and in Join, and another platform's changes nothing", async () => {
    const parties = await open();
    const { issuer, verifier } = parties;
    const signatures = [undefined, shop].map((basename) => [sign(parties, nonce, message, basename), basename]);
    const failures = ({ tpm, host }) => {
      const leak = [tpm.leakSecret(), host.leakCredential()];
      expect([issuer.revoke(...leak).accepted, verifier.revoke(...leak).accepted]).toEqual([true, true]);
      const request = issuer.request(parties.host.endorsementKey(), firstRequest);
      return [...signatures.map((signed) => check(verifier, ...signed)), request].map(({ failedCheck }) => failedCheck);
    };
    expect(failures(parties.other())).toEqual([undefined, undefined, undefined]);
    expect(failures(parties)).toEqual(["rogue", "rogue", "rogue"]);
    expect(respond(parties).challenge.failedCheck).toBe("rogue");
  });

  test("a false exposure is not listed, and one with an oversized half is", async () => {
    const parties = await open();
    const { tpm, host, verifier } = parties;
    const signature = sign(parties, nonce, message);
    const leaked = decode("leakedKey", tpm.leakSecret());
    const { R0, R1, S, Z } = model.key;
    const rootless = { A: model.modN([Z, 1n], [R0, -leaked.f0], [R1, -leaked.f1], [S, -leaked.v]), e: 1n };
    const falseLeaks = [
      [encode("leakedKey", { ...leaked, v: leaked.v + 1n }), host.leakCredential()],
      [tpm.leakSecret(), parties.other().host.leakCredential()],
      [tpm.leakSecret(), encode("leakedCredential", rootless)],
    ];
    for (const leak of falseLeaks) expect(verifier.revoke(...leak).failedCheck).toBe("genuine-leak");
    expect(check(verifier, signature).accepted).toBe(true);

    const wide = { f0: joinHalves(leaked.f0, leaked.f1), f1: 0n, v: 0n };
    const credential = model.issue({ U: model.modN([R0, wide.f0]), nH: 0n, e: LEAST_E + 1n, v2: 0n });
    expect(verifier.revoke(encode("leakedKey", wide), credential.subarray(0, 302)).accepted).toBe(true);
    expect(check(verifier, signature).failedCheck).toBe("rogue");
  });

  test.each([
    ["f0", (f0, f1) => ({ f0: f0 - (1n << 110n), f1: f1 + 64n, v: 5n })],
    ["f1 and v", (f0, f1) => ({ f0: f0 + (1n << 214n), f1: f1 - (1n << 110n), v: -5n })],
  ])("an exposure with a negative %s is listed", async (_, split) => {
    const parties = await open();
    const { tpm, verifier } = parties;
    const honest = decode("leakedKey", tpm.leakSecret());
    const { f0, f1, v } = split(honest.f0, honest.f1);
    const { R0, R1, S } = model.key;
    const credential = model.issue({ U: model.modN([R0, f0], [R1, f1], [S, v]), nH: 0n, e: LEAST_E + 1n, v2: 0n });
    const revoke = (low) => {
      const signed = { f0: BigInt.asUintN(352, low), f1: BigInt.asUintN(352, f1), v: BigInt.asUintN(2784, v) };
      return verifier.revoke(encode("leakedKey", signed), credential.subarray(0, 302));
    };
    expect(revoke(-f0).failedCheck).toBe("genuine-leak");
    expect(revoke(-(1n << 345n)).failedCheck).toBe("range");
    expect(revoke(f0).accepted).toBe(true);
    expect(check(verifier, sign(parties, nonce, message)).failedCheck).toBe("rogue");
  });

  test("the last of 20,000 entries is found within 16 MiB, and the list ends at 100,000", async () => {
    const parties = await open();
    const { tpm, verifier, recorded } = parties;
    const { f0, f1 } = decode("leakedKey", tpm.leakSecret());
    expect(verifier.importRogueList(new Uint8Array(27)).failedCheck).toBe("length");
    verifier.importRogueList(join(taggedHash("others", 26 * 19_999), bigEndian(joinHalves(f0, f1), 26)));
    expect(check(verifier, sign(parties, nonce, message)).failedCheck).toBe("rogue");
    expect(recorded.core.memoryUse().linearBytes).toBeLessThanOrEqual(16 * 1024 * 1024);
    verifier.importRogueList(new Uint8Array(26 * 80_000));
    expect(caught(() => verifier.importRogueList(new Uint8Array(26))).code).toBe("LIMIT");
  });
});
