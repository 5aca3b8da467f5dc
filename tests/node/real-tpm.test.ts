/** @module-tag full */
// A real TPM 2.0 in the TPM role, through the library. Every TPM here is a private swtpm or a mock.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bench, run } from "attestlab";
import { withRealTpm } from "attestlab/real-tpm";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { localInputs } from "../../dist/schemes/shared/local-inputs.js";
import { castRoles } from "../../dist/workers/cast.js";
import { Conductor } from "../../dist/workers/conductor.js";
import { RecordedCore } from "../support/builds.ts";
import { fieldOf, flipBit, fromHex, hex, text } from "../support/bytes.ts";
import { scratchFolder } from "../support/child.ts";
import { CODES, errorResponse, startSwtpm, SWTPM, withSocket } from "../support/tpm-sockets.ts";

const runOn = (where, target = "daa-opt", options = {}, patienceMs = undefined) =>
  withRealTpm(where, (standIn) => run(target, { ...options, standIn }), { patienceMs });

const failure = (pattern) => ({ code: "DEVICE_FAILED", message: expect.stringMatching(pattern) });

/** Such a TPM gives the digest where the nonce should be. */
const signWithoutNonce = (command) =>
  Buffer.concat([
    fromHex("80020000005b0000000000000048001a000b"),
    command.subarray(27, 61),
    command.subarray(27, 61),
    fromHex("0000010000"),
  ]);

describe.skipIf(!SWTPM)("with swtpm", () => {
  let tpm;
  beforeAll(async () => (tpm = await startSwtpm()));
  afterEach(async () => expect(await tpm.countObjects()).toBe(0));
  afterAll(() => tpm.stop());

  /** swtpm, except for one command. */
  const except = (code, answer) => (command, sent, socket) =>
    sent === code ? answer(command, socket) : tpm.send(command);

  describe.each([
    ["bn-p256", 32],
    ["bn-p638", 80],
  ])("%s", (set, size) => {
    const name = `daa-opt/${set}`;

    test.each(["shop", null])(
      "basename %s: the transcript has the bytes on the wire, a retry aside",
      async (basename) => {
        const wire = [];
        const refused = new Set();
        async function record(command, code) {
          const response = refused.has(code) ? await tpm.send(command) : Buffer.from(errorResponse(0x922));
          refused.add(code);
          if (response.readUInt32BE(6) === 0) wire.push(hex(command), hex(response));
          return response;
        }
        const real = await withSocket(record, (path) => runOn(path, name, { basename }));
        expect(real).toMatchObject({
          accepted: true,
          standIn: { role: "tpm", label: expect.stringMatching(/^IBM SW TPM \(TPM 2\.0 revision \d\.\d\d, firmware/) },
        });
        // Before them come the identity and the key, and after them the flush.
        expect(real.messages.filter(({ fields }) => fields[0].name === "tag").map((message) => message.hex)).toEqual(
          wire.slice(4, -2),
        );

        const shapeOf = ({ messages }) =>
          messages.map((message) => [message.name, ...message.fields.map((field) => field.name)]);
        expect(shapeOf(real)).toEqual(shapeOf(await run(name, { basename })));
      },
    );

    test("a signature with a short nonce verifies", () =>
      withRealTpm(tpm.path, async (standIn) => {
        const target = resolveTarget(name);
        const recorded = await RecordedCore.open(`daa-opt-${set}`);
        const players = {
          ...castRoles(target, "short", (setup) => recorded.player(setup)),
          tpm: standIn.playerFor(target),
        };
        let nonceLength;
        function tamper(message) {
          if (message.name === "sign-response") nonceLength = fieldOf(message, "nT").length - 2;
        }
        const conductor = new Conductor(players, localInputs({ basename: null }), { tamper });
        const [setup, join, sign, verify] = target.phases;
        await conductor.playHonestly([setup, join, sign]);
        // One nonce in 256 is short, so 6,000 without one have odds of 2^-33.
        for (let tries = 0; nonceLength === size && tries < 6000; tries++) await conductor.play([sign]);
        expect(nonceLength).toBeLessThan(size);
        expect((await conductor.play([verify])).rejection).toBeUndefined();
      }));
  });

  test.each(["bn-p256", "bn-p638"])("ECDAA on %s signs a long message, and commits again for a short nonce", (set) =>
    withRealTpm(tpm.path, async (standIn) => {
      const target = resolveTarget(`ecdaa/${set}`);
      expect((await run(target.name, { standIn, message: new Uint8Array(5000) })).accepted).toBe(true);
      const recorded = await RecordedCore.open(`ecdaa-${set}`);
      const players = {
        ...castRoles(target, "short", (setup) => recorded.player(setup)),
        tpm: standIn.playerFor(target),
      };
      const conductor = new Conductor(players, localInputs({ basename: null }));
      const [setup, join, sign, verify] = target.phases;
      await conductor.playHonestly([setup, join]);
      let commitments = 0;
      for (let tries = 0; commitments < 2 && tries < 6000; tries++) {
        commitments = (await conductor.playHonestly([sign])).steps.filter(({ step }) => step === "commit").length;
      }
      expect([commitments > 1, (await conductor.play([verify])).rejection]).toEqual([true, undefined]);
    }),
  );

  test("split EPID joins and proves against revoked signatures, on a long message too", () =>
    withRealTpm(tpm.path, async (standIn) => {
      for (const inputs of [{ basename: null }, { message: new Uint8Array(5000) }]) {
        expect((await run("epid+split", { standIn, revokedSignatures: 3, ...inputs })).accepted).toBe(true);
      }
      await expect(run("epid", { standIn })).rejects.toThrow("epid/bn-p256");
    }));

  test("each run has a new key, also under one seed", async () => {
    const keyOf = async () =>
      (await runOn(tpm.path, "daa-opt", { seed: "s" })).messages.find(({ name }) => name === "tpm-key").hex;
    expect(await keyOf()).not.toBe(await keyOf());
  });

  test("a benchmark labels the rows that include the TPM, in the targets that it can play", async () => {
    const { results } = await withRealTpm(tpm.path, (standIn) =>
      bench(["stern", "daa-opt"], { seconds: 0.05, standIn }),
    );
    const labelled = results.filter(({ playedBy }) => playedBy?.startsWith("IBM"));
    expect(labelled.map(({ target, phase, role }) => `${target} ${phase} ${role}`)).toEqual(
      ["setup", "join", "sign"].flatMap((phase) => ["all", "tpm"].map((role) => `daa-opt/bn-p256 ${phase} ${role}`)),
    );
    expect(labelled.at(-1).steps.map(({ name }) => name)).toEqual(["TPM2_Commit", "TPM2_Hash", "TPM2_Sign"]);
    await expect(runOn(tpm.path, "ecc-daa")).rejects.toThrow(/cannot play the tpm of ecc-daa/);
  });

  test.each([
    ["ticket", /TPM2_Sign with error 0x3e0 \(TPM_RC_TICKET/],
    ["counter", /TPM2_Sign with error 0x84 \(TPM_RC_VALUE/],
  ])("its own error for a wrong %s is named", async (field, pattern) => {
    const tamper = ({ name, bytes, fields }) =>
      name === "sign-command" ? flipBit(bytes, 8 * fields.find((found) => found.name === field).end - 1) : undefined;
    await expect(runOn(tpm.path, "daa-opt", { tamper })).rejects.toMatchObject(failure(pattern));
  });

  test("a message that was turned into another command never reaches it", async () => {
    const getRandom = fromHex("80010000000c0000017b0008");
    const tamper = ({ name }) => (name === "hash-command" ? getRandom : undefined);
    expect((await runOn(tpm.path, "daa-opt", { tamper })).rejection).toMatchObject({
      role: "tpm",
      failedCheck: "tpm-code",
    });
  });

  test.each([
    ["lacks the curve", CODES.createPrimary, () => errorResponse(0x2e6), /does not support the curve BN_P256/],
    ["has an owner's password", CODES.createPrimary, () => errorResponse(0x9a2), /owner hierarchy has a password/],
    ["gives an unknown code", CODES.commit, () => errorResponse(0x555), /TPM2_Commit with error 0x555\.$/],
    [
      "is behind Linux's resource manager",
      CODES.commit,
      () => errorResponse(0xb0143),
      /0xb0143 \(TPM_RC_COMMAND_CODE.*resource manager/,
    ],
    ["holds back its writes", CODES.commit, () => errorResponse(0x920), /TPM_RC_NV_RATE/],
    ["cannot write", CODES.commit, () => errorResponse(0x923), /TPM_RC_NV_UNAVAILABLE/],
    ["is from before erratum 1.5", CODES.sign, signWithoutNonce, /too old.*erratum 1\.5 of revision 1\.16/],
    ["always asks for a retry", CODES.commit, () => errorResponse(0x922), /TPM_RC_RETRY/],
    ["hangs up", CODES.sign, (_, socket) => void socket.end(), /did not answer TPM2_Sign: it closed the connection/],
    ["cuts a response short", CODES.sign, () => errorResponse(0), /response to TPM2_Sign ends within parameterSize/],
  ])("a TPM that %s is named as the cause, and its key is flushed", async (_, code, answer, pattern) => {
    await expect(withSocket(except(code, answer), runOn)).rejects.toMatchObject(failure(pattern));
  });

  test.each([
    ["run", (standIn) => run("daa-opt", { standIn })],
    ["bench", (standIn) => bench("daa-opt", { standIn })],
  ])("one that stops answering ends %s", async (_, work) => {
    const silent = except(CODES.sign, () => undefined);
    const ended = withSocket(silent, (path) => withRealTpm(path, work, { patienceMs: 2000 }));
    await expect(ended).rejects.toMatchObject(failure(/stopped answering.*TPM2_Sign within 2 s/));
  });

  test.each([run, bench])("a key that is made while the work is being cancelled is flushed", async (play) => {
    const controller = new AbortController();
    const cancelling = except(CODES.createPrimary, (command) => {
      controller.abort();
      return tpm.send(command);
    });
    const work = (standIn) => play("daa-opt", { standIn, signal: controller.signal });
    await expect(withSocket(cancelling, (path) => withRealTpm(path, work))).rejects.toMatchObject({
      code: "CANCELLED",
    });
  });
});

test("what is no TPM is refused, and a file is left as it was", async () => {
  const folder = scratchFolder();
  const file = join(folder.path, "notes");
  writeFileSync(file, "mine");
  await expect(runOn(file)).rejects.toMatchObject(failure(/neither a socket nor a device/));
  expect(readFileSync(file, "utf8")).toBe("mine");
  folder.remove();
  await expect(runOn(file)).rejects.toMatchObject(failure(/no such socket or device/));
  await expect(withSocket(() => text("HTTP/1.1 400 Bad Request"), runOn)).rejects.toMatchObject(
    failure(/no TPM 2\.0 response/),
  );
  await expect(runOn("")).rejects.toMatchObject({ code: "BAD_ARGUMENT" });
  await expect(run("daa-opt", { standIn: "swtpm" })).rejects.toMatchObject({ code: "BAD_ARGUMENT" });
});
