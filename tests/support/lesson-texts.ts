import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { LESSONS } from "../../web/lessons/syllabus.ts";

export const textOf = (lesson) => readFileSync(fromRoot(`web/lessons/text/${lesson}.mdx`), "utf8");

export const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** The source of each exercise of a lesson, by its id. */
export function exercisesOf(lesson) {
  const found = textOf(lesson).matchAll(/<Exercise id="(.+?)">(.+?)<\/Exercise>/gs);
  return Object.fromEntries([...found].map(([, id, source]) => [id, source]));
}

const NOT_QUANTITIES =
  /<Matrix[^>]*>|`[^`]*`|(target|beside|basename)="[^"]*"|modern-\d+|\b(19[89]|20[012])\d\b|VLDAA-\d+|^\d\. |IEC \d+ and \d+/gm;

/** `derived` pairs a number as it is written with its value. `answers` are those of the typed exercises. */
export function expectNumbers(name, { given, derived, answers }) {
  for (const [written, value] of derived) {
    const decimals = written.split(".")[1]?.length ?? 0;
    expect(value.toFixed(decimals), `${written} in ${name}`).toBe(written.replaceAll(",", ""));
  }
  const plain = (numerals) =>
    new Set(numerals.map((numeral) => numeral.replaceAll(",", "")).filter((it) => !/^[0-3]$/.test(it)));
  const found = captures(textOf(name).replace(NOT_QUANTITIES, " "), /(\d+(?:,\d{3})*(?:\.\d+)?)/g);
  expect(plain(found)).toEqual(plain([...given.map(String), ...derived.map(([written]) => written)]));

  const keys = Object.entries(LESSONS.find((lesson) => lesson.name === name).keys).filter(
    ([, key]) => key.kind !== "choice",
  );
  const near = (value) => (typeof value === "number" ? expect.closeTo(value, 6) : value);
  expect(Object.fromEntries(keys.map(([id, { value }]) => [id, value]))).toEqual(
    Object.fromEntries(Object.entries(answers).map(([id, value]) => [id, near(value)])),
  );
}
