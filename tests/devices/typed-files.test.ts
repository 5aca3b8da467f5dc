// Nothing that somebody typed is passed over, or read in a way that they may not have meant.
import { afterAll, describe, expect, test } from "vitest";
import { parseClock, parseDuration, parseFrequency, parsePercentage, parseRate } from "../../dist/common/quantities.js";
import { parseUserFile } from "../../dist/common/user-file.js";
import { PARAMETER_FILE } from "../../dist/schemes/catalog/parameter-file.js";
import { DEVICES, resolveDevice, toDeviceFile } from "../../dist/sizing/devices/presets.js";
import { resolveLink, toLinkFile } from "../../dist/sizing/links/presets.js";
import { cli, scratchFolder } from "../support/child.ts";
import { writeInto } from "../support/plugins.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const readParameters = (text) => parseUserFile(PARAMETER_FILE, "mine.json", text);
const signing = (cost) => [{ target: "daa-opt/bn-p256", phase: "sign", ...cost }];

describe("a key that nothing uses", () => {
  test("does not turn a miss into a fit", async () => {
    const fitWith = (operation) => {
      const profile = JSON.stringify({ basedOn: "tpm2", operations: { [operation]: "5 s" } });
      const device = writeInto(scratch.path, "tpm.json", profile);
      return cli("fit", "daa-opt", "--link", "spi", "--budget", "2s", "--seconds", "0.05", "--device", device);
    };
    expect((await fitWith("point-multiplication")).status).toBe(1);
    expect(await fitWith("Point-Multiplication")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(
        '"Point-Multiplication", which no cost counts. Did you mean "point-multiplication"?',
      ),
    });
  });

  test.each([
    [{ basedOn: "java-card", operations: { "fft-256": "1 ms" } }, '"fft-256", which no cost counts'],
    [{ role: "tpm", operations: { add: "1 ms" }, costs: signing({ time: "1 s" }) }, "Remove it, or give a cost"],
    [
      {
        role: "tpm",
        operations: { add: "1 ms" },
        costs: [...signing({ counts: { add: 1 } }), ...signing({ time: "1 s" })],
      },
      '"add", which no cost counts',
    ],
    [{ basedOn: "tpm2", costs: signing({ counts: { "point-mult": 1 } }) }, 'Did you mean "point-multiplication"?'],
    [{ basedOn: "tpm2", costs: signing({ counts: {} }) }, "it counts nothing"],
    [{ basedOn: "tpm2", costs: signing({ counts: { constructor: 9 } }) }, '"constructor" cannot be a name'],
    [
      { basedOn: "tpm2", operations: { "point-multiplication": "5 s", "point-multiplication ": "1 ms" } },
      "are one name",
    ],
  ])("is refused in the profile %j", (profile, message) => {
    expect(() => resolveDevice(profile)).toThrow(message);
  });

  test.each([
    [() => resolveLink({ basedOn: "spi", Rate: "1 bps" }), /"Rate" is not a known key. Did you mean "rate"\?$/],
    [() => resolveDevice({ basedOn: "tpm2", operation: {} }), 'Did you mean "operations"?'],
    [() => resolveDevice({ basedOn: "tpm2", costs: signing({ tme: "1 s" }) }), 'Did you mean "time"?'],
    [() => readParameters('{ "sets": [{ "w": 5 }], "fromat": "" }'), 'Did you mean "format"?'],
    [() => readParameters('{ "sets": [{ "w": 5 }, { "w": 6, "w": 7 }] }'), 'the key "w" twice'],
  ])("is named at any depth, with the nearest known key (%#)", (read, message) => {
    expect(read).toThrow(message);
  });

  test("is refused in a link", () => {
    expect(() => resolveLink({ basedOn: "spi", apdu: "short" })).toThrow('"apdu", which the framing spi does not use');
  });

  test.each([
    ['{ "w": 60, "W": 70 }', '"w" and "W" are one name'],
    ['{ "w": 60, "prototype": 70 }', '"prototype" cannot be a name'],
    ['{ "sets": [{ "w": 60, "constructor": 70 }] }', '"constructor" cannot be a name'],
  ])("is refused in the parameters %s", (text, message) => {
    expect(() => readParameters(text)).toThrow(message);
  });

  test("may be a preset's own, so every printed profile opens under a new name", () => {
    for (const device of DEVICES.filter(({ kind }) => kind === "profile")) {
      expect(resolveDevice({ ...toDeviceFile(device), name: "mine" })).toEqual({ ...device, name: "mine" });
    }
  });
});

describe("a point before three digits", () => {
  test.each([
    [parseRate, "9.600 bit/s", "9600 or 9.6"],
    [parseClock, "3.579MHz", "3579 or 3.5790"],
    [parseDuration, "100.000 µs", "100000 or 100"],
    [parseFrequency, "1.000", "1000 or 1"],
    [parsePercentage, "1.250 %", "1250 or 1.25"],
  ])("is ambiguous (%#)", (parse, text, readings) => {
    expect(() => parse(text, "It")).toThrow(`It "${text}" could mean ${readings}. Write one of those.`);
  });

  test.each([
    ["0.158", 0.158],
    ["1.1250", 1.125],
    ["1000.125", 1000.125],
    ["1.125e3", 1125],
    [1.125, 1.125],
  ])("has one reading in %j", (given, value) => {
    expect(parseFrequency(given, "It")).toBe(value);
  });

  test("is refused in a file and in a sweep", async () => {
    expect(() => resolveLink({ rate: "9.600 bit/s" })).toThrow("could mean 9600 or 9.6");
    const { status, stderr } = await cli("list", "stern", "--param", "w=60,1.000");
    expect([status, stderr]).toEqual([2, expect.stringContaining('w "1.000" could mean 1000 or 1.')]);
  });

  test.each([
    ["bench", "schnorr", "--seconds", "1.500"],
    ["run", "stern-sig", "--message-size", "1.500"],
    ["compare", "a.json", "b.json", "--fail-over", "1.500%"],
    ["params", "v-ldaa", "--param", "alpha=1.500"],
  ])("is refused by %s", async (...args) => {
    const { status, stderr } = await cli(...args);
    expect([status, stderr]).toEqual([2, expect.stringContaining("could mean 1500 or 1.5.")]);
  });

  test("is never written, so what is printed opens again", () => {
    const link = resolveLink({ rate: "1.1250 bit/s", frameGap: "1125 µs", roundTrip: "20125 µs" });
    expect(resolveLink(toLinkFile(link))).toEqual(link);
    const device = resolveDevice({ role: "tpm", clock: "3579 kHz", costs: signing({ time: "1 s" }) });
    expect(resolveDevice(toDeviceFile(device))).toEqual(device);
  });
});

test("a profile that version 1 printed with three decimals keeps its meaning", () => {
  const printed = { ...toDeviceFile(resolveDevice("xmega")), clock: "3.579 MHz" };
  expect(resolveDevice(printed).clockHz).toBe(3_579_000);
});
