import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fromRoot } from "../../scripts/lib/paths.mjs";

const read = (path) => readFileSync(fromRoot(path), "utf8");

const rows = [...read("docs/pitfalls.md").matchAll(/^\| (\d+) +\|.*/gm)].map(([row, number]) => ({
  number: Number(number),
  named: [...row.matchAll(/\[([^\]]+)\]\(\.\.\/(tests\/[^)]+)\)/g)].map(([, words, path]) => ({ words, path })),
}));

/** The text that a call of test or describe starts with, also after .each(…) or .runIf(…). */
const titlesIn = (path) =>
  [...read(path).matchAll(/(?:\b(?:test|describe)|\))\(\s*(["`])(.*?)\1/g)].map(([, , title]) => title);

test("docs/pitfalls.md has all 24", () => {
  expect(rows.map(({ number }) => number)).toEqual(Array.from({ length: 24 }, (_, at) => at + 1));
});

test.each(rows)("pitfall $number names tests that exist", ({ named }) => {
  expect(named.length).toBeGreaterThan(0);
  expect(named.filter(({ words, path }) => !titlesIn(path).some((title) => title.includes(words)))).toEqual([]);
});
