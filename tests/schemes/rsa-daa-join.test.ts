// RSA-DAA's issuer key and its Join, against dishonest issuers and hosts.
import { checkPrimeSync, generateKeyPairSync, privateDecrypt } from "node:crypto";
import { beforeEach, describe, expect, test } from "vitest";
import { FIXTURE_PRIMES } from "../../dist/schemes/rsa-daa/fixture.js";
import { bitLength, productOfPowers } from "../support/big-numbers.ts";
import { RecordedCore } from "../support/builds.ts";
import {
  bigEndian,
  counting,
  fieldOf,
  fromHex,
  join,
  readVectors,
  text,
  toNumber,
  withField,
} from "../support/bytes.ts";
import { caught } from "../support/play.ts";
import { decode, encode, LEAST_E } from "../support/rsa-daa-model.ts";
import { actor, ISSUER_NAME, prepareParties, respond, sign } from "../support/rsa-daa-parties.ts";

const { model, open, publicKey, keyCheck, emptyIssuer, firstRequest } = await prepareParties();
const { n, R0, S, Gamma, rho, gamma } = model.key;
const primes = decode("primes", FIXTURE_PRIMES[2048]);
const keyWith = (changes) => encode("key", { ...model.key, ...changes });
const joinCommand = (par, counter, zeta) => join(encode("par", par), bigEndian(counter, 4), bigEndian(zeta, 204));

function primeFrom(start, stride = 2n) {
  let candidate = start;
  while (!checkPrimeSync(candidate)) candidate += stride;
  return candidate;
}

describe("the issuer's key", () => {
  let recorded;
  beforeEach(async () => void (recorded = await RecordedCore.open("rsa-daa")));

  /** The host's verdict on a changed key, with the best proof that its issuer can give. */
  function checkChanged(changes) {
    const state = join(Uint8Array.of(1), keyWith(changes), emptyIssuer.subarray(1 + publicKey.length));
    const host = actor(recorded, "host");
    expect(host.trust(keyWith(changes)).accepted).toBe(true);
    const { failedCheck } = host.checkKey(actor(recorded, "issuer", state).proveKey());
    expect(caught(() => host.startJoin()).message).toContain("has not checked the proof");
    return failedCheck;
  }

  test("the fixture's numbers are the primes that they claim to be", () => {
    const { p, q } = primes;
    expect([p, p / 2n, q, q / 2n, rho, rho / 2n, Gamma].every((value) => checkPrimeSync(value))).toBe(true);
    expect([n, bitLength(n), Gamma % rho]).toEqual([p * q, 2048, 1n]);
  });

  test("given primes that are none are refused", () => {
    const generate = (changes) =>
      actor(recorded, "issuer").generateKey(ISSUER_NAME, encode("primes", { ...primes, ...changes }));
    expect(generate({ p: primes.p + 4n }).failedCheck).toBe("key-primes");
    expect(generate({ p: primes.q }).failedCheck).toBe("key-lengths");
    expect(generate({ rho: rho + 2n }).failedCheck).toBe("key-order");
    const composite = [1n, 2n, 3n].map((k) => Gamma + 2n * k * rho).find((value) => !checkPrimeSync(value));
    expect(generate({ Gamma: composite }).failedCheck).toBe("key-primes");
  });

  test("a proof of the wrong length is refused before it is read", () => {
    const host = actor(recorded, "host");
    host.trust(publicKey);
    expect(host.checkKey(new Uint8Array(21)).failedCheck).toBe("length");
  });

  test("the check accepts an honest key, and refuses -R0", () => {
    expect(keyCheck.accepted).toBe(true);
    expect(checkChanged({ R0: n - R0 })).toBe("key-proof");
  });

  test("a composite order is refused, though all else holds", () => {
    const composite = 2n * primeFrom((3n << 205n) + 1n);
    const modulus = primeFrom(((3n << 1630n) / composite) * composite + 1n, composite);
    expect(checkChanged({ rho: composite, Gamma: modulus, gamma: modulus - 1n })).toBe("key-primes");
  });

  test("so is a composite Γ", () => {
    const start = ((3n << 814n) / (2n * rho)) * 2n * rho + 1n;
    const first = primeFrom(start, 2n * rho);
    const modulus = first * primeFrom(first + 2n * rho, 2n * rho);
    const second = modulus / first;
    // Raising to the units' order over ρ² leaves an element of order ρ modulo both primes.
    const element = productOfPowers(modulus, [2n, ((first - 1n) / rho) * ((second - 1n) / rho)]);
    expect(checkChanged({ Gamma: modulus, gamma: element })).toBe("key-primes");
  });

  test.each([
    ["key-lengths", { n: n - 1n }],
    ["key-lengths", { rho: rho / 2n }],
    ["unit", { g: primes.p }],
    ["key-element", { h: 1n }],
    ["key-element", { Z: n - 1n }],
    ["key-order", { Gamma: Gamma + 2n }],
    ["key-order", { Gamma: (Gamma / rho ** 2n / 2n) * 2n * rho ** 2n + 1n }],
    ["subgroup", { gamma: Gamma - gamma }],
  ])("a malformed key fails %s (%#)", (expected, changes) => {
    for (const role of ["host", "verifier"])
      expect(actor(recorded, role).trust(keyWith(changes)).failedCheck).toBe(expected);
  });

  test("a role refuses any key but the one that it pinned", async () => {
    const { host, verifier } = await open();
    const another = fromHex(readVectors("daa-vectors").runs.find(({ scheme }) => scheme === "RSA-DAA").issuer_key);
    for (const role of [host, verifier]) {
      expect([role.trust(another).failedCheck, role.trust(publicKey).accepted]).toEqual(["pinned-key", true]);
    }
  });
});

describe("the issuer refuses", () => {
  test("an unknown endorsement key, and a request outside its groups", async () => {
    const { recorded, host, issuer } = await open();
    const request = (to, changes) =>
      to.request(host.endorsementKey(), encode("request", { ...decode("request", firstRequest), ...changes }));
    expect(request(actor(recorded, "issuer", emptyIssuer), {}).failedCheck).toBe("admitted");
    expect(request(issuer, { U: primes.q }).failedCheck).toBe("unit");
    expect(request(issuer, { N: Gamma - 1n }).failedCheck).toBe("subgroup");
    expect(issuer.admit(counting(256)).failedCheck).toBe("endorsement-key");
  });

  test("a replay, a second try and a second secret, but not the same secret again", async () => {
    const parties = await open();
    const { issuer, host } = parties;
    const { request, response } = respond(parties);
    expect(issuer.issue(response).accepted).toBe(true);
    expect(issuer.issue(response).failedCheck).toBe("open-join");
    issuer.request(host.endorsementKey(), request);
    expect(issuer.issue(response).failedCheck).toBe("endorsement");

    const again = respond(parties).response;
    expect(issuer.issue(withField(again, "sf0", bigEndian(1n << 345n, 44))).failedCheck).toBe("range");
    expect(issuer.issue(again).failedCheck).toBe("open-join");
    expect(issuer.issue(respond(parties, bigEndian(1, 4)).response).failedCheck).toBe("one-key");
  });

  test("nothing when two joins overlap", async () => {
    const parties = await open();
    const platforms = [parties, { ...parties.other(), issuer: parties.issuer }];
    const responses = platforms.map((platform) => respond(platform).response);
    const finish = ({ host }, at) => host.finishJoin(parties.issuer.issue(responses[at], host.endorsementKey()));
    expect(platforms.map(finish).map(({ accepted }) => accepted)).toEqual([true, true]);
  });

  test("a secret of the host's own, which rigged parameters had the TPM endorse", async () => {
    const { recorded, tpm } = await open();
    const issuer = actor(recorded, "issuer", emptyIssuer);
    const endorsementKey = tpm.endorsementKey().bytes;
    issuer.admit(endorsementKey);

    // Modulo U + 1 and N + 1, odd powers of -1 are U and N.
    const zeta = model.base("issuer", ISSUER_NAME);
    const own = { f0: 0n, v: 1n, U: 1n, N: 1n };
    while ((own.U | own.N) % 2n === 1n || bitLength(own.U) < 2048 || bitLength(own.N) < 1632) {
      own.f0++;
      Object.assign(own, { U: model.modN([R0, own.f0], [S, own.v]), N: model.modGamma([zeta, own.f0]) });
    }
    const rigged = { n: own.U + 1n, R0: own.U, R1: 1n, S: 1n, Gamma: own.N + 1n, rho: 1n << 207n };
    let counter = 0;
    while (decode("request", tpm.startJoin(joinCommand(rigged, counter, own.N))).U !== own.U) counter++;

    const challenge = issuer.request(endorsementKey, encode("request", own));
    tpm.commitJoin();
    const aU = toNumber(fieldOf(tpm.respond(join(counting(20), fieldOf(challenge, "sealed"))), "aU"));
    const proof = model.proveJoin({ ...own, zeta, nI: toNumber(fieldOf(challenge, "nI")), endorsementKey });
    expect(issuer.issue(encode("response", { ...proof, aU })).failedCheck).toBe("endorsement");
    recorded.expectAcceptedWithout("endorsement");
  });

  test.each([
    ["a square", 1n, undefined],
    ["no square", -1n, "join-proof"],
  ])("a broken TPM's U that is %s, under a proof that holds", async (_, factor, expected) => {
    const issuer = actor(await RecordedCore.open("rsa-daa"), "issuer", emptyIssuer);
    const keys = generateKeyPairSync("rsa", { modulusLength: 2048 });
    const endorsementKey = new Uint8Array(Buffer.from(keys.publicKey.export({ format: "jwk" }).n, "base64url"));
    const zeta = model.base("issuer", ISSUER_NAME);
    const own = {
      f0: 3n,
      v: 4n,
      zeta,
      U: model.modN([R0, 3n], [S, 4n], [n + factor, 1n]),
      N: model.modGamma([zeta, 3n]),
    };
    issuer.admit(endorsementKey);

    const challenge = issuer.request(endorsementKey, encode("request", own));
    const oaep = { key: keys.privateKey, oaepHash: "sha256", oaepLabel: text("DAA-JOIN") };
    const aU = model.endorse(own, privateDecrypt(oaep, fieldOf(challenge, "sealed")));
    const proof = model.proveJoin({ ...own, nI: toNumber(fieldOf(challenge, "nI")), endorsementKey });
    expect(issuer.issue(encode("response", { ...proof, aU })).failedCheck).toBe(expected);
  });
});

describe("the host's verdict on a credential under a valid proof", async () => {
  const parties = await open();
  const prime = primeFrom(LEAST_E + 1n);

  test.each([
    ["nothing wrong", undefined, { e: prime }],
    ["-A", "credential", { e: prime, negate: true }],
    ["a composite e", "credential-prime", { e: prime - 2n }],
    ["an e that is too small", "credential-range", { e: primeFrom(LEAST_E - 1n, -2n) }],
    ["an e that is too large", "credential-range", { e: primeFrom(LEAST_E + (1n << 119n) + 1n) }],
    ["a short v''", "credential-range", { e: prime, v2: 1n << 2534n }],
  ])("with %s", (_, expected, choices) => {
    const { request, response } = respond(parties);
    const credential = model.issue({ ...decode("request", request), nH: decode("response", response).nH, ...choices });
    expect(parties.host.finishJoin(credential).failedCheck).toBe(expected);
  });
});

test("until a join is complete, the TPM keeps its old ones with its old secret", async () => {
  const parties = await open();
  const { tpm, verifier } = parties;
  const weak = { ...model.key, Gamma: rho ** 2n };
  expect(tpm.startJoin(joinCommand(weak, 0, 1n + rho)).failedCheck).toBe("key-lengths");
  expect(tpm.startJoin(joinCommand({ ...model.key, Gamma: Gamma + 2n }, 0, gamma)).failedCheck).toBe("subgroup");
  expect(tpm.commit(bigEndian(1n + rho, 204)).failedCheck).toBe("subgroup");
  expect(verifier.verify(sign(parties, verifier.challenge(), text("still")), text("still")).accepted).toBe(true);

  expect(tpm.startJoin(joinCommand(model.key, 0, gamma)).accepted).toBe(true);
  expect(verifier.verify(sign(parties, verifier.challenge(), text("yet")), text("yet")).accepted).toBe(true);
});

// A mask that is too short still verifies, and leaks the top of its secret.
test("every response is as long as its mask", async () => {
  const parties = await open();
  const signatures = Array.from({ length: 16 }, () => sign(parties, counting(32), text("m")));
  const joins = Array.from({ length: 16 }, () => respond(parties).response);
  const longest = (messages, name) => Math.max(...messages.map((sent) => bitLength(toNumber(fieldOf(sent, name)))));
  const masks = { sv: 2776, sf0: 344, sf1: 344, se: 360, see: 977, sw: 2368, sr: 2368, sew: 2737, ser: 2737 };
  for (const [name, bits] of Object.entries(masks))
    expect(longest(signatures, name), name).toBeGreaterThanOrEqual(bits);
  for (const [name, bits] of Object.entries({ sf0: 344, sf1: 344, "sv'": 2368 })) {
    expect(longest(joins, name), name).toBeGreaterThanOrEqual(bits);
  }
});

describe("a platform refuses", () => {
  test("an endorsement key that is even", async () => {
    const host = actor(await RecordedCore.open("rsa-daa"), "host");
    expect(host.attach(new Uint8Array(256).fill(0xfe)).failedCheck).toBe("endorsement-key");
  });

  test("a challenge that does not decrypt", async () => {
    const { tpm, host, issuer } = await open();
    const request = host.forwardRequest(tpm.startJoin(host.startJoin(ISSUER_NAME)));
    const command = host.forwardChallenge(issuer.request(host.endorsementKey(), request), tpm.commitJoin());
    expect(tpm.respond(withField(command, "sealed", counting(256))).failedCheck).toBe("decryption");
  });

  test("a good credential under a proof that does not hold", async () => {
    const parties = await open();
    const credential = parties.issuer.issue(respond(parties).response);
    expect(parties.host.finishJoin(withField(credential, "c'", counting(20))).failedCheck).toBe("issuer-proof");
  });
});
