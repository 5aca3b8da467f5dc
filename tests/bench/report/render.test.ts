import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { parseHTML } from "linkedom";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { afterAll, describe, expect, test } from "vitest";
import { heading, paragraph, withoutEmptyColumns } from "../../../dist/common/sheet/blocks.js";
import { escapeLatex } from "../../../dist/common/sheet/latex-text.js";
import { renderSheet } from "../../../dist/common/sheet/render.js";
import { SHEET_FORMATS } from "../../../dist/common/sheet/sheet.js";
import { findLatex } from "../../../scripts/test/tools.mjs";
import { scratchFolder, start } from "../../support/child.ts";
import { HOSTILE_LABELS } from "../../support/hostile-labels.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

/** The text stands in each of the eight places where a sheet can hold any. */
function sheetOf(text) {
  const table = {
    kind: "table",
    title: text,
    columns: [{ title: text }],
    groups: [{ title: text, rows: [[text]] }],
    notes: [text],
  };
  return { title: text, blocks: [heading(text), table, paragraph(text)] };
}
const PLACES = 8;

const TIMES = {
  kind: "table",
  title: "Times",
  columns: [{ title: "Name" }, { title: "Mean", numeric: true }],
  groups: [
    {
      rows: [
        ["日本", { text: "1.50 s", value: 1500, unit: "ms" }],
        ["longer", { text: "2 µs", value: -0.002 }],
        ["short"],
      ],
    },
  ],
  notes: ["A note."],
};

const leavesOf = (node) => (node.children ? node.children.flatMap(leavesOf) : [node]);

describe.each(HOSTILE_LABELS)("the label %s stays text", (label) => {
  test("in Markdown", () => {
    const tree = unified()
      .use(remarkParse)
      .use(remarkGfm)
      .use(remarkMath)
      .parse(renderSheet(sheetOf(label), "markdown"));
    expect(tree.children.map(({ type }) => type)).toEqual([
      "heading",
      "heading",
      "heading",
      "table",
      "paragraph",
      "paragraph",
    ]);
    expect(leavesOf(tree).map(({ type, value }) => [type, value])).toEqual(Array(PLACES).fill(["text", label]));
  });

  test("in HTML", () => {
    const { document } = parseHTML(renderSheet(sheetOf(label), "html"));
    const holders = [...document.querySelectorAll("h1, h2, caption, th, td, p")];
    expect(holders.map((holder) => [holder.children.length, holder.textContent])).toEqual(
      Array(PLACES).fill([0, label]),
    );
    expect(document.querySelector("script")).toBeNull();
  });

  test("in CSV", () => {
    const rows = csvParse(renderSheet(sheetOf(label), "csv"));
    const shown = "=+-@".includes(label[0]) ? `'${label}` : label;
    expect(rows.columns).toEqual(["Table", "Group", shown, "Notes"]);
    expect([...rows]).toEqual([{ Table: shown, Group: shown, [shown]: shown, Notes: `${shown}. ${label} ${label}` }]);
  });
});

test.each([
  ["50%_a&b", "50\\%\\_a\\&b"],
  ["\\input{x} ^^5c", "\\textbackslash{}input\\{x\\} \\textasciicircum{}\\textasciicircum{}5c"],
  ["<script>", "\\textless{}script\\textgreater{}"],
  ["[1em]", "{[}1em]"],
  ["--seed", "-{}-seed"],
  ["2^-16.4 ± 3 µs", "$2^{-16.4}$ $\\pm$ 3 \\textmu{}s"],
  ["Ve\u0301ron 日", "Véron (U+65E5)"],
])("LaTeX writes %s as %s", (text, written) => expect(escapeLatex(text)).toBe(written));

test.each(SHEET_FORMATS)("%s spells out line breaks and controls", (format) => {
  const text = renderSheet(sheetOf("a\n\u001b[2J\u202e\ud800b"), format);
  expect(text).toMatch(/a\S*x0a\S*x1b\S*u202e\S*ud800b/);
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cs}\u202e]/u);
});

test("a terminal's columns line up, with wide characters too", () => {
  expect(renderSheet({ title: "", blocks: [TIMES] }, "terminal").split("\n")).toEqual([
    "Times",
    "Name      Mean",
    "日本    1.50 s",
    "longer    2 µs",
    "short",
    "A note.",
    "",
  ]);
});

test("CSV is one rectangle of bare numbers, whatever the tables", () => {
  const other = {
    kind: "table",
    title: "Sizes",
    columns: [{ title: "Name" }, { title: "B" }, { title: "B" }],
    groups: [{ rows: [["x", "1", "2"]] }],
  };
  expect(renderSheet({ title: "", blocks: [TIMES, other] }, "csv").split("\n")).toEqual([
    "Table,Group,Name,Mean (ms),B,B 2,Notes",
    "Times,,日本,1500,,,A note.",
    "Times,,longer,-0.002,,,",
    "Times,,short,,,,",
    "Sizes,,x,,1,2,",
    "",
  ]);
});

test("only columns with nothing in them are dropped", () => {
  const table = {
    ...TIMES,
    columns: ["a", "b", "c"].map((title) => ({ title })),
    groups: [{ rows: [["1"], ["", "", "3"]] }],
  };
  expect(withoutEmptyColumns(table)).toMatchObject({
    columns: [{ title: "a" }, { title: "c" }],
    groups: [
      {
        rows: [
          ["1", ""],
          ["", "3"],
        ],
      },
    ],
  });
});

describe.runIf(findLatex())("pdfLaTeX, where it is installed, compiles", { tags: ["full"] }, () => {
  const everyCharacter =
    String.fromCodePoint(...Array.from({ length: 0x180 }, (_, code) => code)) + "≈≤≥→←∞†‡…–—‘’“”™−μ😀";
  const long = { ...TIMES, groups: [{ rows: Array(2500).fill(["[1em]", "*"]) }] };
  const blocks = [...HOSTILE_LABELS, ...everyCharacter.match(/[^]{1,40}/gu)].flatMap((text) => sheetOf(text).blocks);
  writeFileSync(join(scratch.path, "tables.tex"), renderSheet({ title: "", blocks: [...blocks, long] }, "latex"));
  const paper = String.raw`\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}
    \begin{document}\input{tables}\typeout{The paper goes on}\end{document}`;
  writeFileSync(join(scratch.path, "paper.tex"), paper);

  test.each([
    ["the file by itself", "tables", /Output written/],
    ["a paper that includes it", "paper", /The paper goes on[^]*Output written/],
  ])("%s", async (_, name, said) => {
    const flags = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"];
    const { status, stdout } = await start("pdflatex", [...flags, name], { cwd: scratch.path }).ended;
    expect(status, stdout.slice(-1000)).toBe(0);
    expect(stdout).toMatch(said);
    expect(stdout).not.toMatch(/Float too large/);
  });
});
