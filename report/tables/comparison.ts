import { compareTargets, type Ratio } from "../../bench/results/compare.js";
import { ALL_ROLES } from "../../bench/results/results.js";
import { AttestlabError } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { figures, paragraph, table, words } from "../../common/sheet/blocks.js";
import type { Block, Cell, Column, Sheet, Tone } from "../../common/sheet/sheet.js";
import { didYouMean } from "../../common/spelling.js";
import { resolveTarget } from "../../schemes/catalog/targets.js";
import { isWholeUse, type ComparedRuns, type FilesComparison, type RunsComparison } from "../comparison.js";
import type { Gate } from "../gate.js";
import type { Entry, Run } from "../runs.js";
import { strengthCell, strengthText, timeCell } from "./cells.js";
import { changeBlocks } from "./count-changes.js";
import { compactTable, type Note } from "./layout.js";
import { methodOf, methodParagraphs } from "./results.js";
import { oddsDiffer } from "./uses.js";

const TITLE = "attestlab comparison";
const TONES: Record<Ratio["verdict"], Tone> = { faster: "good", slower: "bad", "cannot tell": "quiet" };

const HOW_TO_READ =
  "A ratio is the time of B over that of A, so one below 1 means that B is faster. " +
  'The verdict is "cannot tell" while its 95% interval holds 1. Up to one row in twenty can differ by chance.';

const RATIO_COLUMNS: Column[] = [...figures("A", "B", "B / A", "95% from", "to"), ...words("B is")];

function factorCell(value: number | undefined): Cell {
  if (value === undefined) return "";
  return { text: value < 0.1 ? value.toPrecision(3) : value.toFixed(value < 10 ? 3 : 1), value };
}

function ratioCells({ beforeMs, afterMs, ratio, interval, verdict, reason }: Ratio): Cell[] {
  return [
    ...[beforeMs, afterMs].map(timeCell),
    ...[interval ? ratio : undefined, interval?.low, interval?.high].map(factorCell),
    { text: reason ? `${verdict}: ${reason}` : verdict, tone: TONES[verdict] },
  ];
}

function pairBlocks({ before, after, comparison }: ComparedRuns, inDetail: boolean): Block[] {
  const targets = new Map(after.results.targets.map((target) => [target.id, target]));
  const shown = comparison.rows.filter((row) => inDetail || isWholeUse(row));
  const rows = shown.map((row) => {
    const target = isWholeUse(row) ? targets.get(row.afterId) : undefined;
    const part = inDetail ? [row.phase, row.role] : ["", ""];
    return [row.id, target ? strengthCell(target) : "", ...part, ...ratioCells(row), target?.implementation ?? ""];
  });
  const onlyIn = (side: string, ids: string[]): Note => ids.length > 0 && `Only in ${side}: ${ids.join(", ")}.`;
  // The methods end with the runs' own warnings.
  const remarks = comparison.notes.filter((note) => !/^(Before|After): /.test(note));
  const notes = [...remarks, onlyIn("A", comparison.onlyBefore), onlyIn("B", comparison.onlyAfter)];
  const title = `Measured time${inDetail ? "" : " of one use"}. A is ${before.name}, and B is ${after.name}`;
  const columns = [...words("Target", "Strength", "Phase", "Role"), ...RATIO_COLUMNS, ...words("Implementation")];
  const [a, b] = [methodOf(before), methodOf(after)];
  return [
    compactTable(title, columns, [{ rows }], notes),
    ...(a === b ? [`Method. ${a}`] : [`Method of A. ${a}`, `Method of B. ${b}`]).map((text) => paragraph(text)),
  ];
}

function timeBlocks({ pairs, unpaired }: RunsComparison, inDetail: boolean): Block[] {
  const leftOut =
    unpaired.length > 0 ? [`Not compared, having no partner: ${unpaired.map(({ name }) => name).join(", ")}.`] : [];
  return [
    ...pairs.flatMap((pair) => pairBlocks(pair, inDetail)),
    ...[...leftOut, HOW_TO_READ].map((text) => paragraph(text)),
  ];
}

/** The verdict comes first, since a pull request's summary may be all that its reader sees. */
function verdictOf({ regressions, refusals }: Gate): Block {
  if (regressions.length > 0)
    return paragraph(`B fails the gate, with ${plural(regressions.length, "regression")}.`, "bad");
  return refusals.length > 0
    ? paragraph("The gate cannot judge B.", "warning")
    : paragraph("B passes the gate.", "good");
}

export function comparisonSheet({ timed, exact }: FilesComparison, inDetail = false, gate?: Gate): Sheet {
  const blocks = [
    ...(gate ? [verdictOf(gate)] : []),
    ...exact.flatMap((compared) => changeBlocks(compared, { hasTimes: timed !== undefined, gate })),
    ...(timed ? timeBlocks(timed, inDetail) : []),
  ];
  return { title: TITLE, blocks };
}

function fullName(text: string): string | undefined {
  try {
    return resolveTarget(text).name;
  } catch {
    return undefined; // as for a plug-in's scheme, which only the file knows
  }
}

/** Finds an entry by its id, or by any shorter name that fits only one. */
function findEntry({ entries }: Run, text: string): Entry {
  const [name, full] = [text.trim().toLowerCase(), fullName(text)];
  const fits = (["id", "target", "scheme"] as const).map((key) =>
    entries.filter(({ target }) => target[key].toLowerCase() === name || target[key] === full),
  );
  const [found, ...others] = fits.find(({ length }) => length > 0) ?? [];
  if (found && others.length === 0) return found;
  const idsOf = (some: Entry[]): string[] => some.map(({ target }) => target.id);
  const reason = found
    ? `"${text}" could be any of: ${idsOf([found, ...others]).join(", ")}.`
    : `The results have no target "${text}". ${didYouMean(name, idsOf(entries))}`;
  throw new AttestlabError("UNKNOWN_TARGET", reason);
}

export interface RankedTargets {
  run: Run;
  a: Entry;
  b: Entry;
  rows: (Ratio & { role: string })[];
}

/** Compares one use of two targets, in all and for each role that both have. */
export function rankTargets(run: Run, first: string, second: string): RankedTargets {
  const [a, b] = [findEntry(run, first), findEntry(run, second)];
  const roles = [ALL_ROLES, ...a.target.roles.filter((role) => a.use.has(role) && b.use.has(role))];
  const rows = roles.map((role) => ({ role, ...compareTargets(run.results, a.target.id, b.target.id, { role }) }));
  return { run, a, b, rows };
}

function describeSide(side: string, { target, usePhases }: Entry): string {
  const facts = [usePhases.join(" + "), strengthText(target), target.implementation];
  return `${side} is ${target.id}: ${facts.filter(Boolean).join("; ")}.`;
}

export function rankingSheet(rankings: RankedTargets[]): Sheet {
  const tables = rankings.map(({ run, a, b, rows }) => {
    const cells = rows.map((row) => [row.role, ...ratioCells(row)]);
    const notes = [describeSide("A", a), describeSide("B", b)];
    if (oddsDiffer([a, b])) notes.push("The two leave a cheat different odds.");
    return table(`Measured time of one use in ${run.name}`, [...words("Role"), ...RATIO_COLUMNS], cells, notes);
  });
  const methods = methodParagraphs(rankings.map(({ run }) => run));
  return { title: TITLE, blocks: [...tables, ...[...methods, HOW_TO_READ].map((text) => paragraph(text))] };
}
