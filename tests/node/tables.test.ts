// Every command's table is a sheet: it fits the terminal, and comes in every format.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { list } from "attestlab";
import { csvParse } from "d3-dsv";
import widthOf from "fast-string-width";
import { afterAll, expect, test } from "vitest";
import { figures, keys, table, words } from "../../dist/common/sheet/blocks.js";
import { renderTerminal } from "../../dist/common/sheet/terminal.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { scratchFolder, startCli } from "../support/child.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const REFERENCE = fromRoot("web/data/reference.json");
const piped = (...args) => startCli(args, { cwd: scratch.path, env: { ...process.env, COLUMNS: "" } }).ended;
const tooWide = (text, width) => text.split("\n").filter((line) => widthOf(line) > width);

test.each([
  [["list", "*", "primitive"]],
  [["params", "v-ldaa/toy"]],
  [["run", "ecc-daa/bn-p256", "--seed", "s", "--fields", "--inspect", "--steps"]],
  [["bench", "schnorr", "cve-sig/toy", "--steps", "--loopback", "--seconds", "0.01"]],
  [["report", REFERENCE, "--tables", "all"]],
  [["compare", REFERENCE, REFERENCE, "--phases"]],
  [["papers", "--quoted"]],
  [["fit", "glp", "--link", "contactless", "--budget", "1h", "--device", "avr", "--seconds", "0.01"]],
  [["links"]],
  [["devices"]],
  [["frames", "bliss", "--link", "contactless", "--all"]],
  [["cycles", "glp", "primitive/ntt-*"]],
])("%j fits 80 columns", async (args) => {
  const { status, stdout } = await piped(...args);
  expect([status, tooWide(stdout, 80)]).toEqual([0, []]);
  expect(stdout.split("\n").length).toBeGreaterThan(10);
});

test("list takes about a screen, and its JSON keeps every target", async () => {
  const { stdout } = await piped("list");
  expect(tooWide(stdout, 80)).toEqual([]);
  expect(stdout.split("\n").length).toBeLessThan(new Set(list().map(({ scheme }) => scheme)).size + 14);
  expect(JSON.parse((await piped("list", "--json")).stdout)).toEqual(list());
});

test("--format and the ending of --out choose the format, and CSV has bare numbers", async () => {
  expect((await piped("links", "--format", "md")).stdout).toContain("| Name | What it is | Source |");
  await piped("run", "schnorr", "--out", "run.csv");
  const rows = csvParse(readFileSync(join(scratch.path, "run.csv"), "utf8"));
  expect(rows.map((row) => [row.Group, row["Size (B)"]]).at(-1)).toEqual(["identify", "32"]);
  await piped("bench", "schnorr", "--seconds", "0.01", "--out", "bench.tex");
  expect(readFileSync(join(scratch.path, "bench.tex"), "utf8")).toContain("\\toprule");
});

test("--out never replaces a file that the command reads", async () => {
  const link = '{ "basedOn": "contactless" }';
  writeFileSync(join(scratch.path, "mine.json"), link);
  const { status, stderr } = await piped("frames", "schnorr", "--link", "mine.json", "--out", "mine.json");
  expect([status, stderr]).toEqual([2, expect.stringContaining("which is being read")]);
  expect(readFileSync(join(scratch.path, "mine.json"), "utf8")).toBe(link);
});

test.each([40, 61, 80])("at %i columns a wide table loses no cell, and each panel repeats the keys", (width) => {
  const numbers = Array.from({ length: 12 }, (_, at) => `${1_000_000 + at}`);
  const columns = [...keys("Name", "Role"), ...figures(...numbers.map((_, at) => `Figure ${at}`)), ...words("Label")];
  const text = renderTerminal(
    { title: "", blocks: [table("", columns, [["first", "card", ...numbers, "%".repeat(200)]])] },
    { width },
  );
  expect(tooWide(text, width)).toEqual([]);
  expect(text.match(/1\d{6}/g)).toEqual(numbers);
  expect(text.match(/%/g)).toHaveLength(200);
  for (const panel of text.split("\n\n")) expect(panel).toMatch(/^first +card/m);
});
