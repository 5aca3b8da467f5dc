// No output takes the place of another file of its command, and no input is read only in part.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { scratchFolder } from "../support/child.ts";
import { shellIn } from "../support/shell.ts";

const folder = scratchFolder();
afterAll(folder.remove);
const at = (name: string): string => join(folder.path, name);
const sh = shellIn(folder.path);

const PLATFORM = "ecdaa --as tpm,host --state unmade --tpm swtpm";
const LINK = '{ "basedOn": "contactless" }';

test.each([
  ["run ecdaa --expect mine --out ./mine", '--out would replace "./mine"'],
  ["init ecdaa --as issuer --state unmade --roots mine --out mine", "--out would replace"],
  [`init ${PLATFORM} --tpm-password-file mine --pcrs 0 --pcrs-out mine`, "--pcrs-out would replace"],
  ["play ecdaa --as verifier --expect mine --attestation mine", "--attestation would replace"],
  ["browsers --capabilities mine --out mine", "--out would replace"],
  ["links mine --out mine", "--out would replace"],
  [`init ${PLATFORM} --pcrs 0 --pcrs-out unmade`, "is the state file"],
  [`init ${PLATFORM} --pcrs 0 --pcrs-out - --out /dev/stdout`, "--out and --pcrs-out name the same file"],
])("attestlab %s is refused, and changes no file", async (line, complaint) => {
  writeFileSync(at("mine"), LINK);
  expect(await sh(`attestlab ${line}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(complaint) });
  expect(readFileSync(at("mine"), "utf8")).toBe(LINK);
  expect(readdirSync(folder.path)).not.toContain("unmade");
});

test("a sweep that is longer than any file's name goes with --out", async () => {
  writeFileSync(at("sweep.json"), "");
  const lengths = Array.from({ length: 60 }, (_, index) => 1024 + 16 * index);
  expect(await sh(`attestlab list stern --param n=${lengths} --out sweep.json`)).toMatchObject({ status: 0 });
  expect(JSON.parse(readFileSync(at("sweep.json"), "utf8"))).toHaveLength(lengths.length);
});

test("a pipe that is over a file's limit is refused, and not cut short", async () => {
  const ended = await sh("head -c 6000000 /dev/zero | attestlab init ecdaa --as issuer --state unmade --roots -");
  expect(ended).toMatchObject({ status: 2, stderr: expect.stringContaining("larger than 4 MiB") });
});
