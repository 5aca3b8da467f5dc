// Answers as people type them, and the file in which they are handed in.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseUserFile } from "../../common/user-file.ts";
import { classTable } from "../../web/lessons/exercises/class-table.ts";
import { isSavedRight, judge } from "../../web/lessons/exercises/judge.ts";
import {
  mayBeAnothers,
  mergeProgress,
  PROGRESS_FILE,
  serialiseProgress,
} from "../../web/lessons/exercises/progress-file.ts";
import { readNumber } from "../../web/lessons/exercises/typed.ts";
import { LESSONS } from "../../web/lessons/syllabus.ts";

const near = (value, more) => ({ kind: "number", value, within: 0.01, ...more });
const exact = (value) => ({ kind: "number", value });

describe.each([
  {
    key: near(2 / 3),
    right: [
      "2/3",
      " 2 / 3 ",
      "0,667",
      "0.67",
      ".667",
      ",667",
      "66.7 %",
      "66,7%",
      "67 percent",
      "⅔",
      "2 in 3",
      "2 out of 3",
      "p = 2/3",
      "≈0.667",
      "about 0.667.",
      "４/６",
      "2÷3",
      "6.67e-1",
      "66.7\u00a0%",
      "0.666…",
      "0,666...",
      "66.6…%",
      "0.(6)",
      "0.6\u0305",
      "1/3+1/3",
      "1 − 1/3",
      "2/3 ≈ 0.67",
      "roughly 67% of the time",
      "a 2 in 3 chance",
    ],
    wrong: ["1/3", "0.7", "66.7", "667", "3/2", "-2/3", "0.667 %", "0.6…", "1/3+1/3+1/3"],
    unreadable: [
      "",
      "two thirds",
      "2//3",
      "2/",
      "1/0",
      "(2/3",
      "0.6.7",
      "2/3 or 1/3",
      "<b>",
      "1".repeat(101),
      "2 thirds",
      "2:3",
      "0.667 s",
      "1/3+",
      "66,667 %",
    ],
  },
  {
    key: near(1.5 ** 28, { unit: "tries" }),
    right: [
      "85223",
      "85 223",
      "85\u202f223",
      "85'223",
      "85,222.7",
      "85.222,7",
      "(3/2)^28",
      "1.5**28",
      "1,5²⁸",
      "2^16.38",
      "8.52×10^4",
      "8.52 x 10⁴",
      "85k",
      "85 thousand",
      "85223 tries on average",
    ],
    wrong: ["85", "(2/3)^28", "65536", "852.230"],
    unreadable: ["85,22,3", "many", "85,223", "85.223", "852,230", "85223 rounds", "85223 ms", "8522300 %"],
  },
  {
    key: exact(2 ** -16),
    right: ["2^-16", "2^(−16)", "2⁻¹⁶", "2^{-16}", "1/65536", "1 in 65 536"],
    wrong: ["2^16", "-2^16"],
    unreadable: ["2^", "1/65,536"],
  },
  {
    key: near(1.5 ** 40, { unit: "tries" }),
    right: ["11.1M", "11,1 Mio.", "11 millions", "n ≈ 11.1 M tries", "11,057,332", "11.057.332"],
    wrong: ["11.1", "11.1 billion"],
    unreadable: ["M"],
  },
  {
    key: exact(-5),
    right: ["-5", "−5", "– 5", "m = -5", "-5.0", "-5 mod 17", "m ≡ −5 (mod 17)"],
    wrong: ["5", "12", "-5.01", "12 mod 17"],
    unreadable: ["-", "mod 17"],
  },
  {
    key: { ...exact(28), unit: "rounds" },
    right: ["28", "28 rounds", "k=28", "28.", "+28", "028", "k ≥ 28", "at least 28 Rounds", "28.000"],
    wrong: ["27.4", "2,8", "280"],
    unreadable: ["27 28", "28 bytes", "28 bananas", "k > 28"],
  },
  {
    key: near(150, { unit: "ms" }),
    right: ["150", "150ms", "150 MS", "0.15 s", "0,15s", "0.15 seconds", "150000 µs", "150 000 us"],
    wrong: ["0.15", "150 s"],
    unreadable: ["150 bytes", "150 %", "150 m", "150,000 µs"],
  },
  {
    key: near(16.1, { unit: "s" }),
    right: ["16.1", "16,1 s", "16.100 s", "16100 ms", "16 100 ms", "10000 × 1.61 ms", "16,100.0 ms"],
    wrong: ["16100", "16.1 ms", "16.1 min"],
    unreadable: ["16,100 s", "16,100 ms", "16,100", "16.100 ms"],
  },
  {
    key: near(500 / 0.191, { unit: "bytes" }),
    right: ["2617", "2617 B", "2 617 bytes", "2.617 kB", "2,62 KB", "2.556 KiB", "20942 bits", "20.9 kbit"],
    wrong: ["2617 bits", "2617 kB", "2.62"],
    unreadable: ["2617 ms", "2617 b", "2.62 kb", "2,617"],
  },
  {
    key: near(3791 * Math.sqrt(512)),
    right: ["3791√512", "3791 * sqrt(512)", "√(512·3791²)", "8.58E4"],
    wrong: ["3791*512"],
    unreadable: ["√", "√-1"],
  },
  { key: near(7.4), right: ["7 2/5", "7⅖", "7,400…"], wrong: ["72/5"], unreadable: ["7 2"] },
  {
    key: { kind: "bits", value: "01010000" },
    right: ["01010000", "0101 0000", "(0, 1, 0, 1, 0, 0, 0, 0)", "s = 01010000", "０１０１００００"],
    wrong: ["00001010"],
    unreadable: ["0101", "010100000", "01020000", ""],
  },
])("the answer $key.value", ({ key, ...byVerdict }) => {
  test.each(Object.entries(byVerdict))("%s", (verdict, texts) => {
    expect(texts.filter((text) => judge(key, text).verdict !== verdict)).toEqual([]);
  });
});

test("a number reads back as the locales of a class write it", () => {
  const numbers = fc.integer({ min: -1e9, max: 1e9 }).map((thousandths) => thousandths / 1000);
  const locales = fc.constantFrom("en", "de", "fr", "de-CH", "sv", "es", "pl");
  const readsBack = (value, locale) => readNumber(value.toLocaleString(locale)).values.includes(value);
  fc.assert(fc.property(numbers, locales, readsBack), { seed: 1, numRuns: 500 });
});

test("a comma is queried in the same words whether or not one reading is right", () => {
  const advice = "Does 16,100 mean 16100 or 16.1? Type it without the comma.";
  for (const value of [16.1, 16_100, 5])
    expect(judge(near(value), "16,100")).toEqual({ verdict: "unreadable", advice });
});

test("a saved answer that would now be queried counts if it can be right, and a wrong unit never does", () => {
  const saved = ["2,617", "2.617", "2617 Bytes insgesamt", "2,717", "2617 bits", "2617 ms"];
  const key = near(2617, { unit: "bytes" });
  expect(saved.filter((text) => isSavedRight(key, text))).toEqual(saved.slice(0, 3));
});

test("every slip that a lesson foresees is wrong, and gets its own advice", () => {
  const keys = LESSONS.flatMap((lesson) => Object.values(lesson.keys)).filter(({ slips }) => slips);
  expect(keys.length).toBeGreaterThan(10);
  for (const key of keys) {
    for (const [value, advice] of key.slips) expect(judge(key, `${value}`)).toEqual({ verdict: "wrong", advice });
  }
});

describe("the progress file", () => {
  const work = (answer, more) => ({ answer, tries: 1, hints: 0, sawSolution: false, ...more });
  const exercises = {
    "stern/odds": work("0,667"),
    "stern/rounds": work("28", { sawSolution: true }),
    "proving/respond": work("8", { tries: 3 }),
    "cost/faster": work("257"),
  };
  const progress = { student: "=1+1 Ünal", exercises };
  const text = serialiseProgress(progress);
  const read = (content) => parseUserFile(PROGRESS_FILE, "mine.json", content);

  test("reads back, however it was saved", () => {
    expect(JSON.parse(text).format).toBe("attestlab-progress/1");
    const saved = [text, `\ufeff${text.replaceAll("\n", "\r\n")}`, Buffer.from(`\ufeff${text}`, "utf16le")];
    for (const content of saved) expect(read(content)).toEqual(progress);
  });

  test.each([
    [text.replace("progress/1", "progress/2"), "format version 2"],
    [text.replace("-progress", "-results"), 'its format is "attestlab-results/1"'],
    [text.slice(0, 150), "cut short"],
    [text.replace('"tries": 3', '"tries": -3'), "proving/respond.tries"],
    [text.padEnd(70_000), "larger than 64 KiB"],
  ])("is refused by name when it is wrong (%#)", (content, cause) => {
    expect(() => read(content)).toThrow(new RegExp(`"mine.json": .*${cause}`));
  });

  test("the teacher's table checks the answers again", () => {
    const [row] = classTable([{ name: "mine.json", content: progress }]).groups[0].rows;
    expect(row.map((cell) => cell.value ?? cell)).toEqual(["=1+1 Ünal", 1, 2, ...Array(9).fill(0), 3, 1, 1]);
  });

  test("the teacher's table has a file once, and keeps apart what may be two students", () => {
    const [nameless, namesake] = [
      { ...progress, student: " " },
      { ...progress, exercises: {} },
    ];
    const contents = { a: progress, "copy of a": progress, b: namesake, c: nameless, d: nameless };
    const files = Object.entries(contents).map(([name, content]) => ({ name, content }));
    const { rows } = classTable([...files, ...files]).groups[0];
    expect(rows.map(([student]) => student)).toEqual(["=1+1 Ünal (a)", "=1+1 Ünal (b)", "c", "d"]);
  });

  test("restoring lowers no count and unsolves nothing, and a second time changes nothing", () => {
    const count = fc.nat(3);
    const works = fc.record({
      answer: fc.constantFrom("28", "27", ""),
      tries: count,
      hints: count,
      sawSolution: fc.boolean(),
    });
    const holding = (one) => ({ student: "", exercises: { "stern/rounds": one } });
    fc.assert(
      fc.property(works, works, (own, added) => {
        const merged = mergeProgress(holding(own), holding(added), LESSONS);
        const { answer, tries, hints, sawSolution } = merged.exercises["stern/rounds"];
        for (const before of [own, added]) {
          expect([tries >= before.tries, hints >= before.hints, sawSolution >= before.sawSolution]).not.toContain(
            false,
          );
          if (before.answer === "28") expect(answer).toBe("28");
        }
        expect(mergeProgress(merged, holding(added), LESSONS)).toEqual(merged);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test.each([
    ["A b", {}, " a  B", false],
    ["", {}, "B", false],
    ["A", {}, "B", true],
    ["A", exercises, "", true],
    ["", exercises, "B", true],
  ])("a file may be another's if the names differ and there is something to mix (%#)", (own, done, added, asks) => {
    expect(mayBeAnothers({ student: own, exercises: done }, { student: added, exercises })).toBe(asks);
  });

  test("restoring keeps a right answer, replaces a wrong one, and drops what no lesson asks", () => {
    const added = { "stern/odds": work("1/3"), "cost/faster": work("411"), "no/such": work("1") };
    const merged = mergeProgress(progress, { student: "other", exercises: added }, LESSONS);
    expect(merged).toEqual({ ...progress, exercises: { ...exercises, "cost/faster": work("411") } });
  });
});
