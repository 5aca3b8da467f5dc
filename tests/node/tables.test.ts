// Every command's table is a sheet: it fits the terminal, and comes in every format.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { list } from "attestlab";
import { csvParse } from "d3-dsv";
import widthOf from "fast-string-width";
import { afterAll, expect, test, vi } from "vitest";
import { figures, keys, table, words } from "../../dist/common/sheet/blocks.js";
import { renderTerminal } from "../../dist/common/sheet/terminal.js";
import { createProgram } from "../../dist/node/cli/main.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { scratchFolder, startCli } from "../support/child.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const REFERENCE = fromRoot("web/data/reference.json");
const within = (COLUMNS, ...args) => startCli(args, { cwd: scratch.path, env: { ...process.env, COLUMNS } }).ended;
const piped = (...args) => within("", ...args);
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

test.each([
  ["", 80],
  ["60", 60],
])("with COLUMNS=%s, all help fits %i columns", async (columns, width) => {
  const program = await createProgram(new AbortController().signal);
  vi.stubEnv("COLUMNS", columns);
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  for (const command of [program, ...program.commands]) command.outputHelp();
  const help = write.mock.calls.map(([text]) => text).join("");
  write.mockRestore();
  vi.unstubAllEnvs();
  expect([help.match(/^Usage:/gm).length, tooWide(help, width)]).toEqual([program.commands.length + 1, []]);
});

test.each([
  [["keygen", "cve-sig/toy", "--out", "a key with a name that is long"]],
  [["conformance", "schnorr/bn-p256"]],
  [["report", "a file that is not there, and whose name has many words in it.json"]],
  [["list", "--format", "none of the formats that there are"]],
])("the sentences, warnings and errors of %j fit too", async (args) => {
  const { stdout, stderr } = await within(60, ...args);
  expect(tooWide(stdout + stderr, 60)).toEqual([]);
  expect((stdout + stderr).length).toBeGreaterThan(80);
});

test("a log keeps each error on one line", async () => {
  expect((await piped("report", "long ".repeat(30))).stderr).toMatch(/^error: .{150,}\n$/);
});

test("the formats for Excel are the CSVs with a byte order mark", async () => {
  await piped("bench", "schnorr", "--seconds", "0.01", "--label", "Büro", "--out", "office.json");
  for (const [plain, excel, ...command] of [
    ["csv", "excel", "report", "office.json"],
    ["samples", "excel-samples", "report", "office.json"],
    ["csv", "excel", "links"],
  ]) {
    await piped(...command, "--format", excel, "--out", "excel.csv");
    const { stdout } = await piped(...command, "--format", plain);
    expect(stdout).toMatch(command[0] === "report" ? /^\w[^]*Büro/ : /^Table,/);
    expect(readFileSync(join(scratch.path, "excel.csv"))).toEqual(Buffer.from(`\ufeff${stdout}`));
  }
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

test.each(["測定 ", "測定", "a測"])("a label of wide characters, %j, fits and loses none", (piece) => {
  const label = piece.repeat(60);
  const blocks = [table(label, words("Name", "Label"), [["first", label]], [label])];
  const text = renderTerminal({ title: "", blocks }, { width: 61 });
  expect([tooWide(text, 61), text.match(/測/g).length]).toEqual([[], 180]);
});
