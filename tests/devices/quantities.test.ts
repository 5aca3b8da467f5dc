import { expect, test } from "vitest";
import { formatLoad, formatPercentage } from "../../dist/common/format.js";
import { parseClock, parseDuration, parsePercentage, parseRate } from "../../dist/common/quantities.js";

test.each(["500ms", "500 ms", "0.5 s", "0,5s", ".5s", "0,500 s", " 500\u00a0MS ", "5e2ms", "500000 µs", "0.5 seconds"])(
  "%j is half a second",
  (text) => expect(parseDuration(text, "The budget")).toBe(500),
);

test.each([
  "106kbit/s",
  "106 kbps",
  "106 kb/s",
  "106 Kbps",
  "0,106 Mbit/s",
  "106000bps",
  "13.25 kB/s",
  "13250 bytes/s",
])("%j is 106 kbit/s", (text) => expect(parseRate(text, "The rate")).toBe(106_000));

test("clocks and shares", () => {
  expect(["16MHz", "16 mhz", "0,016 GHz"].map((text) => parseClock(text, "The clock"))).toEqual([16e6, 16e6, 16e6]);
  expect(parsePercentage("0,1 %", "The share")).toBe(0.001);
  expect(parseDuration("0", "The round trip", { allowZero: true })).toBe(0);
  expect([0, 1e-9, 0.395, 0.99999, 1].map(formatPercentage)).toEqual(["0%", "< 0.0001%", "39.5%", "> 99.9%", "100%"]);
  expect(formatPercentage(1999 / 2000)).toBe("> 99.9%");
  expect([1, 1.004].map(formatLoad)).toEqual(["100%", "101%"]);
});

test.each([
  ["500", "has no unit"],
  [500, "has no unit"],
  ["0ms", "is zero"],
  ["0", "is zero"],
  ["-5ms", "is negative"],
  ["−5 ms", "is negative"],
  ["5 kbps", 'has the unknown unit "kbps"'],
  ["1,500 ms", "could mean 1500 or 1.5. "],
  ["1.500 ms", "could mean 1500 or 1.5. "],
  ["1.125 s", "could mean 1125 or 1.1250. "],
  ["1e999 s", "is above the limit"],
  ["soon", "is not a number"],
  ["", "is not a number"],
])("the budget %j %s", (text, fault) => {
  expect(() => parseDuration(text, "The budget")).toThrow(`The budget "${text}" ${fault}`);
});

test("a rate needs its unit, and a long text is quoted in part", () => {
  expect(() => parseRate("106", "The rate")).toThrow('The rate "106" has no unit. Write it as 106kbit/s');
  expect(() => parseRate("106 kbit", "The rate")).toThrow("unknown unit");
  expect(() => parseRate("9".repeat(1e6), "The rate")).toThrow(/^The rate "9{60}…" is not a number/);
});
