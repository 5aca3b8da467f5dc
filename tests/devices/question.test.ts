import { expect, test } from "vitest";
import { readQuestion } from "../../web/fit/question.ts";

const ask = (address) => readQuestion("tap", (key) => address[key], {});

test("the page takes an ambiguous number in its address as it takes any that it cannot read", () => {
  expect(["1.500", "1,500", "1500", "1.5"].map((budget) => ask({ budget }).budgetMs)).toEqual([500, 500, 1500, 1.5]);
});

test("the page can set a rate and a clock that have three decimals in their units", () => {
  const { link, device } = ask({ rate: "1125000", clock: "3579000" });
  expect([link.bitsPerSecond, device.clockHz]).toEqual([1_125_000, 3_579_000]);
});
