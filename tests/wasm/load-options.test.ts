// What every way to load a scheme does with a wrong option, and with bytes that have been transferred.
import { readFileSync } from "node:fs";
import * as bbs from "attestlab/bbs";
import * as ecdaa from "attestlab/ecdaa";
import * as epid from "attestlab/epid";
import * as mlDsa from "attestlab/ml-dsa-sig";
import { loadHashes } from "attestlab/primitives";
import { Card } from "attestlab/schnorr";
import { describe, expect, test } from "vitest";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { caught } from "../support/play.ts";

const refusal = (words) => ({
  name: "AttestlabError",
  code: "BAD_ARGUMENT",
  message: expect[words.source ? "stringMatching" : "stringContaining"](words),
});
const EMPTY = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
const module = new WebAssembly.Module(readFileSync(fromRoot("wasm/prebuilt/glp.scalar.wasm")));

describe.each([
  ...Object.entries({ bbs, ecdaa, epid, mlDsa }).map(([name, { load }]) => [
    name,
    (options) => load(undefined, options),
  ]),
  ["a role", (options) => Card.create({ ...options, onWarning() {} })],
])("%s", (_, load) => {
  test.each([
    [{ simd: "false" }, 'simd must be true or false, but got "false"'],
    [{ simd: 0, module }, "simd must be true or false"],
    [{ module: EMPTY }, "module must be what WebAssembly.compile resolves to, but got uint8array"],
    [{ module: Promise.resolve(module) }, "but got promise"],
    [{ module: new WebAssembly.Module(EMPTY) }, "module is not one of attestlab's"],
    [{ module }, /^module is glp, and this set needs "attestlab\/wasm\/[\w-]+\.simd\.wasm"/],
  ])("refuses the wrong option %#", async (options, words) => {
    await expect(load(options)).rejects.toMatchObject(refusal(words));
  });
});

test("a module for another curve is refused, and the right one is taken", async () => {
  const weaker = new WebAssembly.Module(readFileSync(fromRoot("wasm/prebuilt/ecdaa-bn-p256.scalar.wasm")));
  await expect(ecdaa.load("bn-p638", { module: weaker })).rejects.toMatchObject(refusal("ecdaa-bn-p638.simd.wasm"));
  expect((await ecdaa.load("bn-p256", { module: weaker })).target).toBe("ecdaa/bn-p256");
});

test("the primitives check simd too", async () => {
  await expect(loadHashes({ simd: "no" })).rejects.toMatchObject(refusal("simd must be"));
});

test("a detached buffer and its views are refused by name, and an empty one is not", async () => {
  const signer = await mlDsa.load();
  const { secretKey } = signer.generateKey();
  const buffer = new ArrayBuffer(8);
  const lost = [buffer, new Uint8Array(buffer, 2), Buffer.from(buffer)];
  structuredClone(buffer, { transfer: [buffer] });
  for (const bytes of lost) {
    expect(caught(() => signer.sign(secretKey, bytes))).toMatchObject(refusal("The message has lost its bytes"));
    await expect(Card.load(bytes)).rejects.toMatchObject(refusal("detached"));
  }
  expect(signer.sign(secretKey, new ArrayBuffer(0)).length).toBeGreaterThan(0);
});
