// The software TPM of DAA_OPT, and the host's side of its three commands.
import { Tpm } from "attestlab/daa-opt";
import { describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { RecordedCore } from "../support/builds.ts";
import {
  bigEndian,
  counting,
  fieldOf,
  fromHex,
  hex,
  join,
  readVectors,
  toNumber,
  withField,
} from "../support/bytes.ts";
import { optParties } from "../support/daa-parties.ts";
import { optModel } from "../support/opt-model.ts";
import { playOn } from "../support/play.ts";

const sized = (bytes) => join(bigEndian(bytes.length, 2), bytes);
const withSize = (bytes) => join(bytes.subarray(0, 2), bigEndian(bytes.length, 4), bytes.subarray(6));
const hashCommand = (data) => withSize(join(fromHex("8001000000000000017d"), sized(data), fromHex("000b40000001")));

describe.each(["bn-p256", "bn-p638"])("%s", (set) => {
  const model = optModel(set);
  const size = model.data.bytes;

  test("swtpm's recorded responses hold for a challenge on the nonce without leading zeros", () => {
    const recorded = readVectors("daa-vectors").swtpm_responses.filter(({ curve }) => curve === model.name);
    expect(recorded.map((response) => response.short_nonce)).toEqual([false, true]);
    for (const response of recorded) {
      const bytes = fromHex(response["tpk,E,nT,s"]);
      const [tpk, E] = [0, size + 1].map((at) => model.decode(bytes.subarray(at, at + size + 1)));
      const [nonce, s] = [bytes.slice(-2 * size, -size), bytes.slice(-size)].map(toNumber);
      expect(model.responseHolds({ tpk, E, nonce, s, digest: fromHex(response.digest) })).toBe(true);
    }
  });

  test("so do the software TPM's, and Join and Sign complete with short nonces", async () => {
    const [tsk, r, nonce] = [5n, 6n, 0x1234n];
    const proofCoins = join(model.scalar(r), model.scalar(nonce));
    const coins = { tpm: join(model.scalar(tsk), counting(32), proofCoins, proofCoins) };
    const { accepted, messages } = await playOn(
      await RecordedCore.open(`daa-opt-${set}`),
      resolveTarget(`daa-opt/${set}`),
      {
        coins,
      },
    );
    const last = (name, field) =>
      fieldOf(
        messages.findLast((message) => message.name === name),
        field,
      ).subarray(2);
    const [tpk, E] = [tsk, r].map((k) => model.multiply(k, model.P1));
    expect([accepted, hex(last("sign-response", "nT"))]).toEqual([true, "1234"]);
    expect(last("commit-response", "E")).toEqual(join(...E.map(model.scalar).map(sized)));
    const s = toNumber(last("sign-response", "s"));
    expect(model.responseHolds({ tpk, E, nonce, s, digest: last("hash-response", "digest") })).toBe(true);
  });
});

describe("the software TPM", () => {
  async function readyToSign() {
    const { tpm, host, signCommand } = await (await optParties({ set: "bn-p256" })).member();
    const commit = host.startSign(counting(32), "m");
    return { tpm, commit, command: signCommand(commit) };
  }

  test("uses a counter once, and forgets it in a restart", async () => {
    const { tpm, command } = await readyToSign();
    expect((await Tpm.load(tpm.save())).sign(command).failedCheck).toBe("commit-counter");
    expect([tpm.sign(command).accepted, tpm.sign(command).failedCheck]).toEqual([true, "commit-counter"]);
  });

  test.each([
    [127, undefined],
    [128, "commit-counter"],
  ])("after %i later commitments a counter meets the refusal %s", async (later, check) => {
    const { tpm, commit, command } = await readyToSign();
    for (let made = 0; made < later; made++) tpm.commit(commit);
    expect(tpm.sign(command).failedCheck).toBe(check);
  });

  test("signs no digest without its own ticket, and gives none for data that imitates a report", async () => {
    const { tpm, command } = await readyToSign();
    const reserved = tpm.hash(hashCommand(fromHex("ff54434700")));
    expect(hex(fieldOf(reserved, "ticket"))).toBe("8024400000070000");
    const forReserved = { ...command, bytes: withField(command, "digest", fieldOf(reserved, "digest")) };
    for (const bytes of [forReserved.bytes, withField(forReserved, "ticket", fieldOf(reserved, "ticket"))]) {
      expect(tpm.sign(withSize(bytes)).failedCheck).toBe("ticket");
    }
    expect(tpm.sign(command).accepted).toBe(true);
  });

  test("hashes from 0 to 1,024 bytes", async () => {
    const { tpm } = await readyToSign();
    const verdicts = [0, 1024, 1025].map((length) => tpm.hash(hashCommand(counting(length))).failedCheck);
    expect(verdicts).toEqual([undefined, undefined, "length"]);
  });

  test("multiplies no point of the host's", async () => {
    const { tpm, commit } = await readyToSign();
    const point = sized(join(sized(Uint8Array.of(1)), sized(Uint8Array.of(2))));
    expect(tpm.commit(withSize(withField(commit, "P1", point))).failedCheck).toBe("tpm-format");
  });
});

test.each([
  ["in Join", [0], { commitments: 3, failedCheck: undefined }],
  ["twice in Sign", [1, 2], { commitments: 4, failedCheck: undefined }],
  ["every time", [...Array(99).keys()], { commitments: 16, failedCheck: "tpm-nonce" }],
])("the host commits again when the TPM pads its nonce %s", async (_, padded, expected) => {
  let responses = 0;
  const tamper = (message) => {
    if (message.name !== "sign-response" || !padded.includes(responses++)) return undefined;
    return withField(message, "nT", fieldOf(message, "nT").with(2, 0));
  };
  const { messages, rejection } = await playOn(await RecordedCore.open("daa-opt-bn-p256"), resolveTarget("daa-opt"), {
    tamper,
  });
  const commitments = messages.filter(({ name }) => name === "commit-command").length;
  expect({ commitments, failedCheck: rejection?.failedCheck }).toEqual(expected);
});
