// Who may play what with whom, and servers with many clients.
import { MessageChannel } from "node:worker_threads";
import { Party } from "attestlab";
import { describe, expect, test } from "vitest";
import { identify } from "../../dist/parties/identity.js";
import { Side } from "../../dist/parties/state/side.js";
import { FIXTURE_PRIMES } from "../../dist/schemes/rsa-daa/fixture.js";
import { LONG } from "../support/builds.ts";
import {
  ACCEPTED,
  meet,
  mismatch,
  openParty,
  PATIENT,
  refusedAs,
  spareThePrimeSearch,
  storeOver,
} from "../support/sides.ts";

spareThePrimeSearch();

const DAA = "ecc-daa/bn-p256";

describe("keys to keep", () => {
  test.each([
    ["ecc-daa", "verifier", "ecc-daa/bn-p638+hardened", 0],
    ["ECC-DAA/bn-cps", " Verifier, ", "ecc-daa/bn-cps", 1],
    ["stern+qc", "reader", "stern/modern-1280+qc", 0],
  ])("%s", async (name, as, target, warnings) => {
    const heard = [];
    const party = await openParty(name, as, undefined, { onWarning: (warning) => heard.push(warning) });
    expect(party.target).toBe(target);
    if (!name.includes("+")) expect(heard).toHaveLength(warnings);
  });

  test("an RSA issuer is never handed the fixture's primes", async () => {
    const { target } = identify("rsa-daa", { as: "issuer" }, undefined);
    const handed = [];
    const role = new Proxy(
      {},
      {
        get:
          () =>
          async (...inputs) =>
            void handed.push(...inputs),
      },
    );
    await target.phases[0].flow({ tpm: role, host: role, issuer: role, verifier: role }, {});
    expect(handed.some((input) => input?.length > 0)).toBe(true);
    for (const primes of Object.values(FIXTURE_PRIMES)) expect(handed).not.toContain(primes);
  });

  test.each([
    ["stern-classroom", { as: "card" }, "no target"],
    ["stern", { as: "cheat" }, 'no role "cheat"'],
    ["stern", { as: "card", seed: "x" }, 'no option "seed"'],
    ["stern", { as: "card", module: {} }, 'no option "module"'],
    ["stern", { as: "card,reader" }, "every role"],
    ["stern", {}, "at least one role"],
    ["stern", { as: "card", state: "card.state" }, "openStateFile"],
    ["primitive/modexp-2048", { as: "card" }, "building block"],
  ])("%s with %j is refused", (name, options, words) => expect(Party.open(name, options)).rejects.toThrow(words));

  test("two restarts from one state share no coins", async () => {
    const state = storeOver();
    const commitments = [];
    const onMessage = ({ name, bytes }) => name === "commitment" && commitments.push(bytes.join());
    const reader = await openParty("schnorr", "reader");
    await (await openParty("schnorr", "card", undefined, { state })).close();
    const frozen = { ...state, write() {} };
    for (let run = 0; run < 2; run++) {
      const card = await openParty("schnorr", "card", undefined, { state: frozen });
      expect(await meet(reader, card, {}, { onMessage })).toMatchObject(ACCEPTED);
    }
    expect(new Set(commitments).size).toBe(2);
  });
});

describe("phases", () => {
  test("any split of the roles works, with the TPM's loop on the wire only when it is apart from its host", async () => {
    const roles = ["tpm", "host", "issuer", "verifier"];
    for (let split = 1; split < 8; split++) {
      const sides = [1, 0].map((bit) => roles.filter((_, at) => ((split >> at) & 1) === bit));
      const parties = [await openParty("daa-opt/bn-p256", sides[0]), await openParty("daa-opt/bn-p256", sides[1])];
      const [issuing, judging] = ["issuer", "verifier"].map((role) =>
        parties.find(({ roles }) => roles.includes(role)),
      );
      if (issuing !== judging) await judging.trust(issuing.exportKey());
      const phases = ["setup", "join", "sign", "verify"];
      const results = await meet(...parties, { phases });
      expect(results).toMatchObject([0, 1].map(() => ({ accepted: true, phases })));
      const areApart = sides[0].includes("tpm") !== sides[0].includes("host");
      expect(results[0].messages.some(({ name }) => name === "commit-command")).toBe(areApart);
    }
  });

  test("by default a platform joins once, and from then on only attests", async () => {
    const [issuer, platform, verifier] = await Promise.all(
      ["issuer", "tpm,host", "verifier"].map((as) => openParty(DAA, as)),
    );
    const played = async (...meeting) => (await meet(...meeting)).map(({ phases }) => phases?.join());
    expect(await meet(issuer, verifier)).toMatchObject(mismatch("those that it is asked for"));
    expect(await played(issuer, verifier, {}, { phases: "setup" })).toEqual(["setup", "setup"]);
    expect(await meet(verifier, platform)).toMatchObject(mismatch('"join" needs the issuer'));
    expect(await played(issuer, platform)).toEqual(["setup,join", "setup,join"]);
    expect(await meet(issuer, platform)).toMatchObject(mismatch('"sign" needs the verifier'));
    expect(await meet(verifier, platform, { phases: "verify" })).toMatchObject([{}, { code: "OUT_OF_ORDER" }]);
    expect(await played(verifier, platform)).toEqual(["sign,verify", "sign,verify"]);

    expect(await meet(issuer, platform, { phases: "setup" }, { phases: "join" })).toMatchObject(mismatch("phases"));
    expect(await meet(verifier.server(), platform, { phases: "verify" })).toMatchObject([
      { code: "MISMATCH", message: expect.stringContaining("only together") },
      { code: "OUT_OF_ORDER" },
    ]);
    expect(await meet(issuer.server({ phases: "join" }), platform, { phases: "setup" })).toMatchObject(
      mismatch("asked for of join"),
    );
    expect(await meet(verifier, platform, { message: "a" }, { message: "b" })).toMatchObject(
      refusedAs("signature-proof"),
    );
    expect(() => platform.server()).toThrow("Only an issuer");

    // A signature that was left for a later run is good once.
    await meet(verifier, platform, { phases: "sign" });
    expect(await meet(verifier, platform, { phases: "verify" })).toMatchObject([
      { attestation: {} },
      { accepted: true },
    ]);
    expect(await meet(verifier, platform, { phases: "verify" })).toMatchObject([{ code: "OUT_OF_ORDER" }, {}]);
  });

  test("a failed check between a TPM and its host is not named to the other side", async () => {
    const call = Side.prototype.role;
    const [server, platform] = [await openParty(DAA, "issuer,verifier"), await openParty(DAA, "tpm,host")];
    const garbled = (kept) => ({ call: (step, [first, ...rest]) => kept.call(step, [first.subarray(1), ...rest]) });
    await meet(server, platform);
    Side.prototype.role = function (name) {
      return name === "tpm" ? garbled(call.call(this, name)) : call.call(this, name);
    };
    const results = await meet(server, platform, { phases: "sign,verify" }).finally(() => (Side.prototype.role = call));
    expect(results[0].rejection).toMatchObject({ role: "", step: "", failedCheck: "withheld" });
    expect(results[1].rejection).toMatchObject({ role: "tpm", step: "sign" });
  });
});

describe("a changed public key", () => {
  test.each([
    ["stern/toy", "reader", "card", undefined],
    ["stern/toy", "reader", "card", "identify"],
    [DAA, "tpm,host", "issuer", "setup,join"],
    [DAA, "tpm,host", "issuer", "join"],
  ])("is refused by name: %s, %s, %s, %s", async (target, pinning, pinned, phases) => {
    const [party, honest] = [await openParty(target, pinning), await openParty(target, pinned)];
    const impostor = await openParty(target, pinned);
    expect(await meet(party, honest)).toMatchObject(ACCEPTED);
    expect(await meet(party, impostor, { phases })).toMatchObject(refusedAs("pinned-key"));
    expect(await party.trust(impostor.exportKey())).toEqual({ accepted: false, failedCheck: "pinned-key" });
    expect(await meet(party, honest, { phases })).toMatchObject(ACCEPTED);
  });

  test("is refused when its holder claims the name of an admitted key", async () => {
    const reader = await openParty("schnorr", "reader");
    const known = await openParty("schnorr", "card");
    await reader.admit(known.exportKey());
    const state = storeOver();
    await openParty("schnorr", "card", undefined, { state });
    state.entries.set("public-key-id", Buffer.from(known.keyId));
    const impostor = await openParty("schnorr", "card", undefined, { state });
    expect(await meet(reader.server(PATIENT), impostor)).toMatchObject(refusedAs("pinned-key"));
    expect(await meet(reader.server(PATIENT), impostor, { phases: "identify" })).toMatchObject(refusedAs("equation"));
  });
});

describe("many clients at once", () => {
  /** Holds back every client's last message of a join, until all are open. They then go on in the opposite order. */
  async function interleaved(server, clients, phases) {
    const last = clients[0].target.startsWith("rsa-daa") ? 3 : 2;
    const held = [];
    const runs = clients.map((client) => {
      const [near, far] = [new MessageChannel(), new MessageChannel()];
      let messages = 0;
      far.port1.on("message", (bytes) => near.port2.postMessage(bytes));
      far.port1.on("close", () => near.port2.close());
      const queue = [];
      const release = () => queue.splice(0).forEach((bytes) => far.port1.postMessage(bytes));
      near.port2.on("message", (bytes) => {
        queue.push(bytes);
        if (bytes[0] === 2 && ++messages === last) held.unshift(release);
        if (messages < last) release();
        else if (held.length === clients.length) held.forEach((letGo) => letGo());
      });
      return Promise.all([server.accept(far.port2), client.play(near.port1, { ...PATIENT, phases })]);
    });
    const results = await Promise.all(runs);
    expect(held).toHaveLength(clients.length);
    return results;
  }

  test.each([
    [DAA, LONG ? 100 : 12],
    ["daa-opt/bn-p256", LONG ? 100 : 12],
    ["v-ldaa/toy", LONG ? 100 : 5],
    ["rsa-daa/2048", LONG ? 100 : 2],
  ])(
    "%s: %i interleaved joins all succeed, and so do their attestations",
    { timeout: 1_800_000 },
    async (target, count) => {
      const party = await openParty(target, "issuer,verifier");
      const server = party.server({ timeout: 1800, admitAnyone: true, basename: "shop" });
      const platforms = [];
      while (platforms.length < count) {
        platforms.push(await openParty(target, "tpm,host"));
        await meet(server, platforms.at(-1), { phases: "setup" });
      }
      expect(await interleaved(server, platforms, "join")).toMatchObject(platforms.map(() => ACCEPTED));
      expect((await party.members()).filter(({ joined }) => joined)).toHaveLength(count);

      const attested = await Promise.all(platforms.map((platform) => meet(server, platform, { basename: "shop" })));
      expect(attested).toMatchObject(platforms.map(() => ACCEPTED));
      expect(new Set(attested.map(([{ pseudonym }]) => pseudonym)).size).toBe(count);

      await party.revoke(await platforms[0].leak());
      expect(await meet(server, platforms[0], { basename: "shop" })).toMatchObject(refusedAs("rogue"));
    },
  );

  test("a reader serves each admitted card under its own key, and strangers only if told to", async () => {
    const reader = await openParty("cve/toy", "reader");
    const cards = await Promise.all([0, 1, 2, 3].map(() => openParty("cve/toy", "card")));
    const stranger = cards.pop();
    await reader.admitAll(cards.map((card) => card.exportKey()));
    const server = reader.server(PATIENT);
    for (const phases of [undefined, "identify"]) {
      const results = await Promise.all(cards.map((card) => meet(server, card, { phases })));
      expect(results).toMatchObject(cards.map(({ keyId }) => [{ accepted: true, keyId }, { accepted: true }]));
    }
    expect(await meet(server, stranger)).toMatchObject(refusedAs("pinned-key"));
    expect(await meet(reader.server({ ...PATIENT, admitAnyone: true }), stranger)).toMatchObject(ACCEPTED);
    expect((await reader.members()).map(({ id }) => id)).toEqual([...cards, stranger].map(({ keyId }) => keyId));
  });
});
