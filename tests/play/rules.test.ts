// A side's own settings decide what it does, and accepted means proved: each way in which a peer once got round that.
import { MessageChannel } from "node:worker_threads";
import { describe, expect, test } from "vitest";
import {
  ACCEPTED,
  frame,
  helloOf,
  joinedParties,
  meet,
  mismatch,
  openParty,
  PATIENT,
  PREAMBLE,
  readFrames,
  refusedAs,
  settled,
  spareThePrimeSearch,
  storeOver,
} from "../support/sides.ts";

spareThePrimeSearch();

const [ECC, OPT, VL] = ["ecc-daa/bn-p256", "daa-opt/bn-p256", "v-ldaa/toy"];
const SHOP = { basename: "shop" };

/** Gives a side these bytes and then hangs up. Returns its result, and the frames that it sent. */
async function playAgainst(side, bytes, options = {}) {
  const sent = [];
  const over = {
    readable: new Blob(bytes).stream(),
    writable: new WritableStream({ write: (part) => void sent.push(part) }),
  };
  const result = await settled(side.accept ? side.accept(over) : side.play(over, { ...PATIENT, ...options }));
  await new Promise(setImmediate);
  return { result, frames: readFrames(sent) };
}

/** Plays a run, and returns all that the prover sent. */
async function record(judge, prover, options = {}) {
  const [near, far] = [new MessageChannel(), new MessageChannel()];
  const heard = [];
  near.port2.on("message", (bytes) => (heard.push(bytes), far.port2.postMessage(bytes)));
  far.port2.on("message", (bytes) => near.port2.postMessage(bytes));
  const own = { ...PATIENT, ...options };
  expect(await Promise.all([judge.play(far.port1, own), prover.play(near.port1, own)])).toMatchObject(ACCEPTED);
  return heard;
}

const message = (from, to, { name, hex }) =>
  frame(2, Buffer.concat([Buffer.from(`${from}\0${to}\0${name}\0`), Buffer.from(hex, "hex")]));
const messagesIn = (frames) => frames.filter(({ type }) => type === 2).map(({ name }) => name);

describe.each([ECC, OPT, VL, "rsa-daa/2048"])("%s", (target) => {
  test("a verifier that poses as the issuer gets no endorsement key from a joined platform", async () => {
    const { issuer, platform } = await joinedParties(target);
    const key = message("issuer", "host", issuer.exportKey());
    const proof = target === VL ? ["create", "sign", "verify"] : ["sign", "verify"];
    for (const offer of [{ runs: [["setup", ...proof]] }, { runs: [["setup"]] }, { runs: [["join"]] }]) {
      const hello = frame(1, helloOf(target, ["issuer", "verifier"], { ...offer, nonce: "00".repeat(32) }));
      const { result, frames } = await playAgainst(platform, [PREAMBLE, hello, key]);
      expect([result.code, messagesIn(frames)]).toEqual(["MISMATCH", []]);
    }
  });

  test("by default no run has both a join and an attestation, and two verifiers cannot link a platform", async () => {
    const [both, platform] = [await openParty(target, "issuer,verifier"), await openParty(target, "tpm,host")];
    const other = await openParty(target, "verifier");
    await other.trust(both.exportKey());
    expect((await meet(both, platform))[1]).toMatchObject({ accepted: true, phases: ["setup", "join"] });
    const [[first], [second]] = [await meet(both, platform), await meet(other, platform)];
    expect(first.messages.map(({ name }) => name)).not.toContainEqual(expect.stringMatching(/-key$/));
    expect([first, second]).toMatchObject([0, 1].map(() => ({ accepted: true, attestation: { basename: null } })));
    expect(first.pseudonym).not.toBe(second.pseudonym);
  });

  test("an issuer that has a list needs admitAnyone, also for one run and once the list is empty again", async () => {
    const [issuer, member, stranger] = await Promise.all(
      ["issuer", "tpm,host", "tpm,host"].map((as) => openParty(target, as)),
    );
    await issuer.admit(member.exportKey());
    expect(await meet(issuer, stranger)).toMatchObject(refusedAs("admitted"));
    await issuer.remove(member.exportKey());
    expect(await meet(issuer, stranger)).toMatchObject(refusedAs("admitted"));
    expect(await meet(issuer, stranger, { admitAnyone: true }, {})).toMatchObject(ACCEPTED);
  });
});

describe("nothing of one verifier's run reaches another", () => {
  test.each([
    [VL, "sign,verify"],
    [VL, "verify-cached"],
    [ECC, "sign"],
    [ECC, "verify"],
  ])("%s: a platform does not follow a verifier that names %s", async (target, phases) => {
    const { platform, verifier } = await joinedParties(target);
    expect(await meet(verifier, platform, SHOP)).toMatchObject(ACCEPTED);
    expect(await meet(verifier, platform, { phases }, {})).toMatchObject(mismatch("phases"));
  });

  test.each([ECC, VL])("%s: a signature that was left for one verifier is not handed to another", async (target) => {
    const { issuer, platform, verifier } = await joinedParties(target);
    const other = await openParty(target, "verifier");
    await other.trust(issuer.exportKey());
    expect(await meet(verifier, platform, { phases: target === VL ? "create,sign" : "sign" })).toMatchObject(ACCEPTED);
    const hello = helloOf(target, ["verifier"], { runs: [["verify"]], nonce: "00".repeat(32) });
    const { result, frames } = await playAgainst(platform, [PREAMBLE, frame(1, hello)], { phases: "verify" });
    expect([result.code, messagesIn(frames)]).toEqual(["OUT_OF_ORDER", []]);
    expect(await meet(verifier, platform, { phases: "verify" })).toMatchObject(ACCEPTED);
  });

  test("a certificate is used again only under the basename that it was made for", async () => {
    const { platform, verifier } = await joinedParties(VL);
    const again = async (inputs) => (await meet(verifier, platform, inputs, { ...inputs, phases: "sign,verify" }))[1];
    await meet(verifier, platform, SHOP);
    expect(await again({ basename: "bank" })).toMatchObject({ code: "OUT_OF_ORDER" });
    expect(await again({})).toMatchObject({ code: "OUT_OF_ORDER" });
    expect(await again(SHOP)).toMatchObject({ accepted: true });
    await meet(verifier, platform);
    expect(await again({})).toMatchObject({ code: "OUT_OF_ORDER" });
  });
});

describe("a recorded run", () => {
  test("of V-LDAA is refused by the same verifier and by any other", async () => {
    const { issuer, platform, verifier } = await joinedParties(VL);
    const other = await openParty(VL, "verifier");
    await other.trust(issuer.exportKey());
    const recorded = await record(verifier, platform, SHOP);
    for (const judge of [verifier, other]) {
      expect((await playAgainst(judge, recorded, SHOP)).result.rejection.failedCheck).toBe("message-signature");
    }
  });

  test.each(["stern-sig/toy", "cve-sig/toy"])("of %s is refused", async (target) => {
    const reader = await openParty(target, "reader", undefined, { rounds: 80 });
    const recorded = await record(reader, await openParty(target, "card", undefined, { rounds: 80 }));
    expect((await playAgainst(reader, recorded)).result).toMatchObject({ rejection: { phase: "verify" } });
  });

  test.each([true, false])(
    "finds a verifier's unused nonce in its store only if that is locked: %s",
    async (locked) => {
      const state = storeOver(new Map(), { locked });
      const { platform, verifier } = await joinedParties(ECC, { verifier: { state } });
      await meet(verifier, platform, { phases: "sign" });
      const restarted = await openParty(ECC, "verifier", undefined, { state });
      const [result] = await meet(restarted, platform, { phases: "verify" });
      expect(result).toMatchObject(locked ? { accepted: true } : { code: "OUT_OF_ORDER" });
      expect([...state.entries].filter(([name, bytes]) => /^(seen|left)/.test(name) && bytes.length > 0)).toEqual([]);
    },
  );
});

describe("whom a judge trusts", () => {
  test.each([undefined, "setup,join,sign,verify", "setup"])(
    "a new verifier takes no issuer's key from the side that it judges: %s",
    async (phases) => {
      const [verifier, all] = [await openParty(ECC, "verifier"), await openParty(ECC, "issuer,tpm,host")];
      for (const side of [verifier, verifier.server({ ...PATIENT, phases })]) {
        const [result] = await meet(side, all, { phases });
        expect([result.code, verifier.keyId]).toEqual([expect.stringMatching(/MISMATCH|OUT_OF_ORDER/), null]);
      }
      await verifier.trust(all.exportKey());
      expect(await meet(verifier, all)).toMatchObject(ACCEPTED);
    },
  );

  test("a serving verifier takes none from a client that claims to be the issuer alone", async () => {
    const [verifier, issuer] = [await openParty(ECC, "verifier"), await openParty(ECC, "issuer")];
    for (const phases of [undefined, "setup"]) await meet(verifier.server({ phases }), issuer, { phases: "setup" });
    expect(verifier.keyId).toBeNull();
  });

  test.each([
    ["plays one run", (reader) => reader],
    ["serves anyone", (reader) => reader.server({ ...PATIENT, admitAnyone: true })],
  ])("a reader that %s keeps a key only after its proof", async (_, sideOf) => {
    const [reader, quitter, card] = await Promise.all(["reader", "card", "card"].map((as) => openParty("schnorr", as)));
    const hello = helloOf(reader.target, ["card"], { runs: [["keygen", "identify"]], key: quitter.keyId });
    const bytes = [PREAMBLE, frame(1, hello), message("card", "reader", quitter.exportKey())];
    const { result } = await playAgainst(sideOf(reader), [...bytes, frame(3, { phase: "keygen" })]);
    expect([result.code, await reader.members()]).toEqual(["DISCONNECTED", []]);
    expect(await meet(sideOf(reader), card)).toMatchObject(ACCEPTED);
    expect(await reader.members()).toEqual([{ id: card.keyId, joined: true }]);
  });

  test("a serving reader pins nobody, and one whose card was removed does not pin it again", async () => {
    const [reader, card] = [await openParty("schnorr", "reader"), await openParty("schnorr", "card")];
    expect(await meet(reader.server(PATIENT), card)).toMatchObject(refusedAs("pinned-key"));
    expect(await meet(reader, card)).toMatchObject(ACCEPTED);
    expect(await reader.remove(card.keyId)).toEqual({ pins: 1, members: 0, revocations: 0 });
    expect(await meet(reader, card)).toMatchObject(refusedAs("pinned-key"));
    await reader.trust(card.exportKey());
    expect(await meet(reader, card)).toMatchObject(ACCEPTED);
  });

  test.each([ECC, OPT, VL])(
    "%s: a platform and a verifier whose pins are removed go on with another issuer",
    async (target) => {
      const { issuer, platform, verifier } = await joinedParties(target);
      const [next, key] = [await openParty(target, "issuer"), platform.exportKey()];
      await expect(platform.remove(issuer.exportKey())).rejects.toThrow("would lose its credential");
      await platform.remove(issuer.exportKey(), { force: true });
      await verifier.remove(issuer.keyId);
      await verifier.trust(next.exportKey());
      await next.admit(key);
      expect(await meet(next.server(PATIENT), platform)).toMatchObject(ACCEPTED);
      expect(await meet(verifier.server(PATIENT), platform)).toMatchObject(ACCEPTED);
    },
  );
});

describe("accepted means proved", () => {
  test("a server does not accept a client that only hands over a key", async () => {
    const [reader, card] = [await openParty("schnorr", "reader"), await openParty("schnorr", "card")];
    const readers = reader.server({ ...PATIENT, phases: "keygen,identify", admitAnyone: true });
    expect(await meet(readers, card, { phases: "keygen" })).toMatchObject(mismatch("would end before"));
    for (const as of ["issuer", "issuer,verifier"]) {
      const server = (await openParty(ECC, as)).server(PATIENT);
      expect(await meet(server, await openParty(ECC, "tpm,host"), { phases: "setup" })).toMatchObject([
        { accepted: false, proved: false, rejection: { failedCheck: "nothing-proved" } },
        { accepted: true, proved: false },
      ]);
    }
  });

  test("a verifier's record does not depend on the names that the prover gives its messages", async () => {
    const { platform, verifier } = await joinedParties(ECC);
    const [near, far] = [new MessageChannel(), new MessageChannel()];
    const rename = (bytes) =>
      Buffer.from(Buffer.from(bytes).toString("latin1").replace("signature", "something"), "latin1");
    near.port2.on("message", (bytes) => far.port2.postMessage(new Uint8Array(rename(bytes))));
    far.port2.on("message", (bytes) => near.port2.postMessage(bytes));
    const [checked, own] = await Promise.all([verifier.play(far.port1, PATIENT), platform.play(near.port1, PATIENT)]);
    expect(checked.messages.at(-1).name).toBe("something");
    expect(checked.attestation).toEqual(own.attestation);
  });
});

describe("a run that is cut to fit", () => {
  /** Plays a run, and lets `alter` see and replace each piece that the prover sends. */
  function relayed(judge, prover, alter, options = {}) {
    const [near, far] = [new MessageChannel(), new MessageChannel()];
    let relaying = Promise.resolve();
    const pass = async (bytes) => far.port2.postMessage(new Uint8Array(await alter(Buffer.from(bytes))));
    near.port2.on("message", (bytes) => (relaying = relaying.then(() => pass(bytes))));
    far.port2.on("message", (bytes) => near.port2.postMessage(bytes));
    const own = { ...PATIENT, ...options };
    const judging = judge.accept ? judge.accept(far.port1) : judge.play(far.port1, own);
    return Promise.all([judging, prover.play(near.port1, own)].map(settled));
  }

  test("is not accepted under a pin that was replaced while it was open", async () => {
    const { issuer, platform, verifier } = await joinedParties(ECC);
    await verifier.revoke(await platform.leak());
    const [result] = await relayed(verifier.server(PATIENT), platform, async (bytes) => {
      if (!bytes.includes("signature")) return bytes;
      await verifier.remove(issuer.keyId, { force: true });
      await verifier.trust((await openParty(ECC, "issuer")).exportKey());
      return bytes;
    });
    expect(result).toMatchObject({ code: "CANCELLED" });
  });

  test("cannot give a verifier its nonce under the name of another message", async () => {
    const [judging, others] = [await openParty(OPT, "tpm,verifier"), await openParty(OPT, "host,issuer")];
    await judging.trust(others.exportKey());
    expect(await meet(judging, others)).toMatchObject(ACCEPTED);
    const rename = (bytes) => {
      const [from, to, name] = bytes.subarray(5).toString("latin1").split("\0");
      if (name !== "sign-command") return bytes;
      return message(from, to, {
        name: "nonce",
        hex: bytes.subarray(8 + `${from}${to}${name}`.length).toString("hex"),
      });
    };
    const [checked, own] = await relayed(judging, others, rename);
    expect(checked.attestation).toEqual(own.attestation);
    expect(checked.attestation.messages.nonce).toHaveLength(64);
  });

  test("cannot keep a verifier's flow going round with a message that nobody takes", async () => {
    const { verifier } = await joinedParties(OPT);
    const hello = frame(1, helloOf(OPT, ["tpm", "host"], { runs: [["sign", "verify"]] }));
    const bait = message("host", "tpm", { name: "commit-command", hex: "" });
    expect((await playAgainst(verifier, [PREAMBLE, hello, bait])).result).toMatchObject({ code: "BAD_FRAME" });
  });

  test("does not make a TPM believe that it has joined", async () => {
    const tpm = await openParty(OPT, "tpm");
    const hello = frame(1, helloOf(OPT, ["host", "issuer"], { runs: [["join"]] }));
    const { result } = await playAgainst(tpm, [PREAMBLE, hello, frame(3, { phase: "join" }), frame(7, {})]);
    expect([result.code, tpm.completed]).toEqual(["BAD_FRAME", []]);
    expect((await meet(tpm, tpm, SHOP))[0].message).toContain("from its host");
  });

  test("cannot write into a judge's log", async () => {
    const hello = frame(1, helloOf("schnorr/bn-p256", ["card"], { runs: [["keygen", "identify"]] }));
    const told = { phase: "keygen. Accepted", role: "reader", step: "finish", failedCheck: "Accepted: keygen" };
    const { result } = await playAgainst(await openParty("schnorr", "reader"), [PREAMBLE, hello, frame(4, told)]);
    expect(result.rejection).toMatchObject({ phase: "keygen", role: "", failedCheck: "withheld" });
  });

  test("admits nobody without a join", async () => {
    const [issuer, stranger] = [await openParty(ECC, "issuer"), await openParty(ECC, "tpm,host")];
    await meet(issuer, stranger, {}, { phases: "setup" });
    await meet(issuer.server({ ...PATIENT, admitAnyone: true }), stranger, { phases: "setup" });
    expect(await issuer.members()).toEqual([]);
  });
});

describe("the operator's jobs", () => {
  test("that are started together all take effect", async () => {
    const [reader, ...cards] = await Promise.all(
      ["reader", "card", "card", "card"].map((as) => openParty("schnorr", as)),
    );
    const [pinned, removed, added] = cards.map((card) => card.exportKey());
    await Promise.all([reader.trust(pinned), reader.admit(removed)]);
    await Promise.all([reader.remove(pinned), reader.remove(removed), reader.admit(added)]);
    expect(await reader.members()).toEqual([{ id: cards[2].keyId, joined: true }]);
  });

  test("change no role if their write fails", async () => {
    let isFull = false;
    const state = () => storeOver(new Map(), { write: () => (isFull ? Promise.reject(new Error("full")) : undefined) });
    const { issuer, platform, verifier } = await joinedParties(VL, { "tpm,host": { state: state() } });
    const blank = await openParty(VL, "verifier", undefined, { state: state() });
    await issuer.revokeSigner((await meet(verifier, platform, SHOP))[0].attestation);
    isFull = true;
    await expect(blank.trust(issuer.exportKey())).rejects.toThrow("full");
    await expect(platform.revoke(issuer.revocationList())).rejects.toThrow("full");
    isFull = false;
    expect([blank.keyId, platform.revocationList().entries]).toEqual([null, []]);
    expect(await blank.trust((await openParty(VL, "issuer")).exportKey())).toMatchObject({ accepted: true });
    expect(await meet(verifier, platform)).toMatchObject(ACCEPTED);
  });
});

describe("the operator's change holds for a run that is open", () => {
  /** Holds the prover's frames back once `name` has crossed the wire, until the job is done. */
  function meetAround(judge, prover, name, job) {
    const [near, far] = [new MessageChannel(), new MessageChannel()];
    let held = Promise.resolve();
    let isDue = true;
    near.port2.on("message", (bytes) => {
      if (isDue && Buffer.from(bytes).includes(`\0${name}\0`)) [isDue, held] = [false, job()];
      void held.then(() => far.port2.postMessage(bytes));
    });
    far.port2.on("message", (bytes) => near.port2.postMessage(bytes));
    const judging = judge.accept ? judge.accept(far.port1) : judge.play(far.port1, PATIENT);
    return Promise.all([judging, prover.play(near.port1, PATIENT)].map(settled));
  }

  test("a card that is removed is refused", async () => {
    const [reader, card] = [await openParty("schnorr", "reader"), await openParty("schnorr", "card")];
    await reader.admit(card.exportKey());
    const results = await meetAround(reader.server(PATIENT), card, "response", () => reader.remove(card.exportKey()));
    expect(results).toMatchObject(refusedAs("pinned-key"));
  });

  test("a stranger cannot finish its join once the issuer has a list", async () => {
    const [issuer, stranger, member] = await Promise.all(
      ["issuer", "tpm,host", "tpm,host"].map((as) => openParty(ECC, as)),
    );
    const results = await meetAround(issuer, stranger, "join-response", () => issuer.admit(member.exportKey()));
    expect(results.map(({ accepted }) => accepted)).toEqual([false, false]);
    expect(await issuer.members()).toHaveLength(1);
  });
});

test.each([ECC, OPT, VL])(
  "%s: a TPM that is not admitted does not keep a host from the one that is",
  async (target) => {
    const [side, tpm, stranger] = await Promise.all(["issuer,host", "tpm", "tpm"].map((as) => openParty(target, as)));
    await side.admit(tpm.exportKey());
    expect(await meet(side, stranger)).toMatchObject(refusedAs("admitted"));
    expect(await meet(side, tpm)).toMatchObject(ACCEPTED);
  },
);

describe("orders", () => {
  const REVOKE = { ...SHOP, phases: "create,revoke" };

  test("taking one proves nothing", async () => {
    const { issuer, platform, verifier } = await joinedParties(VL);
    await issuer.revokeSigner((await meet(verifier, platform, SHOP))[0].attestation);
    const server = issuer.server({ ...PATIENT, ...SHOP, phases: "join,create,revoke" });
    expect(await meet(server, platform, REVOKE)).toMatchObject([
      { accepted: false, proved: false, rejection: { failedCheck: "nothing-proved" } },
      { accepted: true, proved: false },
    ]);
  });

  test("an issuer delivers only its operator's", async () => {
    const { issuer, platform, verifier } = await joinedParties(VL);
    const [{ attestation }] = await meet(verifier, platform, SHOP);
    const server = issuer.server({ ...PATIENT, ...REVOKE });
    expect(await meet(server, platform, REVOKE)).toMatchObject(refusedAs("ordered"));
    expect(issuer.revocationList().entries).toEqual([]);

    expect(await issuer.revokeSigner(attestation)).toEqual({ accepted: true, added: 1, listed: 1 });
    const delivered = [];
    const onMessage = ({ name, bytes }) => name === "order" && delivered.push(Buffer.from(bytes).toString("hex"));
    expect(await meet(server, platform, { ...REVOKE, onMessage })).toMatchObject(ACCEPTED);
    expect(delivered).toEqual(issuer.revocationList().entries[0].parts);
  });

  test("one that no verifier can enforce says so, and a verifier that lists one must choose its basename", async () => {
    const { issuer, platform, verifier } = await joinedParties(VL);
    const [{ attestation }] = await meet(verifier, platform);
    expect(await issuer.revokeSigner(attestation)).toMatchObject({ accepted: true, enforceable: false });
    await verifier.revoke(issuer.revocationList());
    for (const side of [verifier, verifier.server(PATIENT)]) {
      const [refused] = await meet(side, platform);
      expect(refused).toMatchObject({ code: "BAD_ARGUMENT", message: expect.stringContaining("--no-basename") });
    }
    expect(await meet(verifier, platform, { basename: null })).toMatchObject(ACCEPTED);
  });
});
