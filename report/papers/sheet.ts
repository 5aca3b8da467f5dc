// The comparison as a sheet, which the terminal, the exports and the page all render.
import {
  heading,
  paragraph,
  withoutEmptyColumns,
  type Block,
  type Cell,
  type Column,
  type RowGroup,
  type Sheet,
  type Table,
} from "../../common/sheet/sheet.js";
import { withStrength } from "../../schemes/catalog/describe.js";
import { resolveTarget } from "../../schemes/catalog/targets.js";
import { figureCell, publishedCell, ratioCell, spreadCell } from "./cells.js";
import type { ComparedPaper, ComparedRow, PapersComparison } from "./types.js";

const COLUMNS: Column[] = [
  { title: "Work" },
  { title: "Role" },
  { title: "Quoted", numeric: true },
  { title: "On" },
  { title: "Here", numeric: true },
  { title: "95%", numeric: true },
  { title: "Origin" },
  { title: "Quoted/here", numeric: true },
  { title: "Notes" },
];

/** Numbers things in the order of their first use. */
class Footnotes {
  readonly #texts: string[] = [];
  readonly #markOf: (index: number) => string;

  constructor(markOf: (index: number) => string) {
    this.#markOf = markOf;
  }

  mark(text: string | null | undefined): string {
    if (!text) return "";
    if (!this.#texts.includes(text)) this.#texts.push(text);
    return this.#markOf(this.#texts.indexOf(text));
  }

  lines(): string[] {
    return this.#texts.map((text) => `${this.mark(text)}: ${text}`);
  }
}

function describeCounterpart(name: string): string {
  const { scheme, choice } = resolveTarget(name);
  return withStrength(name, scheme.strength(choice));
}

function groupTitle(rows: ComparedRow[]): string {
  const targets = [...new Set(rows.flatMap(({ ours }) => ours?.target ?? []))].map(describeCounterpart);
  const { scheme, parameterSet } = rows[0]?.published ?? {};
  return `${scheme}, ${parameterSet}${targets.length > 0 ? ` · here ${targets.join(", ")}` : ""}`;
}

function tableOf(paper: ComparedPaper, { name, title, rows }: ComparedPaper["tables"][number]): Table {
  const platforms = new Footnotes((index) => String.fromCharCode("A".charCodeAt(0) + index));
  const notes = new Footnotes((index) => String(index + 1));
  function cellsOf(row: ComparedRow): Cell[] {
    const { published, ours, remark } = row;
    const marks = [notes.mark(published.note && `On the quoted figure: ${published.note}`), notes.mark(remark)];
    return [
      published.operation,
      published.role ?? "",
      publishedCell(published),
      platforms.mark(published.platform && `${published.platform}.`),
      ...(ours ? [figureCell(ours), spreadCell(ours), ours.origin] : ["", "", ""]),
      ratioCell(row),
      {
        text: marks
          .filter(Boolean)
          .sort((a, b) => Number(a) - Number(b))
          .join(", "),
        tone: "quiet",
      },
    ];
  }

  const keyOf = ({ published }: ComparedRow): string => `${published.scheme} ${published.parameterSet}`;
  const groups = [...new Set(rows.map(keyOf))].map((key): RowGroup => {
    const members = rows.filter((row) => keyOf(row) === key);
    return { title: groupTitle(members), rows: members.map(cellsOf) };
  });
  return withoutEmptyColumns({
    kind: "table",
    title: `${paper.citation}${name.startsWith("Table") ? `, ${name}` : ""}: ${title}`,
    columns: COLUMNS,
    groups,
    notes: [...platforms.lines(), ...notes.lines()],
  });
}

function conclusionsOf({ citation, conclusions }: ComparedPaper): Block[] {
  if (conclusions.length === 0) return [];
  const sentences = conclusions.map(({ claim, verdict, evidence }) => {
    const opening = verdict === "cannot tell" ? "Cannot tell" : `It ${verdict}`;
    return paragraph(`${opening}: ${claim} ${evidence}`);
  });
  return [heading(`What ${citation} conclude, tested here`), ...sentences];
}

function methodOf({ environment, warnings }: PapersComparison): Block[] {
  if (!environment) return [paragraph("Every figure is quoted from its paper. Nothing has been measured.")];
  const { runtime, system, processor, build } = environment;
  const method =
    `Measured figures are means in WebAssembly (${build}) under ${runtime}, ${system}, ${processor}. They are this ` +
    "machine's, not a TPM's or a card's. Emulated ones are an ATmega1284P's cycles, scaled to 32 MHz, and modelled ones " +
    "come from a model of the link. A ratio holds both the hardware and the code, and says nothing of either alone. " +
    "A verdict says whether a conclusion carries over to this code, from targets that were timed side by side. " +
    "It does not question what the authors measured on theirs.";
  const messages = [...new Set(warnings.map(({ message }) => message))];
  return [heading("Method"), paragraph(method), ...messages.map((message) => paragraph(`Warning: ${message}`))];
}

/** The conclusions come last, where a terminal leaves them in view. */
export async function papersSheet(comparison: PapersComparison): Promise<Sheet> {
  const blocks: Block[] = [];
  for (const paper of comparison.papers) {
    blocks.push(heading(`${paper.citation}: ${paper.title}`), paragraph(paper.preface));
    blocks.push(...paper.tables.map((table) => tableOf(paper, table)));
    if (paper.id === "lattice") blocks.push(...(await (await import("./lattice-figure.js")).figureOne(paper)));
  }
  blocks.push(...methodOf(comparison), ...comparison.papers.flatMap(conclusionsOf));
  return { title: "The papers' tables, beside this machine's figures", blocks };
}
