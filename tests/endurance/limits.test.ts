/** @module-tag full */
// The limits of docs/reference/limits.md are the real ones, and input past them is refused without being taken in.
import { copyFileSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bench, fitVehicles, keygen, run, sign, sweep } from "attestlab";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { scratchFolder, start } from "../support/child.ts";

const KIB = 1024;
const MIB = 1024 * KIB;

const scratch = scratchFolder();
afterAll(scratch.remove);

const ROWS = readFileSync(fromRoot("docs/reference/limits.md"), "utf8")
  .split("\n")
  .map((line) => line.split("|").map((cell) => cell.trim()));
const documented = (what) => ROWS.find(([, first]) => first === what)?.[2];

// Only there is a huge file with no content sure to take no room.
describe.runIf(process.platform === "linux")("a file of 64 GiB is refused under a cap on memory", () => {
  const PEAK_AT_EXIT = "data:text/javascript,process.on('exit', () => console.log(process.resourceUsage().maxRSS))";
  const at = (name) => join(scratch.path, name);

  beforeAll(async () => {
    writeFileSync(at("huge.json"), "{");
    truncateSync(at("huge.json"), 64 * 1024 * MIB);
    const { secretKey, publicKey } = await keygen("cve-sig");
    writeFileSync(at("pub"), publicKey);
    writeFileSync(at("sig"), await sign("", secretKey));
    copyFileSync(fromRoot("tests/promises/fixtures/parties/ecc-daa/issuer.state"), at("state"));
  });

  test.each([
    ["Results, of `bench` or `browsers`", "report huge.json"],
    ["Counts", "count --again huge.json"],
    ["A module to count", "count huge.json --call f"],
    ["Parameters", "run stern --param huge.json"],
    ["A link", "links huge.json"],
    ["A device profile", "devices huge.json"],
    ["A key or a signature", "verify sig --pub huge.json --sig sig"],
    ["A party's state", "members --state huge.json"],
    ["A party's key", "admit huge.json --state state"],
    ["A recorded attestation", "revoke --signer huge.json --state state"],
    ["A revocation list", "revoke huge.json --state state"],
  ])("%s", async (what, line) => {
    const flags = ["--max-old-space-size=64", "--import", PEAK_AT_EXIT, fromRoot("dist/node/bin.js")];
    const { status, stdout, stderr } = await start(process.execPath, [...flags, ...line.split(" ")], {
      cwd: scratch.path,
    }).ended;
    expect([status, stderr]).toEqual([2, expect.stringContaining(`huge.json": it is larger than ${documented(what)}`)]);
    expect(Number(stdout) * KIB).toBeLessThan(320 * MIB);
  });
});

const counting = (length) => Array.from({ length }, (_, at) => at + 1);

test.each([
  ["`message`, `basename`", "1 MiB", () => run("ecc-daa", { basename: new Uint8Array(MIB + 1) })],
  ["`messageSize`", "1 GiB", () => run("stern-sig", { messageSize: 1024 * MIB + 1 })],
  ["`rounds`", "4,096", () => run("stern", { rounds: 4097 })],
  ["`soundness`", "512", () => run("stern", { soundness: 513 })],
  ["`revoked`", "100,000", () => run("ecc-daa", { revoked: 100_001 })],
  ["`seconds` of `bench`", "600", () => bench("stern", { seconds: 601 })],
  ["`label` and `seed` of `bench`", "200", () => bench("stern", { label: "x".repeat(201) })],
  ["Combinations of a sweep", "64", () => sweep("stern", { w: counting(65) })],
  ["`n` of a binary code", "4,096", () => run("stern/paper-768:n=4098")],
  ["`n` of a q-ary code", "1,024", () => run("cve/paper-144:n=1026")],
  ["`senders`, `payload`", "1,000,000", () => fitVehicles("schnorr", { senders: 1_000_001 })],
])("%s: past %s is refused by name", async (what, limit, call) => {
  expect(documented(what)).toContain(limit);
  const { code, message } = await Promise.resolve()
    .then(call)
    .catch((error) => error);
  expect(code).toMatch(/^(LIMIT|BAD_ARGUMENT|UNKNOWN_TARGET)$/);
  expect(message.replace(/[, ]/g, "")).toContain(limit.replace(/[, ]/g, ""));
});
