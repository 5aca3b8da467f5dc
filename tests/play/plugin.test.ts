/** @module-tag full */
// A plug-in's scheme between processes.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { scratchFolder, startCli } from "../support/child.ts";
import { MY_SCHNORR, writeInto } from "../support/plugins.ts";
import { startListening } from "../support/sides.ts";

const saving = (name, codec) => `
  save: () => (${name} === undefined ? new Uint8Array() : ${codec}.encode(${name})),
  load: (bytes) => void (${name} = bytes.length > 0 ? ${codec}.decode(bytes) : undefined),`;

const scratch = scratchFolder();
afterAll(scratch.remove);
writeInto(scratch.path, "forgetful.ts", MY_SCHNORR);
writeInto(
  scratch.path,
  "saving.ts",
  MY_SCHNORR.replace("generateKey() {", `${saving("x", "scalars")} $&`).replace(
    "trust(public",
    `${saving("X", "g1")} $&`,
  ),
);

const inScratch = { cwd: scratch.path };
const attestlab = (line) => startCli(line.split(" "), inScratch).ended;
const listen = (flags) => startListening(`my-schnorr --as reader ${flags}`.split(" "), inScratch);
const card = (flags) => attestlab(`play my-schnorr --as card --timeout 170 --json ${flags}`);

test("play --plugin runs the manual's scheme, which has no state to keep and says so", async () => {
  const reader = await listen("--plugin forgetful.ts");
  const kept = await card(`--plugin forgetful.ts --state unmade --connect ${reader.port}`);
  expect(kept).toMatchObject({ status: 2, stderr: expect.stringContaining("save and load") });
  expect(existsSync(join(scratch.path, "unmade"))).toBe(false);

  const { stdout } = await card(`--plugin forgetful.ts --connect ${reader.port}`);
  expect(JSON.parse(stdout)).toMatchObject({ accepted: true, phases: ["keygen", "identify"] });
  expect(await reader.ended).toMatchObject({ status: 0 });
});

test("with save and load its card keeps a key, and its reader serves and refuses a stranger", async () => {
  const first = await listen("--plugin saving.ts --state reader");
  await card(`--plugin saving.ts --state card --connect ${first.port}`);
  await first.ended;
  const { port } = await listen("--plugin saving.ts --state reader --serve");
  const results = [];
  for (const state of ["card", "card", "stranger"]) {
    results.push(JSON.parse((await card(`--plugin saving.ts --state ${state} --connect ${port}`)).stdout));
  }
  const own = { accepted: true, keyId: results[0].keyId };
  expect(results).toMatchObject([own, own, { rejection: { failedCheck: "pinned-key" } }]);

  expect((await attestlab("members --state reader --plugin saving.ts")).stdout).toContain(own.keyId);
  expect(await attestlab("members --state reader")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/my-schnorr.*plug-in/),
  });
});
