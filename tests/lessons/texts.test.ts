// What every lesson's text must have.
import katex from "katex";
import { describe, expect, test } from "vitest";
import { LESSONS } from "../../web/lessons/syllabus.ts";
import { GLOSSARY } from "../../web/lessons/terms.ts";
import { captures, exercisesOf, textOf } from "../support/lesson-texts.ts";

const termsIn = (name) => captures(textOf(name), /\]\(term:(.+?)\)/g);

describe.each(LESSONS)("$title", ({ name, minutes, keys }) => {
  const text = textOf(name);

  test("has goals, a live figure, marked sources, and takes 15 to 30 minutes", () => {
    expect(text).toMatch(/<Goals>.+<Figure caption=.+## Sources/s);
    const sources = text.split("## Sources")[1].split("\n- ").slice(1);
    expect(sources.length).toBeGreaterThan(0);
    for (const source of sources) expect(source).toMatch(/<(Paper|Recalled|Ours) \/>\s*$/);
    expect(minutes).toBeGreaterThanOrEqual(15);
    expect(minutes).toBeLessThanOrEqual(30);
  });

  test("has three exercises or more, each with its key, a hint and a worked answer", () => {
    const exercises = exercisesOf(name);
    expect(Object.keys(exercises)).toEqual(Object.keys(keys));
    expect(Object.keys(keys).length).toBeGreaterThanOrEqual(3);
    for (const [id, source] of Object.entries(exercises)) {
      expect(source).toMatch(/<Hint>.+<Solution>/s);
      // Every wrong option says why it is wrong.
      const unexplained = captures(source, /<Option value="([^"]+)">/g);
      expect(unexplained).toEqual(keys[id].kind === "choice" ? [keys[id].value] : []);
    }
  });

  test("its formulas parse", () => {
    const formulas = captures(text, /\$+([^$]+)\$+/g);
    for (const tex of formulas) expect(() => katex.renderToString(tex, { strict: "error" })).not.toThrow();
  });

  test("links no term twice", () => {
    expect(termsIn(name)).toEqual([...new Set(termsIn(name))]);
  });
});

test("the lessons link every entry of the glossary, and nothing else", () => {
  expect(new Set(LESSONS.flatMap(({ name }) => termsIn(name)))).toEqual(new Set(Object.keys(GLOSSARY)));
});

test("no lesson uses a term that only a later one introduces", () => {
  const everydayWords = ["link", "short", "pass", "identity", "host", "verifier", "weight"];
  const firstLinkedIn = (id) => LESSONS.findIndex(({ name }) => termsIn(name).includes(id));
  const bodyOf = ({ name }) => textOf(name).split("</Goals>")[1].split("## Sources")[0];
  for (const [id, [term]] of Object.entries(GLOSSARY).filter(([id]) => !everydayWords.includes(id))) {
    const word = new RegExp(`\\b${term.replace(/ \(.*/, "")}`, "i");
    const early = LESSONS.slice(0, firstLinkedIn(id)).filter((lesson) => word.test(bodyOf(lesson)));
    expect(early.map(({ name }) => `${id} in ${name}`)).toEqual([]);
  }
});
