// ECC-DAA's behaviour, through the typed roles.
import { Issuer, Verifier } from "attestlab/ecc-daa";
import { describe, expect, test, vi } from "vitest";
import { resolveTarget, targetsOf } from "../../dist/schemes/catalog/targets.js";
import { curveModel, emac } from "../support/bn-model.ts";
import { LONG, RecordedCore } from "../support/builds.ts";
import { counting, fieldOf, join, text, toNumber, withField } from "../support/bytes.ts";
import { daaParties } from "../support/daa-parties.ts";
import { caught, playOn } from "../support/play.ts";

const HARDENED_256 = { set: "bn-p256" };

// The profiles differ in the same way on every curve, so the slow curve takes one of them. The model has BN curves only.
const targets = targetsOf(resolveTarget("ecc-daa").scheme).filter(
  ({ name }) => name.includes("/bn-") && (LONG || name !== "ecc-daa/bn-p638"),
);

describe.each(targets)("$name", ({ choice }) => {
  const model = curveModel(choice.set);
  const hardened = choice.options.includes("hardened");
  const pointsOf = ({ credential, D }) =>
    [..."ABC"]
      .map((name) => fieldOf(credential, name))
      .concat([D.bytes])
      .map(model.decode);

  test("a signature holds only for its message, nonce, basename and issuer", async () => {
    const { verifier, member, create } = await daaParties(choice);
    const { attest } = await member();
    const made = attest("boot log", "shop");
    const check = (changes, basename = "shop") =>
      verifier.verifyWithNonce({ ...made, ...changes }, basename).failedCheck;
    expect(check({})).toBeUndefined();
    expect(check({ message: "boot log." })).toBe("signature-proof");
    expect(check({ nonce: counting(32) })).toBe("nonce");
    expect(check({ nonce: counting(32), signature: withField(made.signature, "nV", counting(32)) })).toBe(
      "signature-proof",
    );
    expect(check({}, "bank")).toBe("basename");
    expect(check({}, null)).toBe("signature-proof");
    expect(verifier.verifyWithNonce(attest("", ""), null).failedCheck).toBe("signature-proof");

    const [otherIssuer, otherVerifier] = [await create(Issuer), await create(Verifier)];
    otherVerifier.trust(otherIssuer.generateKey());
    expect(otherVerifier.verifyWithNonce(made, "shop").accepted).toBe(false);
    expect(verifier.trust(otherIssuer.publicKey()).failedCheck).toBe("pinned-key");
  });

  test("Link", async () => {
    const { verifier, member } = await daaParties(choice);
    const [alice, bob] = [await member(), await member()];
    const first = alice.attest("one", "shop");
    expect(verifier.link(first, alice.attest("two", "shop"), "shop")).toEqual({ accepted: true, linked: true });
    expect(verifier.link(first, bob.attest("two", "shop"), "shop")).toEqual({ accepted: true, linked: false });
    expect(verifier.link(first, alice.attest("two", "bank"), "shop").failedCheck).toBe("basename");
    expect(verifier.link({ ...first, message: "x" }, first, "shop").failedCheck).toBe("signature-proof");
    expect(caught(() => verifier.link(first, first, null)).code).toBe("BAD_ARGUMENT");

    const unlinkable = [alice.attest("m").signature, alice.attest("m").signature];
    for (const name of "RSTWJK") expect(fieldOf(unlinkable[0], name)).not.toEqual(fieldOf(unlinkable[1], name));
  });

  test.each([0, 1, 5])("a listed key is refused in both modes and in Join, after %i other entries", async (others) => {
    const { issuer, verifier, member } = await daaParties(choice);
    const [rogue, honest] = [await member(), await member()];
    for (const role of [issuer, verifier]) {
      for (let entry = 1; entry <= others; entry++) role.revoke(model.scalar(model.q / BigInt(entry + 1)));
      role.revoke(rogue.tpm.leakSecret());
    }
    const restarted = await Verifier.load(verifier.save());
    for (const basename of ["shop", null]) {
      expect(restarted.verifyWithNonce(rogue.attest("m", basename), basename).failedCheck).toBe("rogue");
      expect(restarted.verifyWithNonce(honest.attest("m", basename), basename).accepted).toBe(true);
    }
    expect(issuer.issue(rogue.respond()).failedCheck).toBe("rogue");
    expect(honest.join().outcome.accepted).toBe(true);
  });

  test("the issuer refuses a stranger, a replayed Join and a second key, also after a restart", async () => {
    const { issuer, platform } = await daaParties(choice);
    expect(issuer.request((await platform({ admit: false })).host.startJoin()).failedCheck).toBe("admitted");

    const { tpm, host, respond } = await platform();
    const response = respond();
    expect(issuer.issue(response).accepted).toBe(true);
    expect(issuer.issue(response).failedCheck).toBe("pending-nonce");
    expect(issuer.issue(respond({ counter: 1 })).failedCheck).toBe("one-key-per-tpm");

    const restarted = await Issuer.load(issuer.save());
    restarted.admit(tpm.endorsementKey());
    const again = (options) =>
      restarted.issue(tpm.respond(host.forwardRequest(restarted.request(host.startJoin()), options)));
    expect(again({ issuerName: "another" }).failedCheck).toBe("one-key-per-tpm");
    expect(again().accepted).toBe(true);
  });

  test("joins may overlap", async () => {
    const { issuer, platform } = await daaParties(choice);
    const responses = [(await platform()).respond(), (await platform()).respond()];
    expect(responses.reverse().map((response) => issuer.issue(response).accepted)).toEqual([true, true]);
  });

  test("a valid proof over a false credential fails the pairing check", async () => {
    const { verifier, publicKey, member } = await daaParties(choice);
    const joined = await member();
    const sk = toNumber(joined.tpm.leakSecret().bytes);
    const [A, B, C, D] = pointsOf(joined);
    const verdict = (credential, key = sk) => {
      const attestation = { nonce: counting(32), message: text("m") };
      const signature = model.sign({ publicKey: publicKey.bytes, credential, sk: key, ...attestation });
      return verifier.verifyWithNonce({ signature, ...attestation }).failedCheck;
    };
    const halved = (sk * ((model.q + 1n) / 2n)) % model.q; // D = [sk / 2](2B) keeps the proof valid
    const twiceB = model.add(B, B);
    expect(verdict([A, B, C, D])).toBeUndefined();
    expect(verdict([A, B, model.add(C, C), D])).toBe("credential"); // only the second equation fails
    expect(verdict([A, twiceB, C, D], halved)).toBe("credential"); // only the first
    expect(verdict([A, twiceB, model.add(C, model.multiply(-1n, B)), D], halved)).toBe("credential"); // they cancel if e1 = e2
    expect(verdict([A, A, C, model.multiply(-1n, A)], model.q - 1n)).toBe("credential"); // A + D = O
  });

  test(hardened ? "the TPM refuses a foreign B" : "the TPM multiplies any point, as the paper's does", async () => {
    const { member } = await daaParties(choice);
    const { tpm, attest, credential } = await member();
    const { signature } = attest("m");
    const [S, W] = [fieldOf(signature, "S"), fieldOf(signature, "W")];
    if (hardened)
      expect(tpm.open(join(S, W, fieldOf(credential, "h"), fieldOf(credential, "z"))).failedCheck).toBe("open-proof");
    else expect(tpm.open(S).bytes).toEqual(W);
  });
});

test("the hardened TPM refuses l = 0, and still signs when a second join stops after TPM Response", async () => {
  const { verifier, member } = await daaParties(HARDENED_256);
  const { tpm, respond, attest } = await member();
  expect(tpm.sign(new Uint8Array(64), "m").failedCheck).toBe("nonzero-randomiser");
  respond();
  expect(verifier.verifyWithNonce(attest("m")).accepted).toBe(true);
});

test("a Join whose MAC is right but whose proof is wrong is refused", async () => {
  const { encode, scalar, P1 } = curveModel("bn-p256");
  const macKey = counting(32, 7);
  // The issuer draws x, y, rx and ry, and then the MAC key.
  const coins = { issuer: join(...[1n, 2n, 3n, 4n].map(scalar), macKey) };
  const tamper = (message) => {
    if (message.name !== "join-response") return undefined;
    const proof = join(fieldOf(message, "Q"), fieldOf(message, "v"), scalar(1n));
    return join(proof, emac(macKey, join(encode(P1), proof)), fieldOf(message, "nI"));
  };
  const { rejection } = await playOn(await RecordedCore.open("ecc-daa-bn-p256"), resolveTarget("ecc-daa/bn-p256"), {
    coins,
    tamper,
  });
  expect(rejection.failedCheck).toBe("join-proof");
});

test("only the latest 1,024 unanswered joins stay open", async () => {
  const { issuer, platform } = await daaParties(HARDENED_256);
  const { host, respond } = await platform();
  const [oldest, second] = [respond(), respond()];
  for (let opened = 2; opened <= 1024; opened++) issuer.request(host.startJoin());
  expect([issuer.issue(oldest).failedCheck, issuer.issue(second).accepted]).toEqual(["pending-nonce", true]);
});

test("a long rogue list reports progress, and survives saving", async () => {
  const { verifier, member } = await daaParties(HARDENED_256);
  const { scalar } = curveModel("bn-p256");
  for (let key = 1n; key <= 20_000n; key++) verifier.revoke(scalar(key << 100n));

  const onProgress = vi.fn();
  const restarted = await Verifier.load(verifier.save(), { onProgress });
  expect(restarted.verifyWithNonce((await member()).attest("m")).accepted).toBe(true);
  expect(onProgress).toHaveBeenLastCalledWith(19_968, 20_000);
});
