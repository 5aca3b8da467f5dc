// What depends on the operating system, with no stand-in. The workflow runs this file on each of them.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { openStateFile } from "attestlab/play";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { cli, scratchFolder, start } from "../support/child.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
const at = (name) => join(scratch.path, name);

test("a secret key and a state are their owner's alone", async () => {
  expect(await cli("keygen", "ecdsa-sig", "--out", at("a"))).toMatchObject({ status: 0 });
  expect(await cli("init", "schnorr", "--as", "card", "--state", at("card"))).toMatchObject({ status: 0 });
  for (const name of ["a.key", "card"]) {
    if (process.platform === "win32") {
      const rights = execFileSync("icacls", [name], { cwd: scratch.path, encoding: "utf8" }).match(/[^\\\n]+:\(.*\)/g);
      expect(rights.map((right) => right.toLowerCase())).toEqual([`${userInfo().username.toLowerCase()}:(f)`]);
    } else expect(statSync(at(name)).mode & 0o777).toBe(0o600);
  }
});

test("a lock holds while its process lives, and no longer", async () => {
  const script = `
    await (await import("attestlab/play")).openStateFile(process.argv[1]);
    console.log("held");
    process.stdin.resume();`;
  const { child, ended, prints } = start(process.execPath, ["--input-type=module", "-e", script, at("state")]);
  onTestFinished(() => void child.kill());
  await prints("stdout", /held/);
  await expect(openStateFile(at("state"))).rejects.toMatchObject({ code: "LOCKED" });
  child.kill("SIGKILL");
  await ended;
  const state = await openStateFile(at("state"));
  expect(state.locked).toBe(true);
  state.close();
});
