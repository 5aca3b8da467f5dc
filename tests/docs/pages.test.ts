import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { list } from "attestlab";
import { expect, test } from "vitest";
import { createProgram } from "../../dist/node/cli/main.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { currentResultsPage, RESULTS_PAGE } from "../../scripts/reference.mjs";
import { nodesOf, PAGES, textOf } from "../support/manual.ts";

const read = (path) => readFileSync(fromRoot(path), "utf8");

/** As GitHub makes it. */
const anchorOf = (heading) =>
  textOf(heading)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");

function linksOf(page) {
  const own = nodesOf(page, "link", "image").filter(({ url }) => !/^[a-z]+:/.test(url));
  return own.map(({ url }) => {
    const [file, anchor] = url.split("#");
    return { url, anchor, path: file === "" ? page : posix.join(posix.dirname(page), file) };
  });
}

test.each(PAGES)("every link of %s leads to a file, and to a heading in it", (page) => {
  const holds = ({ path, anchor }) =>
    existsSync(fromRoot(path)) && (!anchor || nodesOf(path, "heading").map(anchorOf).includes(anchor));
  expect(linksOf(page).filter((link) => !holds(link))).toEqual([]);
});

test("the README leads to every page", () => {
  expect(linksOf("README.md").map(({ path }) => path)).toEqual(expect.arrayContaining(PAGES.slice(1)));
});

test("every npm script that a page names exists", () => {
  const named = PAGES.flatMap((page) => Array.from(read(page).matchAll(/npm run ([\w:]+)/g), ([, name]) => name));
  const { scripts } = JSON.parse(read("package.json"));
  expect(named.filter((name) => !(name in scripts))).toEqual([]);
});

test("the page on the command line names every command", async () => {
  const { commands } = await createProgram(new AbortController().signal);
  const named = nodesOf("docs/reference/command-line.md", "inlineCode", "heading").flatMap((node) =>
    textOf(node).split(/,? /),
  );
  expect(commands.map((command) => command.name()).filter((name) => !named.includes(name))).toEqual([]);
});

test("the page on the schemes names every scheme, set and option", () => {
  const named = nodesOf("docs/schemes/README.md", "inlineCode").map(textOf);
  const parts = list().flatMap(({ target }) => target.split(/[/+]/));
  expect(parts.filter((part) => !named.includes(part))).toEqual([]);
});

test("the page of results has the reference run's tables. If not, run npm run bench:reference", async () => {
  expect(read(RESULTS_PAGE)).toContain("ecc-daa/bn-cps");
  expect(read(RESULTS_PAGE)).toBe(await currentResultsPage());
});
