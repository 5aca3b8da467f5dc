// The manual's pages, as Markdown trees.
import { readFileSync } from "node:fs";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { filesBelow, fromRoot } from "../../scripts/lib/paths.mjs";

export const PAGES = ["README.md", ...filesBelow("docs").filter((path) => path.endsWith(".md"))];

const parser = unified().use(remarkParse).use(remarkGfm);
const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];
const nodes = new Map(PAGES.map((page) => [page, descendants(parser.parse(readFileSync(fromRoot(page), "utf8")))]));

export const nodesOf = (page, ...types) => nodes.get(page).filter(({ type }) => types.includes(type));
export const textOf = (node) => node.value ?? (node.children ?? []).map(textOf).join("");

/** The lines of its `sh` blocks. */
export const commandsOf = (page) =>
  nodesOf(page, "code")
    .filter(({ lang }) => lang === "sh")
    .flatMap(({ value }) => value.split(/\r?\n/).filter(Boolean));

export const wordsOf = (command) => command.match(/"[^"]*"|\S+/g).map((word) => word.replace(/^"(.*)"$/, "$1"));
