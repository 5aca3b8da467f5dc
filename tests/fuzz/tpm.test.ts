/** @module-tag full */
// Every reader in TypeScript of a TPM's or a device's bytes. The fuzzer of the C takes the rest.
import { randomBytes } from "node:crypto";
import { load } from "attestlab/ecdaa";
import { openRealTpm } from "attestlab/real-tpm";
import { createIssuer, createVerifier, openDevice, parsePcrValues } from "attestlab/service";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { TpmConnection } from "../../dist/node/tpm/connection.js";
import { socketLink } from "../../dist/node/tpm/link.js";
import { RealTpmPlayer } from "../../dist/node/tpm/player.js";
import { identify, readPcrValues, readPublic } from "../../dist/node/tpm/reading.js";
import { isWhole } from "../../dist/node/tpm/response.js";
import { TPM_CURVES } from "../../dist/schemes/shared/tpm2/flows.js";
import { readRoots } from "../../dist/schemes/shared/tpm2/roots/node.js";
import { fromHex, hex, join, text } from "../support/bytes.ts";
import { HAS_TPM_TOOLS, startWorkshop } from "../support/genuine-tpm.ts";
import { byteEdits, editBytes, holds, readsOrRefuses } from "../support/mutations.ts";

const QUIET = { onWarning() {} };

test("a file of expected values", async () => {
  const sample = text(`  sha1:\n    7 : 0x${"0".repeat(40)}\n  sha256:\n    7 : 0x${"A1".repeat(32)}\n`);
  expect(parsePcrValues(sample)).toEqual({ 7: "a1".repeat(32) });
  const reads = async (edits) => {
    const values = await readsOrRefuses(() => parsePcrValues(editBytes(sample, edits)), ["BAD_FILE"]);
    for (const value of Object.values(values ?? {})) expect(value).toMatch(/^[0-9a-f]{64}$/);
  };
  await holds(fc.asyncProperty(byteEdits, reads), 1000);
});

describe.runIf(HAS_TPM_TOOLS)("with swtpm", () => {
  let workshop, chip, tpm, issuer, verifier, device, sent;
  beforeAll(async () => {
    chip = await (workshop = startWorkshop()).makeTpm("chip", "maker");
    tpm = await openRealTpm(chip.socket);
    const { publicKey: issuerKey, secretKey } = (await load()).generateKey();
    const shared = { sealingKey: randomBytes(32), ...QUIET };
    issuer = await createIssuer({
      ...shared,
      secretKey,
      roots: chip.roots,
      members: { bind: (_, key) => key },
      lifetimeSeconds: 86_400,
    });
    verifier = await createVerifier({
      ...shared,
      issuerKey,
      pcrs: await tpm.readPcrs([7]),
      nonces: { spend: () => true },
      lifetimeSeconds: 86_400,
    });
    device = await openDevice({ tpm, issuerKey, ...QUIET });
    const offer = await device.startJoin();
    const { challenge } = issuer.challenge(offer);
    const answer = await device.answerJoin(challenge);
    const { credential } = await issuer.issue(answer);
    await device.finishJoin(credential);
    const quote = await device.quote(verifier.challenge(), { pcrs: [7] });
    chip.tool("createprimary", "-G", "ecc");
    const certification = await device.certify(verifier.challenge(), { handle: 0x80000000 });
    chip.tool("flushcontext", "-t");
    sent = { offer, challenge, answer, credential, quote, certification };
  });
  afterAll(async () => {
    await tpm.close();
    await workshop.close();
  });

  test.each([
    ["answer", (bytes) => issuer.issue(bytes)],
    ["quote", (bytes) => verifier.verifyQuote(bytes)],
    ["certification", (bytes) => verifier.verifyCertification(bytes)],
  ])("a service refuses any other %s, and never throws", async (name, judge) => {
    expect((await judge(sent[name])).accepted).toBe(true);
    const refuses = async (edits) => {
      const bytes = editBytes(sent[name], edits);
      expect((await judge(bytes)).accepted).toBe(hex(bytes) === hex(sent[name]));
    };
    await holds(fc.asyncProperty(byteEdits, refuses), 600);
  });

  test("an offer gives a challenge or a named refusal", () =>
    holds(
      fc.property(byteEdits, (edits) => {
        const { accepted, explanation } = issuer.challenge(editBytes(sent.offer, edits));
        expect(accepted || explanation.length > 0).toBe(true);
      }),
      2000,
    ));

  test("roots", () =>
    holds(
      fc.asyncProperty(
        byteEdits,
        async (edits) =>
          void (await readsOrRefuses(() => readRoots(editBytes(text(chip.roots), edits)), ["BAD_ARGUMENT"])),
      ),
      500,
    ));

  test.each([
    ["challenge", (bytes) => device.answerJoin(bytes), 25],
    ["credential", (bytes) => device.finishJoin(bytes), 300],
  ])("a device takes a %s or names the check", (name, take, runs) =>
    holds(
      fc.asyncProperty(
        byteEdits,
        async (edits) => void (await readsOrRefuses(() => take(editBytes(sent[name], edits)), ["PEER_FAILED"])),
      ),
      runs,
    ),
  );

  test("each response of a TPM is read, or named as the TPM's fault", async () => {
    const long = join(fromHex("80010000040f00000186"), new Uint8Array(1029));
    const activation = sent.challenge.subarray(0, 2 + 68 + 2 + 256);
    async function useEveryReader(exchange) {
      const connection = new TpmConnection({ exchange, close() {} }, 60_000, new Uint8Array());
      const player = new RealTpmPlayer(connection, { curve: TPM_CURVES["bn-p256"], hierarchy: "endorsement" }, {});
      expect(await identify(connection)).toMatch(/^[ -~]+$/);
      await readPcrValues(connection, [7]);
      await readPublic(connection, 0x81010001);
      for (const [step, input] of [["endorse"], ["activate", activation], ["hash", long]])
        await player.call(step, [input]);
      await connection.close();
    }
    const responses = [];
    await useEveryReader(async (command) => {
      responses.push((await socketLink(chip.socket).exchange(command, AbortSignal.timeout(60_000))).response);
      return { response: responses.at(-1), ms: 0 };
    });

    const reads = async (damaged, edits) => {
      let at = 0;
      function exchange() {
        const honest = responses[at++] ?? responses.at(-1);
        const response = at - 1 === damaged ? Buffer.from(editBytes(honest, edits)) : honest;
        // The size is made to fit, so that the damage gets past the link.
        if (response.length >= 10) response.writeUInt32BE(response.length, 2);
        return isWhole(response) ? { response, ms: 0 } : Promise.reject(new Error("it closed the connection"));
      }
      await readsOrRefuses(() => useEveryReader(exchange), ["DEVICE_FAILED", "BAD_STATE"]);
    };
    await holds(fc.asyncProperty(fc.nat(responses.length - 1), byteEdits, reads), 3000);
  });
});
