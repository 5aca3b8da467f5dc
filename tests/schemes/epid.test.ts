// EPID's three kinds of revocation, its authority, and its refusals.
import { createPublicKey, verify as verifyEcdsa } from "node:crypto";
import { p256 } from "@noble/curves/nist.js";
import { Issuer, load, Tpm, Verifier } from "attestlab/epid";
import { describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { functionsOn } from "../../dist/schemes/epid/library.js";
import { curveModel } from "../support/bn-model.ts";
import { COMMITTED_SIMD, onCore } from "../support/builds.ts";
import { bigEndian, counting, fieldOf, flipBit, join, text, toNumber, withField } from "../support/bytes.ts";
import { epidParties, gammaIn, plainJoinRequest } from "../support/epid-parties.ts";
import { caught, playOn } from "../support/play.ts";
import { withShortNonce } from "../support/short-nonce.ts";

const { p, q } = curveModel("bn-p256");
const number = (value) => bigEndian(value, 32);
const withBytesAt = (bytes, at, part) => join(bytes.subarray(0, at), part, bytes.subarray(at + part.length));
const contentOf = (file) => file.bytes.subarray(4, -64);
const listOf = (start, entries, version = 1) =>
  join(start, bigEndian(version, 4), bigEndian(entries.length, 4), ...entries);

const BAD_POINTS = [
  ["not-identity", new Uint8Array(64)],
  ["coordinate-range", join(number(p + 1n), number(2n))],
  ["coordinate-range", join(number(1n), number(p + 2n))],
  ["on-curve", join(number(1n), number(3n))],
];

/** The first is a point of Intel's twist outside G2. */
const BAD_TWIST_POINTS = [
  [
    "subgroup",
    join(
      ...[
        3n,
        1n,
        0x76c6d56d9c72bc687172d65b74dcbae547d44f4bba3e459e9b81751eb634d46n,
        0xa52bc43636b016b4115eb68f820a70ed903dc55ee2f0ebc92e32d555e4552d7n,
      ].map(number),
    ),
  ],
  ["not-identity", new Uint8Array(128)],
  ["coordinate-range", join(number(p), counting(96))],
  ["on-curve", counting(128)],
];

const withLibrary = (work) =>
  onCore("epid-bn-p256", COMMITTED_SIMD, (recorded) =>
    work(functionsOn((params) => recorded.player({ role: "library", params }))),
  );

/** Gives what `load` takes of a run's attestation. */
const inputsOf = (groupKey, { signature, nonce, message }, basename?) => ({
  groupKey: groupKey.bytes,
  signature: signature.bytes,
  message: join(nonce.bytes, text(message)),
  basename,
});

describe.each([
  { form: "plain", options: [], sizes: [360, 160] },
  { form: "split", options: ["split"], sizes: [392, 192] },
])("$form", ({ options, sizes: [basicBytes, proofBytes] }) => {
  const start = () => epidParties(options);

  test("a signature revokes its signer under every basename, and nobody else", async () => {
    const { issuer, verifier, publicKey, member } = await start();
    const [alice, bob] = [await member(), await member()];
    const [reported, early] = [alice.attest("spam"), bob.attest("m", "shop")];
    expect(issuer.revokeSigner({ ...reported, message: "other" }).failedCheck).toBe("signature-proof");
    issuer.revokeRandomSigners(2);
    const list = issuer.revokeSigner(reported);
    expect(contentOf(issuer.revokeSigner(reported))).toEqual(contentOf(list));
    expect(verifier.takeList(list).accepted).toBe(true);

    // A platform that leaves the list out gains nothing.
    expect(verifier.verify(alice.sign(verifier.challenge(), "m"), "m").failedCheck).toBe("list-version");
    for (const basename of [undefined, "shop"])
      expect(alice.attest("m", basename).signature.failedCheck).toBe("revoked-signature");
    const late = bob.attest("m", "shop");
    expect(late.signature.bytes).toHaveLength(basicBytes + 3 * proofBytes);
    expect(verifier.verifyWithNonce(late, "shop").accepted).toBe(true);
    expect(verifier.link(early, late, "shop")).toEqual({ accepted: true, linked: true });
    expect(
      (await load()).verify({ ...inputsOf(publicKey, late, "shop"), revokedSignatures: list.bytes }).accepted,
    ).toBe(true);

    expect(issuer.pardonSigner(late.signature).failedCheck).toBe("listed");
    verifier.takeList(issuer.pardonSigner(reported.signature));
    expect(verifier.verifyWithNonce(alice.attest("m")).accepted).toBe(true);
  });

  test("a platform takes only its authority's list, and never an older one, also after a restart", async () => {
    const [{ issuer, verifier, publicKey, member }, stranger] = [await start(), await epidParties(options, "stranger")];
    const { holder, attest } = await member();
    const [none, own] = [verifier.revokedSignatures(), attest("m")];
    const [older, newer] = [issuer.revokeRandomSigners(1), issuer.revokeRandomSigners(1)];
    const probe = listOf(fieldOf(publicKey, "gid"), [own.signature.bytes.subarray(0, 128)], 9);
    const unsigned = [
      probe,
      join(newer.bytes.subarray(0, 4), probe, newer.bytes.subarray(-64)),
      withField(newer, "r,s", new Uint8Array(64)),
      withField(newer, "version", bigEndian(9, 4)),
      stranger.issuer.revokeRandomSigners(1),
    ];
    for (const taker of [holder, verifier]) {
      for (const list of unsigned) expect(taker.takeList(list).failedCheck).toBe("authority");
      expect(taker.takeList(issuer.revokedKeys()).failedCheck).toBe("file-type");
      expect(taker.takeList(stranger.verifier.revokedSignatures()).failedCheck).toBe("group-id");
      expect(taker.takeList(newer).accepted).toBe(true);
      const restarted = await taker.constructor.load(taker.save(), { onWarning() {} });
      for (const list of [older, none]) expect(restarted.takeList(list).failedCheck).toBe("list-version");
    }
  });

  test("a leaked key and a whole group are revoked by signed lists", async () => {
    const { issuer, verifier, member } = await start();
    const [alice, bob] = [await member(), await member()];
    issuer.revoke(alice.tpm.leakSecret());
    expect(issuer.issue(alice.respond()).failedCheck).toBe("rogue");
    expect(verifier.takeKeys(issuer.revokedKeys()).accepted).toBe(true);
    expect([alice, bob].map(({ attest }) => verifier.verifyWithNonce(attest("m")).failedCheck)).toEqual([
      "rogue",
      undefined,
    ]);
    verifier.takeGroups(issuer.revokeGroup());
    const restarted = await Verifier.load(verifier.save(), { onWarning() {} });
    expect(restarted.verifyWithNonce(bob.attest("m")).failedCheck).toBe("revoked-group");
  });

  test("a Join needs an admitted key, a fresh nonce and one f, and a credential must fit", async () => {
    const { issuer, platform, member } = await start();
    const [{ tpm, host, respond, keep }, other] = [await platform(), await member()];
    expect(issuer.request(host.startJoin()).failedCheck).toBe("admitted");
    issuer.admit(tpm.publicKey());
    const response = respond();
    const credential = issuer.issue(response);
    expect(issuer.issue(response).failedCheck).toBe("pending-nonce");
    const borrowed = fieldOf(other.respond(), "F");
    expect(issuer.issue(withField(respond(), "F", borrowed)).failedCheck).toBe("join-proof");
    for (const [check, bad] of BAD_POINTS) {
      expect(issuer.issue(withField(respond(), "F", bad)).failedCheck).toBe(check);
      expect(keep(withField(credential, "A", bad)).failedCheck).toBe(check);
    }
    if (options.length > 0)
      expect(issuer.issue(withField(respond(), "y", counting(32))).failedCheck).toBe("join-proof");
    expect(other.keep(credential).failedCheck).toBe("credential");
    expect(keep(credential).accepted).toBe(true);
  });

  test("a member refuses the basename under which its pseudonym would be its F", async () => {
    const { publicKey, member } = await start();
    const { attest } = await member();
    expect(attest("m", fieldOf(publicKey, options.length > 0 ? "h1" : "h2")).signature.failedCheck).toBe(
      "anonymous-basename",
    );
  });

  test("the verifier checks the key, each proof of a list, and the length of a list that is duly signed", async () => {
    const { issuer, verifier, publicKey, member } = await start();
    for (const [check, bad] of BAD_TWIST_POINTS)
      expect(verifier.trust(withField(publicKey, "w", bad)).failedCheck).toBe(check);
    expect(verifier.trust(withField(publicKey, "gid", counting(16, 0x10))).failedCheck).toBe("group-id");
    expect(verifier.trust(withField(publicKey, "gid", new Uint8Array(16))).failedCheck).toBe("pinned-key");
    const list = issuer.revokeRandomSigners(1);
    verifier.takeList(list);
    const attestation = (await member()).attest("m");
    const signature = flipBit(attestation.signature.bytes, 8 * (basicBytes + 127));
    expect(verifier.verifyWithNonce({ ...attestation, signature }).failedCheck).toBe("non-revocation-proof");

    // In the issuer's state, the authority's seed follows γ.
    const saved = Buffer.from(issuer.save());
    const seed = saved.subarray(saved.indexOf(gammaIn(saved, publicKey.bytes)) + 32).subarray(0, 48);
    const secretKey = number(1n + (toNumber(seed) % (p256.Point.Fn.ORDER - 1n)));
    const tooLong = listOf(list.bytes.subarray(0, 20), new Array(1001).fill(fieldOf(list, "entries")), 2);
    expect(verifier.takeList(join(tooLong, p256.sign(tooLong, secretKey))).failedCheck).toBe("list-size");
  });

  test("every field of a signature, a key and a list refuses what is not canonical", async () => {
    const { issuer, verifier, publicKey, member } = await start();
    const list = issuer.revokeRandomSigners(1);
    verifier.takeList(list);
    const good = {
      ...inputsOf(publicKey, (await member()).attest("m", "shop"), "shop"),
      revokedSignatures: contentOf(list),
    };
    await withLibrary(({ verify }) => {
      const withBad = (name, at, part) => verify({ ...good, [name]: withBytesAt(good[name], at, part) }).failedCheck;
      expect(verify(good)).toEqual({ accepted: true, pseudonym: good.signature.subarray(0, 128) });
      for (const [check, bad] of BAD_POINTS) {
        for (const at of [0, 64, 128]) expect(withBad("signature", at, bad)).toBe(check);
        for (const at of [16, 80]) expect(withBad("groupKey", at, bad)).toBe(check);
        for (const at of [24, 88]) expect(withBad("revokedSignatures", at, bad)).toBe(check);
        expect(withBad("signature", basicBytes, bad)).toBe(check === "not-identity" ? "revoked-signature" : check);
      }
      for (const [check, bad] of BAD_TWIST_POINTS) expect(withBad("groupKey", 144, bad)).toBe(check);
      for (const at of [192, 224, 256, 288, 320, basicBytes + 64, basicBytes + 96, basicBytes + 128]) {
        expect(withBad("signature", at, number(q))).toBe("scalar-range");
        expect(withBad("signature", at, number(1n))).toBe(at < basicBytes ? "signature-proof" : "non-revocation-proof");
      }
      for (const start of [
        [0x10, 0],
        [0, 4],
      ])
        expect(withBad("groupKey", 0, Uint8Array.from(start))).toBe("group-id");
      expect(withBad("revokedSignatures", 20, bigEndian(2, 4))).toBe("length");
      expect(withBad("revokedSignatures", 16, bigEndian(2, 4))).toBe("list-version");
      expect(verify({ ...good, basename: "bank" }).failedCheck).toBe("basename");
      expect(verify({ ...good, revokedKeys: listOf(fieldOf(publicKey, "gid"), [number(q)]) }).failedCheck).toBe(
        "scalar-range",
      );
    });
  });
});

test("a plain member refuses a group whose h1 the issuer chose", async () => {
  const [{ publicKey }, tpm] = [await epidParties(), await Tpm.create({ onWarning() {} })];
  expect(tpm.trust(withField(publicKey, "h1", join(number(1n), number(2n)))).failedCheck).toBe("hashed-base");
  expect(tpm.trust(publicKey).accepted).toBe(true);
});

test("an issuer from a backup catches up with its later list, and two lists never pass for one version", async () => {
  const { issuer, verifier } = await epidParties();
  const [backup, first] = [issuer.save(), issuer.revokeRandomSigners(1)];
  const [careless, careful] = await Promise.all([0, 1].map(() => Issuer.load(backup, { onWarning() {} })));
  const rival = careless.revokeRandomSigners(1);
  verifier.takeList(first);
  for (const taker of [verifier, issuer]) expect(taker.takeList(rival).failedCheck).toBe("list-version");
  expect(contentOf(careful.takeList(first))).toEqual(contentOf(first));
  const second = careful.revokeRandomSigners(1);
  expect(contentOf(careful.takeList(first))).toEqual(contentOf(second));
  expect(verifier.takeList(second).accepted).toBe(true);
});

test.each([
  [15, undefined],
  [16, "tpm-nonce"],
])("a split host that gets %i short nonces ends with %s", (times, failedCheck) =>
  onCore("epid-split-bn-p256", COMMITTED_SIMD, async (recorded) => {
    let left = times;
    const tamper = (message) => (message.name === "sign-response" && left-- > 0 ? withShortNonce(message) : undefined);
    expect((await playOn(recorded, resolveTarget("epid+split"), { tamper })).rejection?.failedCheck).toBe(failedCheck);
  }),
);

test("a split host refuses to have its TPM hash more than 32 MiB", async () => {
  const { issuer, verifier, member } = await epidParties(["split"]);
  verifier.takeList(issuer.revokeRandomSigners(33));
  const { attest } = await member();
  expect(caught(() => attest(new Uint8Array(2 ** 20))).code).toBe("LIMIT");
});

test("the issuer's files carry signatures that OpenSSL accepts", async () => {
  const { issuer } = await epidParties();
  const [x, y] = [4, 36].map((at) => Buffer.from(issuer.authority().bytes.subarray(at, at + 32)).toString("base64url"));
  const key = {
    key: createPublicKey({ key: { kty: "EC", crv: "P-256", x, y }, format: "jwk" }),
    dsaEncoding: "ieee-p1363",
  };
  const files = [
    issuer.authority(),
    issuer.groupKeyFile(),
    issuer.revokedKeys(),
    issuer.revokeGroup(),
    issuer.revokeRandomSigners(1),
  ];
  for (const { bytes } of files)
    expect(verifyEcdsa("sha256", bytes.subarray(0, -64), key, bytes.subarray(-64))).toBe(true);
});

test("load takes only files that the authority has signed, once it knows the authority", async () => {
  const [{ issuer, publicKey, member }, stranger] = [await epidParties(), await epidParties([], "stranger")];
  const bare = inputsOf(issuer.groupKeyFile(), (await member()).attest("m", "shop"), "shop");
  const [authority, keys] = [issuer.authority().bytes, issuer.revokedKeys()];
  const good = { ...bare, authority, revokedKeys: keys.bytes, revokedGroups: stranger.issuer.revokeGroup().bytes };
  await withLibrary(({ verify }) => {
    const verdict = (changes) => verify({ ...good, revokedGroups: undefined, ...changes }).failedCheck;
    expect([verdict({}), verdict({ authority: undefined, revokedKeys: contentOf(keys) })]).toEqual([
      undefined,
      undefined,
    ]);
    const unsigned = [
      { revokedGroups: good.revokedGroups },
      { revokedGroups: good.revokedGroups, authority: undefined },
      { revokedKeys: contentOf(keys) },
      { revokedSignatures: listOf(fieldOf(publicKey, "gid"), [], 0) },
      { groupKey: publicKey.bytes },
      { authority: stranger.issuer.authority().bytes },
      { authority: flipBit(authority, 8 * 70) },
      { authority: undefined, revokedKeys: undefined, groupKey: good.groupKey.slice().fill(0, -64) },
    ];
    expect(unsigned.map(verdict)).toEqual(unsigned.map(() => "authority"));
    expect(verdict({ revokedGroups: issuer.revokeGroup().bytes })).toBe("revoked-group");

    const [gid, B, K] = [fieldOf(publicKey, "gid"), bare.signature.subarray(0, 64), bare.signature.subarray(64, 128)];
    const own = [
      [B, K],
      [B, B],
      [K, K],
    ].map(([base, entry]) => listOf(join(gid, base), [entry]));
    expect(own.map((revokedPseudonyms) => verdict({ revokedPseudonyms }))).toEqual([
      "revoked-pseudonym",
      undefined,
      undefined,
    ]);
  });
});

test("load issues a credential on Intel's request, which makes a member's key", async () => {
  const { issuer, publicKey } = await epidParties();
  const [groupKey, gid, nonce] = [publicKey.bytes, fieldOf(publicKey, "gid"), counting(32)];
  const { request, f } = plainJoinRequest(groupKey, nonce);
  const [joining, gamma] = [{ groupKey, nonce, request }, gammaIn(issuer.save(), groupKey)];
  await withLibrary((epid) => {
    expect(epid.checkJoinRequest(joining)).toEqual({ accepted: true, F: request.subarray(0, 64) });
    const { credential } = epid.issue({ ...joining, issuerKey: join(gid, gamma) });
    expect(epid.checkMemberKey({ groupKey, memberKey: join(credential, f) })).toEqual({
      accepted: true,
      split: false,
    });
    expect(epid.checkMemberKey({ groupKey, memberKey: join(credential, number(1n)) }).failedCheck).toBe("credential");
    for (const issuerKey of [join(gid, number(1n)), gamma, join(gid, gamma, Uint8Array.of(0))])
      expect(() => epid.issue({ ...joining, issuerKey })).toThrow("not this group's");
  });
});

test("a list of 1,000 signatures works, and a longer one is refused", async () => {
  const { issuer, verifier, publicKey, member } = await epidParties();
  const { attest } = await member();
  const early = attest("m");
  const list = issuer.revokeRandomSigners(1000);
  expect(caught(() => issuer.revokeSigner(early)).code).toBe("LIMIT");
  verifier.takeList(list);
  expect(verifier.verifyWithNonce(attest("m")).accepted).toBe(true);
  const revokedSignatures = listOf(
    fieldOf(publicKey, "gid"),
    new Array(1001).fill(fieldOf(list, "entries").subarray(0, 128)),
  );
  expect((await load()).verify({ ...inputsOf(publicKey, early), revokedSignatures }).failedCheck).toBe("list-size");
});
