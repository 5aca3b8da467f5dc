// Every reader of what another party sends: frames and the operator's documents.
import { Party } from "attestlab/play";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseUserFile } from "../../dist/common/user-file.js";
import { ATTESTATION_FILE, KEY_FILE, REVOCATIONS_FILE } from "../../dist/parties/operator/documents.js";
import { encodeFrame, PREAMBLE } from "../../dist/parties/wire/frames.js";
import { Inbox } from "../../dist/parties/wire/inbox.js";
import { counting, fromHex, join } from "../support/bytes.ts";
import {
  byteEdits,
  editBytes,
  editJson,
  fuzzJsonReader,
  holds,
  jsonEdits,
  readsOrRefuses,
} from "../support/mutations.ts";
import { helloOf, meet, openParty, PATIENT } from "../support/sides.ts";

const FRAME_CODES = ["BAD_FRAME", "MISMATCH", "LIMIT"];

const HELLO = helloOf("schnorr/bn-p256", ["card"], { runs: [["keygen", "identify"]], nonce: "00".repeat(32) });

const BODIES = {
  hello: HELLO,
  done: { phase: "keygen" },
  rejected: { phase: "identify", role: "card", step: "respond", failedCheck: "length" },
  error: { code: "LIMIT", message: "Too much." },
  progress: { done: 1, total: 2 },
  end: {},
};

const message = (name, bytes) => encodeFrame({ type: "message", from: "card", to: "reader", name, bytes });

test("frames, in pieces of any size, never hold on to a server's allowance", () => {
  const frames = Object.entries(BODIES).map(([type, body]) => encodeFrame({ type, ...body }));
  const stream = join(PREAMBLE, ...frames, message("commitment", counting(33)));
  const property = fc.asyncProperty(byteEdits, fc.integer({ min: 1, max: 300 }), async (edits, size) => {
    const [bytes, allowance] = [editBytes(stream, edits), { leftBytes: 2 ** 24 }];
    const inbox = new Inbox(allowance);
    await readsOrRefuses(() => {
      for (let at = 0; at < bytes.length; at += size) inbox.add(bytes.subarray(at, at + size));
    }, FRAME_CODES);
    inbox.clear();
    expect(allowance.leftBytes).toBe(2 ** 24);
  });
  return holds(property, 1000);
});

describe("a reader whose other side sends", () => {
  const CODES = [...FRAME_CODES, "DISCONNECTED", "PEER_FAILED", "BAD_ARGUMENT"];
  const generator = fromHex(`02${"00".repeat(31)}01`);
  const rest = join(
    message("public-key", generator),
    encodeFrame({ type: "done", phase: "keygen" }),
    message("commitment", generator),
    message("response", new Uint8Array(32)),
  );

  async function hear(bytes) {
    const party = await Party.open("schnorr", { as: "reader", onWarning() {} });
    const readable = new Blob([bytes]).stream();
    const result = await readsOrRefuses(() => party.play({ readable, writable: new WritableStream() }, PATIENT), CODES);
    await party.close();
    expect(result?.accepted ?? false).toBe(false);
    return result;
  }

  const greeting = (hello) => join(PREAMBLE, encodeFrame({ ...hello, type: "hello" }));

  test("damaged bytes", async () => {
    const stream = join(greeting(HELLO), rest);
    expect((await hear(stream)).rejection.failedCheck).toBe("equation");
    await holds(
      fc.asyncProperty(byteEdits, async (edits) => void (await hear(editBytes(stream, edits)))),
      100,
    );
  });

  test.each(Object.keys(BODIES).filter((type) => type !== "end"))("a strange %s frame", (type) => {
    const property = fc.asyncProperty(jsonEdits(BODIES[type]), async (edits) => {
      const body = editJson(BODIES[type], edits);
      await hear(join(type === "hello" ? greeting(body) : join(greeting(HELLO), encodeFrame({ ...body, type })), rest));
    });
    return holds(property, type === "hello" ? 100 : 25);
  });
});

test.each(["ecc-daa/bn-p256", "v-ldaa/toy"])("the operator's documents of %s", async (target) => {
  const [issuer, platform, verifier] = await Promise.all(
    ["issuer", "tpm,host", "verifier"].map((as) => openParty(target, as)),
  );
  await issuer.admit(platform.exportKey());
  await meet(issuer.server(PATIENT), platform);
  await verifier.trust(issuer.exportKey());
  const [{ attestation }] = await meet(verifier, platform, { basename: "shop" });

  const options = { codes: ["BAD_FILE", "BAD_ARGUMENT"], runs: 50 };
  const fuzz = (kind, sample, use) => fuzzJsonReader(sample, (file) => use(parseUserFile(kind, "file", file)), options);
  await fuzz(KEY_FILE, issuer.exportKey(), (key) => verifier.trust(key));
  await fuzz(KEY_FILE, platform.exportKey(), (key) => issuer.admit(key));
  await fuzz(ATTESTATION_FILE, attestation, (record) => verifier.link(attestation, record));
  await fuzz(REVOCATIONS_FILE, await platform.leak(), (list) => verifier.revoke(list));
  if (target.startsWith("v-ldaa")) await fuzz(ATTESTATION_FILE, attestation, (record) => issuer.revokeSigner(record));
});
