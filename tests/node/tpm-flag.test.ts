/** @module-tag full */
// --tpm on the command line: what it prints, and that it leaves no process and no folder behind.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { LONG } from "../support/builds.ts";
import { scratchFolder, startCli } from "../support/child.ts";
import { SWTPM } from "../support/tpm-sockets.ts";

let scratch;
const inScratch = (name) => join(scratch.path, name);
const swtpmId = () => Number(readFileSync(inScratch("id"), "utf8"));

/** The only swtpm on the command's PATH is a script that notes its process id, and goes on as given. */
function startWith(script, ...args) {
  if (script)
    writeFileSync(inScratch("swtpm"), `#!/bin/sh\necho $$ > "${inScratch("id")}"\n${script}\n`, { mode: 0o755 });
  const env = { ...process.env, PATH: scratch.path, TMPDIR: inScratch("t,mp") };
  return startCli([...args, "--tpm", "swtpm"], { env });
}

beforeEach(() => {
  scratch = scratchFolder();
  mkdirSync(inScratch("t,mp"));
});

afterEach(() => {
  expect(readdirSync(inScratch("t,mp"))).toEqual([]);
  if (existsSync(inScratch("id"))) expect(() => process.kill(swtpmId(), 0)).toThrow(/ESRCH/);
  scratch.remove();
});

test.each([
  [undefined, "daa-opt", /^error: swtpm is not installed/],
  [
    undefined,
    "ecc-daa",
    /^error: A real TPM cannot play in ecc-daa\/bn-cps\. --tpm works with daa-opt, ecdaa, epid\+split\./,
  ],
  ["echo no state >&2; exit 3", "daa-opt", /^error: swtpm ended at its start, with status 3\. no state/],
])("with the swtpm %j, run %s names the cause", async (script, target, pattern) => {
  const ended = await startWith(script, "run", target).ended;
  expect(ended).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(pattern) });
});

describe.skipIf(!SWTPM)("with swtpm", () => {
  const real = `exec "${SWTPM}" "$@"`;

  test("run shows the commands and names the TPM", async () => {
    const { status, stdout } = await startWith(real, "run", "daa-opt", "--fields").ended;
    expect(status).toBe(0);
    expect(stdout).toMatch(/commit-command[^]*0000018b[^]*played by swtpm, as IBM[^]*Accepted/);
  });

  test("bench marks the TPM's rows", async () => {
    const { stdout } = await startWith(real, "bench", "daa-opt", "--seconds", "0.05").ended;
    expect(stdout).toMatch(
      /sign +all †.*\nsign +tpm †.*\nsign +host {2}[^]*verify +all {2}[^]*† The tpm is swtpm, as IBM/,
    );
  });

  async function startLongBenchmark() {
    const running = startWith(real, "bench", "daa-opt", "--seconds", "60");
    await running.prints("stderr", /\d+% /);
    return running;
  }

  test.each([
    // Each prints what has been measured, which is nothing during the warm-up.
    ["SIGINT", { status: 130, stdout: expect.stringMatching(/^$|It was interrupted/) }],
    ...(LONG ? [["SIGTERM", { status: 143, stdout: expect.stringMatching(/^$|It was interrupted/) }]] : []),
  ])("%s ends a benchmark", async (signal, expected) => {
    const { child, ended } = await startLongBenchmark();
    child.kill(signal);
    expect(await ended).toMatchObject(expected);
  });

  test("so does the death of swtpm", async () => {
    const { ended } = await startLongBenchmark();
    process.kill(swtpmId(), "SIGKILL");
    expect(await ended).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/error: daa-opt\S+ failed\. The TPM did not answer TPM2_/),
    });
  });
});
