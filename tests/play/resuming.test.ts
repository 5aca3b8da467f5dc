// A join that breaks off loses nothing, and gives no second identity.
import { MessageChannel } from "node:worker_threads";
import { Host, Issuer, Tpm, Verifier } from "attestlab/ecc-daa";
import { describe, expect, test } from "vitest";
import {
  ACCEPTED,
  joinedParties,
  spareThePrimeSearch,
  meet,
  openParty,
  PATIENT,
  refusedAs,
  settled,
  storeOver,
} from "../support/sides.ts";

spareThePrimeSearch();

const reopen = (state) => openParty(undefined, undefined, undefined, { state });
const undelivered = ({ entries }) =>
  [...entries].filter(([name, { length }]) => name.startsWith("undelivered/") && length);

/** A join in which the connection drops in place of the credential. */
async function loseCredential(issuer, platform, options = {}) {
  const [near, far] = [new MessageChannel(), new MessageChannel()];
  near.port2.on("message", (bytes) => far.port2.postMessage(bytes));
  far.port2.on("message", (bytes) => {
    if (!Buffer.from(bytes).includes("credential\0")) return near.port2.postMessage(bytes);
    for (const { port2 } of [near, far]) port2.close();
  });
  const ends = await Promise.all(
    [issuer.play(far.port1, PATIENT), platform.play(near.port1, { ...PATIENT, ...options })].map(settled),
  );
  expect(ends).toMatchObject([{ code: "DISCONNECTED" }, { code: "DISCONNECTED" }]);
}

describe.each([
  ["daa-opt/bn-p256", "one-join-per-tpm"],
  ["v-ldaa/toy", "one-credential-per-tpm"],
])("%s", (target, oneOnly) => {
  async function afterTheLoss() {
    const states = { issuer: storeOver(), platform: storeOver() };
    const issuer = await openParty(target, "issuer,verifier", undefined, { state: states.issuer });
    const platform = await openParty(target, "tpm,host", undefined, { state: states.platform });
    const twin = storeOver(new Map(states.platform.entries));
    await loseCredential(issuer, platform);
    expect(await issuer.members()).toMatchObject([{ joined: true }]);
    return { states, twin, issuer, platform };
  }

  test("the same credential comes after both sides restart, and is kept until it is acknowledged", async () => {
    const { states } = await afterTheLoss();
    const [[, kept]] = undelivered(states.issuer);
    await loseCredential(await reopen(states.issuer), await reopen(states.platform));
    expect(undelivered(states.issuer).map(([, bytes]) => bytes)).toEqual([kept]);

    const [issuer, platform] = [await reopen(states.issuer), await reopen(states.platform)];
    const unacknowledged = storeOver(new Map(states.platform.entries));
    expect(await meet(issuer.server(PATIENT), platform)).toMatchObject(ACCEPTED);
    // The host's state holds the credential, whose last bytes in the issuer's record are x and u″, or s.
    expect(Buffer.from(states.platform.entries.get("role/host")).includes(kept.subarray(-64, -32))).toBe(true);
    expect(await meet(issuer, platform)).toMatchObject([{ accepted: true, pseudonym: expect.any(String) }, {}]);
    expect(undelivered(states.issuer)).toEqual([]);
    expect(await meet(issuer, await reopen(unacknowledged))).toMatchObject(refusedAs(oneOnly));
  });

  test("the same TPM with other keys neither gets it nor spoils it", async () => {
    const { twin, issuer, platform } = await afterTheLoss();
    expect(await meet(issuer, await reopen(twin))).toMatchObject(refusedAs(oneOnly));
    expect(await meet(issuer, platform)).toMatchObject(ACCEPTED);
  });

  test("of two joins at once by one TPM with different keys, one gets a credential", async () => {
    const state = storeOver();
    const [issuer, platform] = [
      await openParty(target, "issuer"),
      await openParty(target, "tpm,host", undefined, { state }),
    ];
    await issuer.admit(platform.exportKey());
    const server = issuer.server(PATIENT);
    const twins = await Promise.all([0, 1, 2, 3].map(() => reopen(storeOver(new Map(state.entries)))));
    const results = await Promise.all(twins.map((twin) => meet(server, twin)));
    expect(results.filter(([, own]) => own.accepted)).toHaveLength(1);
  });
});

test("a DAA_OPT platform that was admitted anew keeps its old credential, and takes its second join up again", async () => {
  const state = storeOver();
  const issuer = await openParty("daa-opt/bn-p256", "issuer,verifier");
  const platform = await openParty("daa-opt/bn-p256", "tpm,host", undefined, { state });
  await meet(issuer, platform);
  await issuer.remove(platform.exportKey());
  await issuer.admit(platform.exportKey());
  await loseCredential(issuer, platform, { phases: "join" });
  const restarted = await reopen(state);
  expect(await meet(issuer, restarted)).toMatchObject(ACCEPTED);
  expect(await meet(issuer, restarted, { phases: "join" })).toMatchObject(ACCEPTED);
});

test.each(["ecc-daa/bn-p256+hardened", "rsa-daa/2048"])("%s signs after an unfinished second join", async (target) => {
  const state = storeOver();
  const { issuer, platform, verifier } = await joinedParties(target, { "tpm,host": { state } });
  await loseCredential(issuer, platform, { phases: "join" });
  expect(await meet(verifier, await reopen(state))).toMatchObject(ACCEPTED);
});

test.each([[[]], [["hardened"]]])(
  "typed ECC-DAA roles %j sign after a second join for another key",
  async (options) => {
    const make = (Role) => Role.create({ set: "bn-p256", options, onWarning() {} });
    const [issuer, tpm, host, verifier] = await Promise.all([Issuer, Tpm, Host, Verifier].map(make));
    const publicKey = issuer.generateKey();
    for (const role of [host, verifier]) role.trust(publicKey);
    host.attach(tpm.generateKey());
    issuer.admit(tpm.endorsementKey());
    const respond = (counter) =>
      host.forwardResponse(tpm.respond(host.forwardRequest(issuer.request(host.startJoin()), { counter })));
    host.finishJoin(tpm.open(host.forwardCredential(issuer.issue(respond(0)))));

    expect(issuer.issue(respond(1)).failedCheck).toBe("one-key-per-tpm");
    const signature = host.finishSign(tpm.sign(host.startSign(verifier.challenge()), "message"));
    expect(verifier.verify(signature, "message").accepted).toBe(true);
  },
);
