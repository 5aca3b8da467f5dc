/** @module-tag full */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { cli, scratchFolder, startCli } from "../support/child.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const fitQuickly = (...args) => cli("fit", "--seconds", "0.01", ...args);

function saved(name, content) {
  writeFileSync(join(scratch.path, name), content);
  return join(scratch.path, name);
}

test("a miss has status 1, and the table says what each figure is", async () => {
  const { status, stdout } = await fitQuickly(
    "glp",
    "dousti-jalili",
    "--link",
    "contactless",
    "--budget",
    "0,5s",
    "--device",
    "avr",
  );
  expect(status).toBe(1);
  expect(stdout).toMatch(/card, emulated +link, modelled +reader, measured/);
  expect(stdout).toMatch(/^glp\/paper +41 bits, broken +misses .* 100% +link /m);
  expect(stdout).toMatch(/RAM, of 16,384 B +Between reader and card/);
  expect(stdout).toContain("fitted to the communication times in Table 2");
});

test("a fit has status 0, and says that this machine is no card", async () => {
  const { status, stdout } = await fitQuickly(
    "schnorr",
    "--link",
    "106 kbps",
    "--round-trip",
    "20ms",
    "--budget",
    "1 min",
  );
  expect(status).toBe(0);
  expect(stdout).toContain("The card or TPM was this machine");
});

test("presets are printed as files, which are read back however they were saved", async () => {
  const link = (await cli("links", "contactless")).stdout.replace("47100 bit/s", "94,2 kbit/s");
  const device = (await cli("devices", "java-card")).stdout.replace("42 s", "4.2 s");
  const files = [
    saved("my link", `\ufeff${link.replaceAll("\n", "\r\n")}`),
    saved("card.json", Buffer.from(`\ufeff${device}`, "utf16le")),
  ];
  const { status, stdout } = await fitQuickly(
    "bliss",
    "--link",
    files[0],
    "--device",
    files[1],
    "--budget",
    "1 min",
    "--json",
  );
  expect(status).toBe(0);
  const [card, line] = JSON.parse(stdout).results[0].parts;
  expect([card.ms, line.ms]).toEqual([expect.closeTo(4200), expect.closeTo(131, -0.5)]);
});

test("a file's own words stay text", async () => {
  const path = saved("odd.json", JSON.stringify({ basedOn: "contact", title: "\u001b[2Jwiped" }));
  expect((await fitQuickly("schnorr", "--link", path, "--budget", "1s")).stdout).toContain("\\x1b[2Jwiped");
});

test.each([
  [["--link", "contactless", "--budget", "500"], 'The budget "500" has no unit'],
  [["--link", "contactless", "--budget", "-1s"], 'The budget "-1s" is negative'],
  [["--link", "0kbit/s", "--budget", "1s"], 'The rate "0kbit/s" is zero'],
  [["--link", "contactless"], "give --budget"],
  [["--link", "missing.json", "--budget", "1s"], "missing.json"],
  [["--link", saved("cut.json", '{ "rate": "1 kbps"'), "--budget", "1s"], "it is cut short"],
  [["--link", saved("new.json", '{ "format": "attestlab-link/2" }'), "--budget", "1s"], "format version 2"],
  [["--link", "spi", "--budget", "1s", "--device", saved("no-role.json", "{}")], 'no-role.json". The device'],
  [["--link", "spi", "--budget", "1s", "--basename", "x", "--no-basename"], "not both"],
  [["--senders", "5", "--budget", "1s"], "cannot be used with"],
])("fit %j has status 2", async (args, message) => {
  expect(await cli("fit", "bliss", ...args)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("vehicles", async () => {
  const { status, stdout } = await fitQuickly("ecc-daa", "--senders", "200", "--messages-per-second", "10 Hz");
  expect(status).toBe(1);
  expect(stdout).toMatch(/^ecc-daa\/bn-cps .* 142% .* 326 B +none +6\.624 Mbit\/s$/m);
});

test("a TPM 2.0 cannot run ECC-DAA, and the table names the link's ends", async () => {
  const { status, stdout } = await fitQuickly(
    ..."ecc-daa ecdaa --device tpm2 --link i2c --budget 1h --no-basename".split(" "),
  );
  expect(status).toBe(1);
  expect(stdout).toMatch(/^ecc-daa\/bn-cps .* cannot run /m);
  for (const text of ["Between host and tpm", "Signatures have no basename", "1 in ecdaa/bn-p256"])
    expect(stdout).toContain(text);
  expect(stdout).not.toContain("RAM");
});

test("frames without a basename carry a shorter signature", async () => {
  const bytesWith = async (...flags) => {
    const { frames } = JSON.parse((await cli("frames", "daa-opt", "--link", "can-fd", "--json", ...flags)).stdout);
    return frames.filter(({ carries }) => carries === "signature").reduce((total, { size }) => total + size, 0);
  };
  expect(await bytesWith("--no-basename")).toBeLessThan(0.6 * (await bytesWith()));
});

test("frames and cycles", async () => {
  const { frames } = JSON.parse(
    (await cli("frames", "schnorr", "--link", "contact", "--apdu", "short", "--json")).stdout,
  );
  expect(frames[0]).toMatchObject({ phase: "keygen", from: "reader", hex: "000005008600000083", carries: null });
  const { stdout } = await cli("cycles", "bliss", "stern/fsb-1024-32");
  expect(stdout).toMatch(/^identify +[\d,]+ +[\d,]+ +[\d,]+ +\d+ ms$/m);
  expect(stdout).toMatch(/stern\/fsb-1024-32 does not fit: it needs at least [\d,]+ B more/);
  expect((await cli("cycles", "cve/toy", "--rounds", "2", "--device", "cortex-m0")).stdout).toContain(
    "cve/toy rounds=2 (",
  );
});

test("an emulated run shows progress, and Ctrl-C ends it", async () => {
  const running = startCli(["run", "stern", "--rounds", "4000", "--device", "avr"]);
  await running.prints("stderr", /(Emulating|Running) stern/);
  running.child.kill("SIGINT");
  expect(await running.ended).toMatchObject({ status: 130, stdout: "" });
});
