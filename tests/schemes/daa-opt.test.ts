// DAA_OPT's behaviour, through the typed roles and against a signer on BigInt.
import { Issuer, Verifier } from "attestlab/daa-opt";
import { describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { cutIntoFields } from "../../dist/workers/transcript.js";
import { LONG, RecordedCore } from "../support/builds.ts";
import { counting, fieldOf, flipBit, join, text, toNumber, withField } from "../support/bytes.ts";
import { optParties } from "../support/daa-parties.ts";
import { optModel } from "../support/opt-model.ts";
import { caught, playOn, replacing } from "../support/play.ts";

describe.each(resolveTarget("daa-opt").scheme.binding.sets)("%s", (set) => {
  const model = optModel(set);
  const claim = { nonce: counting(32), message: text("m") };

  test.each(["shop", null])("under the basename %s a signature holds only for what it was made on", async (name) => {
    const { verifier, member, create } = await optParties({ set });
    const made = (await member()).attest("boot log", name);
    const stranger = await create(Verifier);
    stranger.trust((await create(Issuer)).generateKey());
    expect(verifier.verifyWithNonce(made, name).accepted).toBe(true);
    const refusals = [
      verifier.verifyWithNonce({ ...made, message: "boot log." }, name),
      verifier.verifyWithNonce({ ...made, nonce: counting(32) }, name),
      stranger.verifyWithNonce(made, name),
      ...(name ? ["bank", ""].map((other) => verifier.verifyWithNonce(made, other)) : []),
    ];
    expect(new Set(refusals.map(({ failedCheck }) => failedCheck))).toEqual(new Set(["signature-proof"]));
    expect(verifier.verifyWithNonce(made, name ? null : "").failedCheck).toBe("length");
  });

  test("Link, also under the empty basename", async () => {
    const { verifier, member } = await optParties({ set });
    const [alice, bob] = [await member(), await member()];
    const first = alice.attest("one", "");
    const linkTo = (second) => verifier.link(first, second, "");
    expect([alice, bob].map(({ attest }) => linkTo(attest("two", "")).linked)).toEqual([true, false]);
    const elsewhere = alice.attest("one", "bank");
    expect(linkTo(elsewhere).failedCheck).toBe("signature-proof");
    expect(fieldOf(elsewhere.signature, "K")).not.toEqual(fieldOf(first.signature, "K"));

    const [one, other] = [alice.attest("m").signature, alice.attest("m").signature];
    for (const { name } of one.fields) expect(fieldOf(one, name), name).not.toEqual(fieldOf(other, name));
  });

  test.each([0, 3])("after %i other entries, tsk + hsk revokes in both modes, and tsk does not", async (others) => {
    const { verifier, member } = await optParties({ set });
    const { tpm, attest, leak } = await member();
    const verdicts = () => ["shop", null].map((name) => verifier.verifyWithNonce(attest("m", name), name).failedCheck);
    verifier.revokeRandom(others);
    verifier.revoke(tpm.leakSecret());
    expect(verdicts()).toEqual([undefined, undefined]);
    verifier.revoke(leak());
    expect(verdicts()).toEqual(["rogue", "rogue"]);
  });

  test("the issuer refuses a stranger, a stale or replayed response, and a second Join, also after a restart", async () => {
    const { issuer, platform } = await optParties({ set });
    const stranger = await platform({ admit: false });
    expect(issuer.request(stranger.host.startJoin()).failedCheck).toBe("admitted");

    const { tpm, host, respond } = await platform();
    const [stale, latest] = [respond(), respond()];
    expect([stale, latest].map((response) => issuer.issue(response).failedCheck)).toEqual([
      "tpm-proof",
      "pending-nonce",
    ]);
    expect(issuer.issue(withField(respond(), "C", model.encode(model.P1))).failedCheck).toBe("host-proof");
    const response = respond();
    expect([issuer.issue(response).accepted, issuer.issue(response).failedCheck]).toEqual([true, "pending-nonce"]);

    const restarted = await Issuer.load(issuer.save());
    restarted.admit(tpm.publicKey());
    expect(restarted.request(host.startJoin()).failedCheck).toBe("one-join-per-tpm");
  });

  test("a host can neither join nor sign with another TPM", async () => {
    const { issuer, verifier, platform, member } = await optParties({ set });
    const [joining, joined] = [await platform(), await member()];
    expect(issuer.issue(joining.respond(joined.tpm)).failedCheck).toBe("tpm-proof");
    for (const name of ["shop", null]) {
      expect(verifier.verifyWithNonce(joined.attest("m", name, joining.tpm), name).failedCheck).toBe("signature-proof");
    }
  });

  test("the model's signature verifies, and with a false credential it fails the pairing check", async () => {
    const recorded = await RecordedCore.open(`daa-opt-${set}`);
    const publicKey = recorded.player({ role: "issuer", coins: model.scalar(1234n) }).step("generateKey").bytes;
    const { step } = recorded.player({ role: "verifier" });
    step("trust", publicKey);
    const verdict = (gamma) => {
      const { signature } = model.sign({ publicKey, gamma, gsk: 42n, ...claim });
      return step("verifyWithNonce", signature, claim.nonce, claim.message).failedCheck;
    };
    expect([verdict(1234n), verdict(1235n)]).toEqual([undefined, "credential"]);
  });

  test("−K is refused, although with an even challenge its proof holds", async () => {
    const target = resolveTarget(`daa-opt/${set}`);
    const recorded = await RecordedCore.open(`daa-opt-${set}`);
    const [gamma, tsk, hsk, basename] = [1234n, 40n, 2n, text("shop")];
    const coins = { issuer: model.scalar(gamma), tpm: model.scalar(tsk), host: model.scalar(hsk) };
    const { messages } = await playOn(recorded, target, { coins, basename });
    const [publicKey, K, gsk] = [messages[0].bytes, fieldOf(messages.at(-1), "K"), tsk + hsk];

    const groups = (await RecordedCore.open(`groups-${set}`)).player();
    const honest = (k) =>
      fieldOf(groups.step("raiseGT", model.scalar((k * model.invert(gsk, model.q)) % model.q), K), "plain");
    const size = model.data.bytes;
    const minusK = join(
      ...Array.from({ length: 12 }, (_, at) =>
        model.scalar(model.p - toNumber(K.subarray(at * size, (at + 1) * size))),
      ),
    );
    const sign = (pseudonymOf, tpmNonce) =>
      model.sign({ publicKey, gamma, gsk, basename, pseudonymOf, tpmNonce, ...claim });
    let forged = { c: 1n };
    for (let tpmNonce = 1n; forged.c % 2n === 1n; tpmNonce++)
      forged = sign((k) => (k === gsk ? minusK : honest(k)), tpmNonce);

    const { step } = recorded.player({ role: "verifier" });
    step("trust", publicKey);
    const verify = ({ signature }) => step("verifyWithNonce", signature, claim.nonce, claim.message, basename);
    expect(verify(sign(honest)).bytes).toEqual(K);
    expect(verify(forged).failedCheck).toBe("target-group");
  });

  test.runIf(LONG || set === "bn-p256")("every point and scalar refuses every bad encoding, O among them", async () => {
    const target = resolveTarget(`daa-opt/${set}`);
    const recorded = await RecordedCore.open(`daa-opt-${set}`);
    const { messages } = await playOn(recorded, target, { basename: null });
    const size = model.data.bytes;
    const badByLength = {
      [size]: [["scalar-range", model.scalar(model.q)]],
      [size + 1]: model.badG1,
      [4 * size]: model.badG2,
    };
    let tried = 0;
    for (const [index, sent] of messages.entries()) {
      if (sent.fields[0].name === "tag" || ["nonce", "join-request"].includes(sent.name)) continue;
      for (const { name, bytes } of cutIntoFields(sent)) {
        for (const [check, bad] of badByLength[bytes.length] ?? []) {
          const tamper = replacing(index, withField(sent, name, bad));
          const { rejection } = await playOn(recorded, target, { basename: null, tamper });
          expect(rejection, `${name} of ${sent.name}`).toMatchObject({ role: sent.to, failedCheck: check });
          tried++;
        }
      }
    }
    expect(tried).toBeGreaterThan(80);
  });

  test("a refused message ends the exchange, and the credential stays", async () => {
    const { verifier, member } = await optParties({ set });
    const { host, tpm, attest } = await member();
    const commitment = tpm.commit(host.startSign(counting(32), "m", "shop"));
    expect(host.forwardCommitment(flipBit(commitment.bytes, 79)).failedCheck).toBe("tpm-code");
    expect(caught(() => host.forwardCommitment(commitment)).code).toBe("OUT_OF_ORDER");
    expect(verifier.verifyWithNonce(attest("m")).accepted).toBe(true);
  });
});
