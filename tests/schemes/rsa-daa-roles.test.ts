/** @module-tag full */
// RSA-DAA as its users meet it: the typed roles with a fresh key, runs and the benchmark.
import { checkPrimeSync } from "node:crypto";
import { bench, run } from "attestlab";
import { Host, Issuer, Tpm, Verifier } from "attestlab/rsa-daa";
import { expect, test } from "vitest";
import { resolveTarget, withSettings } from "../../dist/schemes/catalog/targets.js";
import { FIXTURE_PRIMES } from "../../dist/schemes/rsa-daa/fixture.js";
import { LONG } from "../support/builds.ts";
import { toNumber } from "../support/bytes.ts";
import { caught } from "../support/play.ts";
import { decode } from "../support/rsa-daa-model.ts";

const fixture = decode("primes", FIXTURE_PRIMES[2048]);
// A key of the default set takes a long search.
const set = LONG ? undefined : "2048";
const create = (Role, options) => Role.create({ set, seed: "roles", onWarning: () => {}, ...options });

test("a misspelt option of a key or a join is refused", async () => {
  const [issuer, host] = [await create(Issuer), await create(Host)];
  expect(caught(() => issuer.generateKey({ issuername: "maker" })).message).toContain('"issuerName"');
  expect(caught(() => host.startJoin({ cnt: 1 })).message).toContain('no option "cnt"');
});

test("typed roles go through the life cycle under a fresh key, with progress", async () => {
  const reports = [];
  const issuer = await create(Issuer, { onProgress: (done, total) => reports.push({ done, total }) });
  const [tpm, host, verifier] = [await create(Tpm), await create(Host), await create(Verifier)];
  const publicKey = issuer.generateKey({ issuerName: "maker" });
  expect(decode("key", publicKey).n).not.toBe(fixture.p * fixture.q);
  expect(reports.length).toBeGreaterThan(2);
  expect(reports.slice(0, -1).every(({ done, total }, at) => done < total && done <= reports[at + 1].done)).toBe(true);
  expect(reports.at(-1).done).toBe(reports.at(-1).total);

  verifier.trust(publicKey);
  host.trust(publicKey);
  expect(host.checkKey(issuer.proveKey()).accepted).toBe(true);
  host.attach(tpm.generateKey());
  issuer.admit(tpm.endorsementKey());
  expect(caught(() => host.startJoin({ counter: -1 })).code).toBe("BAD_ARGUMENT");
  const request = host.forwardRequest(tpm.startJoin(host.startJoin({ issuerName: "maker", counter: 7 })));
  const challenge = issuer.request(host.endorsementKey(), request);
  const response = host.forwardResponse(tpm.respond(host.forwardChallenge(challenge, tpm.commitJoin())));
  tpm.finishJoin(host.finishJoin(issuer.issue(response, host.endorsementKey())));

  function attest(message) {
    const nonce = verifier.challenge();
    const command = host.forwardCommitment(tpm.commit(host.startSign(nonce, "shop")));
    return { signature: host.finishSign(tpm.sign(command, message)), nonce, message };
  }
  const [first, second] = [attest("one"), attest("two")];
  expect(verifier.verify(second.signature, "two", "shop").accepted).toBe(true);
  expect(verifier.link(first, second, "shop")).toEqual({ accepted: true, linked: true });
  expect(caught(() => verifier.link(first, second, null)).code).toBe("BAD_ARGUMENT");
  verifier.revoke(tpm.leakSecret(), host.leakCredential());
  expect(verifier.verifyWithNonce(first, "shop").failedCheck).toBe("rogue");
});

test("the search for a key can be cancelled, in a role and in a run", async () => {
  const stop = new Error("enough");
  const onProgress = () => {
    throw stop;
  };
  const issuer = await create(Issuer, { onProgress });
  expect(caught(() => issuer.generateKey()).cause).toBe(stop);

  const controller = new AbortController();
  const abortInSearch = ({ step }) => step === "admit" && setTimeout(() => controller.abort(), 20);
  const running = run("rsa-daa", { freshKey: 1, seed: "roles", signal: controller.signal, onProgress: abortInSearch });
  await expect(running).rejects.toMatchObject({ code: "CANCELLED", role: "issuer" });
});

test("a run says that its key is public knowledge, and has the specified sizes", async () => {
  const { messages, strength } = await run("rsa-daa", { seed: "sizes" });
  const sizes = (wanted) => messages.filter(({ phase }) => phase === wanted).map(({ size }) => size);
  expect(strength.warning).toContain("public knowledge");
  expect(
    decode(
      "key",
      messages.find(({ name }) => name === "public-key"),
    ).n,
  ).toBe(fixture.p * fixture.q);
  expect(sizes("setup")).toEqual([256, 256, 2482, 2482, 245_780]);
  expect(sizes("join")).toEqual([1462, 460, 256, 460, 276, 460, 276, 435, 445, 895, 317]);
  expect(sizes("sign")).toEqual([32, 204, 664, 20, 466, 2835]);
});

test("a run with a fresh key has safe primes of its own", async () => {
  const { accepted, strength, steps, messages } = await run("rsa-daa", { freshKey: 1, seed: "roles", inspect: true });
  const shown = steps.find(({ role, step }) => role === "issuer" && step === "generateKey").values;
  const [p, q] = shown.map(({ value }) => toNumber(Buffer.from(value, "hex")));
  const { n, rho } = decode(
    "key",
    messages.find(({ name }) => name === "public-key"),
  );
  expect([accepted, n]).toEqual([true, p * q]);
  expect([p, q, rho].flatMap((prime) => [prime, prime / 2n]).every((value) => checkPrimeSync(value))).toBe(true);
  expect(p).not.toBe(fixture.p);
  expect(strength.warning).not.toContain("public knowledge");
});

test.runIf(LONG)("the benchmark times every step of Table 1, and the key's proof once", async () => {
  const { results, targets } = await bench("rsa-daa", { seconds: 0.1, revoked: 100 });
  const numbered = (phase, numbers) => numbers.split(" ").map((number) => `${phase} ${number}`);
  expect(results.flatMap(({ steps }) => steps.map(({ name }) => name))).toEqual(
    expect.arrayContaining([
      ...["Key Proof", "Key Proof Check"],
      ...numbered("Join", "1 2 3 4.a 4.b 4.c 4.d 4.e 4.f 4.g 5 6.a 6.b 6.c 7 8"),
      ...numbered("Sign", "1.a 1.b 2.a 2.b 3.a.i 3.a.ii 3.b.i 3.b.ii 3.c.i 3.c.ii 4"),
      ...numbered("Verify", "1 2 3 4"),
    ]),
  );
  expect([...new Set(results.map(({ phase }) => phase))]).toEqual(["setup", "join", "sign", "verify"]);
  expect(results.find(({ phase }) => phase === "setup").runs).toBe(1);
  expect(targets[0].settings).toEqual({ revoked: 100 });
});

test("--revoked fills the verifier's list", async () => {
  const target = withSettings(resolveTarget("rsa-daa"), { revoked: 3 });
  const entries = [];
  await target.phases[1].flow({ verifier: { importRogueList: (list) => entries.push(...list) } });
  expect([target.phases[1].hidden, entries.length]).toEqual([true, 3 * 26]);
});
