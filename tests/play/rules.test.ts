// A side's own settings decide what it does, and accepted means proved, whatever the other side tries.
import { describe, expect, test } from "vitest";
import { message, messagesIn, playAgainst, relayed } from "../support/relay.ts";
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
  refusedAs,
  spareThePrimeSearch,
} from "../support/sides.ts";

spareThePrimeSearch();

const [ECC, OPT, VL] = ["ecc-daa/bn-p256", "daa-opt/bn-p256", "v-ldaa/toy"];
const SHOP = { basename: "shop" };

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
    const rename = (bytes) => Buffer.from(bytes.toString("latin1").replace("signature", "something"), "latin1");
    const [checked, own] = await relayed(verifier, platform, rename);
    expect(checked.messages.at(-1).name).toBe("something");
    expect(checked.attestation).toEqual(own.attestation);
  });
});

describe("a run that is cut to fit", () => {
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
    expect(() => tpm.check(SHOP)).toThrow("from its host"); // the command asks this before it listens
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

test.each([ECC, OPT, VL])(
  "%s: a TPM that is not admitted does not keep a host from the one that is",
  async (target) => {
    const [side, tpm, stranger] = await Promise.all(["issuer,host", "tpm", "tpm"].map((as) => openParty(target, as)));
    await side.admit(tpm.exportKey());
    expect(await meet(side, stranger)).toMatchObject(refusedAs("admitted"));
    expect(await meet(side, tpm)).toMatchObject(ACCEPTED);
  },
);
