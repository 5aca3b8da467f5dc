// What `bench` prints: the details of each target, and then one row for each.
import { compareTargets } from "../../bench/results/compare.js";
import { describeMethod } from "../../bench/results/method.js";
import { ALL_ROLES, TRAFFIC } from "../../bench/results/results.js";
import type { BenchResults, MeasuredTarget, ResultRow } from "../../bench/results/schema.js";
import { unique } from "../../common/collections.js";
import { formatMs } from "../../common/format.js";
import { figures, keys, paragraph, words } from "../../common/sheet/blocks.js";
import type { Cell, Sheet, Table } from "../../common/sheet/sheet.js";
import { describeTerms, formatFacts, withStrength } from "../../schemes/catalog/describe.js";
import { areAlike, groupAlike } from "../alike.js";
import { toRuns, trafficOfUse, type Entry } from "../runs.js";
import { bytesCell, constantTimeCell, countCell, meanCell, oddsCell, postQuantumCell, strengthCell } from "./cells.js";
import { OPERATIONS, PHASES, RESOURCES, STEPS } from "./details.js";
import { compactTable, quantitiesIn, type Layout } from "./layout.js";
import { loopbackTable, type LoopbackCost } from "./loopback.js";
import { labelOf, STAND_IN_MARK, standInNotes, warningNotes } from "./notes.js";

export type Detail = "overview" | "phases" | "steps";

const BATCH_MARK = "*";
const ZERO_KNOWLEDGE = { yes: "yes", "honest-verifier": "HV", no: "no" };

const LEGEND =
  "One use is the phases that recur, such as sign and verify, by all roles. Passes are those on the network. Odds are an impersonator's, by luck, " +
  "in one attempt; beyond luck, the strength counts. PQ: post-quantum. ZK: zero knowledge; HV means for an honest verifier. " +
  "CT: tested to be constant time, which costs speed.";

const TRAFFIC_SHOWN = quantitiesIn("bench", TRAFFIC);

function phaseRow(row: ResultRow): Cell[] {
  const mark = row.sampleKind === "batches" ? BATCH_MARK : "";
  const isWhole = row.role === ALL_ROLES;
  return [
    { text: row.phase, bold: isWhole },
    { text: row.playedBy === undefined ? row.role : `${row.role} ${STAND_IN_MARK}`, bold: isWhole },
    meanCell(row),
    ...[row.medianMs, row.minMs].map((value): Cell =>
      row.belowResolution ? "" : { text: formatMs(value) + mark, value, unit: "ms" },
    ),
    ...TRAFFIC_SHOWN.cells((key) => row[key] || null),
    isWhole ? countCell(row.runs) : "",
  ];
}

function describeRetries({ phase, attempts, p95Ms, p99Ms }: ResultRow): string[] {
  if (!attempts) return [];
  const tail =
    p95Ms !== null && p99Ms !== null ? `; 95% of runs within ${formatMs(p95Ms)}, 99% within ${formatMs(p99Ms)}` : "";
  return [`${phase} takes ${attempts.mean.toFixed(2)} attempts on average and took ${attempts.max} at most${tail}`];
}

function phaseLayout(entries: Entry[]): Layout {
  const hasBatches = entries.some(({ rows }) =>
    rows.some((row) => row.sampleKind === "batches" && !row.belowResolution),
  );
  const facts = entries.flatMap(({ target, rows }) => {
    const phrases = [...formatFacts(target.facts), ...rows.flatMap(describeRetries)];
    return phrases.length > 0 ? `${target.id}: ${phrases.join(", ")}.` : [];
  });
  return {
    title: PHASES.title,
    columns: [
      ...keys("Phase", "Role"),
      ...figures("Mean", "Median", "Min"),
      ...TRAFFIC_SHOWN.columns,
      ...figures("Runs"),
    ],
    rowsOf: ({ rows }) => rows.map(phaseRow),
    notes: [hasBatches && `${BATCH_MARK} This figure is of batches of runs, not of single runs.`, ...facts],
  };
}

/** A scheme without rounds has one challenge, which is too large to guess. A plug-in may simply not say. */
function describeOdds({ facts, strength, plugin }: MeasuredTarget): Cell {
  if (facts.soundnessBits !== undefined || !strength) return oddsCell(facts);
  if (facts.forgeable) return "forgeable";
  return plugin === undefined ? "negligible" : "not stated";
}

function againstFirst({ run: { results }, target }: Entry): string {
  const [first = target] = results.targets;
  if (target.id === first.id) return "";
  const { ratio, interval, verdict } = compareTargets(results, first.id, target.id);
  const [times, low, high] = [ratio, interval?.low, interval?.high].map((value) => Number(value?.toPrecision(3)));
  const finding = interval ? `${verdict}: ×${times} (${low} to ${high})` : verdict;
  return areAlike([first, target]) ? finding : `${finding}, on other terms`;
}

function overviewTable(entries: Entry[], withRatios: boolean): Table {
  const implementations = unique(entries.map(({ target }) => target.implementation));
  const isMixed = implementations.length > 1;
  const rowOf = (entry: Entry): Cell[] => {
    const { strength, traits, implementation } = entry.target;
    const { bytes, tpmBytes, passes } = trafficOfUse(entry);
    return [
      labelOf(entry),
      strengthCell({ strength }),
      meanCell(entry.use.get(ALL_ROLES)),
      bytesCell(bytes || null),
      bytesCell(tpmBytes || null),
      withRatios ? againstFirst(entry) : "",
      countCell(Math.round(passes) || null),
      describeOdds(entry.target),
      postQuantumCell(entry.target),
      traits?.zeroKnowledge ? ZERO_KNOWLEDGE[traits.zeroKnowledge] : "",
      constantTimeCell(entry.target),
      isMixed ? implementation : "",
      traits?.assumption ?? "",
    ];
  };
  const columns = [
    ...[...words("Target", "Strength"), ...figures("One use", "Network", "TPM–host"), ...words("Against the first")],
    ...[...figures("Passes"), ...words("Odds", "PQ", "ZK", "CT", "Implementation", "Assumption")],
  ];
  const groups = groupAlike(entries).map(([title, alike]) => ({ title, rows: alike.map(rowOf) }));
  const notes = [
    entries.some(({ target }) => target.traits) && LEGEND,
    !isMixed && `Every row is ${implementations.join()}.`,
    ...standInNotes(entries),
  ];
  return compactTable("Measured cost of one use, mean ± 95% interval", columns, groups, notes);
}

/** Each target heads a group of rows, which suits a terminal better than a column of targets does. */
function groupedTable(entries: Entry[], { title, columns, rowsOf, notes }: Layout): Table {
  const groups = entries
    .map((entry) => ({ title: withStrength(labelOf(entry), entry.target.strength), rows: rowsOf(entry) }))
    .filter(({ rows }) => rows.length > 0);
  return compactTable(title, columns, groups, notes);
}

export function benchSheet(results: BenchResults, detail: Detail): Sheet {
  const entries = toRuns([results]).flatMap((run) => run.entries);
  const layouts =
    detail === "overview" ? [] : [phaseLayout(entries), ...(detail === "steps" ? [STEPS, OPERATIONS] : []), RESOURCES];
  const tables = [
    ...layouts.map((layout) => groupedTable(entries, layout)),
    overviewTable(entries, detail !== "overview"),
  ];
  const blocks = [
    ...tables.filter(({ columns }) => columns.length > 0),
    ...describeTerms(results.terms).map((note) => paragraph(note)),
    ...warningNotes(results.targets).map((note) => paragraph(note)),
    ...results.warnings.map(({ message }) => paragraph(`Warning: ${message}`, "warning")),
    paragraph(describeMethod(results), "quiet"),
    ...(results.loopback ? [loopbackTable(results.loopback as LoopbackCost[])] : []),
  ];
  return { title: "attestlab benchmark", blocks };
}
