// The baselines' messages, checked by another implementation.
import { createPublicKey, ECDH, verify } from "node:crypto";
import { createMLDSA44 } from "@oqs/liboqs-js";
import { expect, test } from "vitest";
import { Subject } from "../../dist/node/conformance/subject.js";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { replacing } from "../support/play.ts";

const open = (name) => Subject.open(resolveTarget(name), {});

async function verifyMlDsa(publicKey, nonce, signature) {
  const library = await createMLDSA44();
  const verdict = library.verify(nonce, signature, publicKey);
  library.destroy();
  return verdict;
}

function verifyEcdsa(publicKey, nonce, signature) {
  const point = ECDH.convertKey(publicKey, "prime256v1", undefined, undefined, "uncompressed");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((part) => part.toString("base64url"));
  const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  return verify("sha256", nonce, { key, dsaEncoding: "ieee-p1363" }, signature);
}

test.each([
  ["ml-dsa", "liboqs", verifyMlDsa, [1312, 32, 2420]],
  ["ecdsa", "OpenSSL", verifyEcdsa, [33, 32, 64]],
])("%s signs the nonce so that %s verifies it", async (name, _, verifies, sizes) => {
  const { accepted, messages } = await (await open(name)).play();
  const [publicKey, nonce, signature] = messages.map(({ bytes }) => bytes);
  expect([accepted, messages.map(({ size }) => size)]).toEqual([true, sizes]);
  expect(await verifies(publicKey, nonce, signature)).toBe(true);
  expect(await verifies(publicKey, new Uint8Array(32), signature)).toBe(false);
});

test.each(["ml-dsa", "ecdsa"])("%s refuses another card's answer, and an old one", async (name) => {
  const subject = await open(name);
  const [publicKey, , signature] = (await subject.play()).messages;
  const { rejection } = await subject.play({ seed: "impostor", tamper: replacing(0, publicKey.bytes) });
  expect(rejection.failedCheck).toBe("signature");

  subject.withRole("reader", (reader) => {
    const step = (name, ...inputs) => reader.call(name, inputs).outcome;
    step("trust", publicKey.bytes);
    step("challenge");
    expect(step("finish", signature.bytes).accepted).toBe(true);
    expect(() => step("finish", signature.bytes)).toThrow("it has sent no nonce");
    step("challenge");
    expect(step("finish", signature.bytes).failedCheck).toBe("signature");
  });
});
