// The comparison as a sheet, which the terminal, the exports and the page all render.
import { groupBy, unique } from "../../common/collections.js";
import { figures, heading, paragraph, words } from "../../common/sheet/blocks.js";
import type { Block, Cell, Column, Sheet, Table } from "../../common/sheet/sheet.js";
import { withStrength } from "../../schemes/catalog/describe.js";
import { resolveTarget } from "../../schemes/catalog/targets.js";
import { quiet } from "../tables/cells.js";
import { compactTable } from "../tables/layout.js";
import { figureCell, publishedCell, ratioCell, spreadCell } from "./cells.js";
import type { ComparedPaper, ComparedRow, PapersComparison } from "./comparison.js";

const COLUMNS: Column[] = [
  ...[...words("Work", "Role"), ...figures("Quoted"), ...words("On")],
  ...[...figures("Here", "95%"), ...words("Origin"), ...figures("Quoted/here"), ...words("Notes")],
];

/** Gives a note its number, counted from 1 in the order of first use. A note that is new joins `notes`. */
function numberOf(note: string, notes: string[]): number {
  if (!notes.includes(note)) notes.push(note);
  return notes.indexOf(note) + 1;
}

const letterOf = (number: number): string => String.fromCharCode("A".charCodeAt(0) + number - 1);

function describeCounterpart(name: string): string {
  const { scheme, choice } = resolveTarget(name);
  return withStrength(name, scheme.strength(choice));
}

function groupTitle(rows: ComparedRow[]): string {
  const targets = unique(rows.flatMap(({ ours }) => ours?.target ?? [])).map(describeCounterpart);
  const { scheme, parameterSet } = rows[0]?.published ?? {};
  return `${scheme}, ${parameterSet}${targets.length > 0 ? ` · here ${targets.join(", ")}` : ""}`;
}

function tableOf(paper: ComparedPaper, { name, title, rows }: ComparedPaper["tables"][number]): Table {
  const platforms: string[] = [];
  const remarks: string[] = [];
  function cellsOf(row: ComparedRow): Cell[] {
    const { published, ours, remark } = row;
    const own = [published.note && `On the quoted figure: ${published.note}`, remark];
    const numbers = own.flatMap((note) => (note ? numberOf(note, remarks) : []));
    return [
      published.operation,
      published.role ?? "",
      publishedCell(published),
      published.platform ? letterOf(numberOf(published.platform, platforms)) : "",
      ...(ours ? [figureCell(ours), spreadCell(ours), ours.origin] : ["", "", ""]),
      ratioCell(row),
      quiet(numbers.sort((a, b) => a - b).join(", ")),
    ];
  }

  const sets = groupBy(rows, ({ published }) => `${published.scheme} ${published.parameterSet}`);
  const groups = [...sets.values()].map((members) => ({ title: groupTitle(members), rows: members.map(cellsOf) }));
  return compactTable(`${paper.citation}${name.startsWith("Table") ? `, ${name}` : ""}: ${title}`, COLUMNS, groups, [
    ...platforms.map((platform, at) => `${letterOf(at + 1)}: ${platform}.`),
    ...remarks.map((remark, at) => `${at + 1}: ${remark}`),
  ]);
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
    "machine's, not a TPM's or a card's. Emulated ones are the cycles of an ATmega1284P or a Cortex-M0+, at the " +
    "clock of the paper's chip, and modelled ones come from a model of the link. " +
    "A ratio holds both the hardware and the code, and says nothing of either alone. " +
    "A verdict says whether a conclusion carries over to this code, from targets that were timed side by side. " +
    "It does not question what the authors measured on theirs.";
  const messages = unique(warnings.map(({ message }) => message));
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
