// A key that was written can be used, also after a trip through a variable of a CI service.
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { keygen, sign, verify } from "attestlab";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/child.ts";
import { shellIn } from "../support/shell.ts";

const quiet = { onWarning() {} };

function scratch(): string {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  return folder.path;
}

describe("a key that could not sign", () => {
  test("is not written", async () => {
    const folder = scratch();
    const ended = await shellIn(folder)("attestlab keygen stern-sig:n=4096:w=400 --rounds 4096 --out k");
    expect(ended).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/4096 rounds could run out of.*fewer rounds/),
    });
    expect(readdirSync(folder)).toEqual([]);
  });

  test("is refused also where only some of its signatures would fail", () =>
    expect(keygen("stern-sig:n=4096:w=400", { rounds: 3000, ...quiet })).rejects.toMatchObject({ code: "LIMIT" }));

  test.each([
    ["stern-sig:n=4096:w=400", 2000],
    ["stern-sig", 4096],
  ])("is not %s with %i rounds", async (target, rounds) => {
    const { secretKey, publicKey } = await keygen(target, { rounds, ...quiet });
    const signature = await sign("m", secretKey, quiet);
    expect(await verify("m", publicKey, signature, quiet)).toMatchObject({ accepted: true });
  });
});

describe("a file that a CI variable has mangled", async () => {
  const keys = await keygen("stern-sig");

  test.each([
    ["\\n for its line breaks", (text) => text.replaceAll("\n", "\\n")],
    ["\\r\\n for them", (text) => text.replaceAll("\n", "\\r\\n")],
    ["them escaped twice", (text) => text.replaceAll("\n", "\\\\n")],
    ["spaces for them", (text) => text.replaceAll("\n", " ")],
    ["none", (text) => text.replaceAll("\n", "")],
    ["quotes around it", (text) => `'${text.trim()}'`],
    ["the variable's name and JSON's escapes", (text) => `KEY=${JSON.stringify(text).replaceAll("/", "\\/")}`],
  ])("is read with %s", async (_, mangle) => {
    const signature = await sign("m", mangle(keys.secretKey));
    expect(await verify("m", mangle(keys.publicKey), mangle(signature))).toMatchObject({ accepted: true });
  });

  test.each([
    ["it is empty", () => "\n"],
    ["encoded in base64", btoa],
    ["encoded as for a URL", encodeURIComponent],
    ["its END line is missing", (text) => text.split("\n")[0]],
  ])("or the error says: %s", (cause, mangle) => expect(sign("m", mangle(keys.secretKey))).rejects.toThrow(cause));

  test.each([
    ["its line breaks are written as \\n", (text) => text.replaceAll("\n", "\\n")],
    ["it is wrapped in quotes", JSON.stringify],
    ['its quotes are written as \\"', (text) => text.replaceAll('"', '\\"')],
    ["it has lost its quotes", (text) => text.replaceAll('"', "")],
    ["encoded in base64", btoa],
  ])("and of a party's key: %s", async (cause, mangle) => {
    const folder = scratch();
    const key = { format: "attestlab-party-key/1", target: "schnorr/bn-p256", name: "public-key", hex: "00" };
    writeFileSync(join(folder, "key.json"), mangle(JSON.stringify(key, undefined, 2)));
    expect((await shellIn(folder)("attestlab trust key.json --state state")).stderr).toContain(cause);
  });
});
