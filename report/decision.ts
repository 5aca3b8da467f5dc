// The answer of `fit` on one page, for someone who must decide and sign.
import { groupBy, unique } from "../common/collections.js";
import { formatLoad, formatMs } from "../common/format.js";
import { paragraph, table, words } from "../common/sheet/blocks.js";
import { A4 } from "../common/sheet/one-page.js";
import type { Block, Cell, Column, Sheet, Table } from "../common/sheet/sheet.js";
import { describeTerms, formatTarget } from "../schemes/catalog/describe.js";
import { describeDevice } from "../sizing/devices/presets.js";
import type { FitReport, VehicleReport } from "../sizing/fit/fit.js";
import { describeEnds, neverRuns, type FitResult } from "../sizing/fit/model.js";
import { LOAD_NAMES, type VehicleResult } from "../sizing/fit/vehicles.js";
import { describeLink } from "../sizing/links/presets.js";
import { formatTimeTick } from "./plots/axes.js";
import { drawFigure } from "./plots/plots.js";
import { drawVerdicts, type VerdictRow, type VerdictScale } from "./plots/verdicts.js";
import {
  budgetColumns,
  budgetNotes,
  LOAD_NOTE,
  describeQuestion,
  formatTotal,
  tableOf,
  tally,
  vehicleColumns,
} from "./tables/fit.js";

type Report = FitReport | VehicleReport;

function budgetRow(result: FitResult): VerdictRow {
  const { verdict, totalMs, dominant, parts } = result;
  return {
    name: formatTarget(result),
    remark: neverRuns(result) ? verdict : `${verdict}, ${formatTotal(result)}`,
    value: neverRuns(result) ? null : totalMs,
    isLowerBound: dominant === null,
    fits: verdict === "fits",
    parts: parts.map(({ name, ms }) => ({ name, value: ms ?? 0 })),
  };
}

function vehicleRow(result: VehicleResult): VerdictRow {
  const { verdict, signer } = result;
  const parts = LOAD_NAMES.map((name) => ({ name, value: result[name].load ?? 0 }));
  const highest = Math.max(...parts.map(({ value }) => value));
  const isLowerBound = signer.load === null;
  return {
    name: formatTarget(result),
    remark: neverRuns(result) ? verdict : `${verdict}, ${isLowerBound ? "≥ " : ""}${formatLoad(highest)}`,
    value: neverRuns(result) ? null : highest,
    isLowerBound,
    fits: verdict === "fits",
    parts,
  };
}

function chartOf(report: Report): [VerdictRow[], VerdictScale] {
  if ("budgetMs" in report) {
    const title = `The mean time of one use, against the budget of ${formatMs(report.budgetMs)}`;
    const label =
      "A bar is the total, or a lower bound if it is hollow. Its marks are the parts. The scale is logarithmic.";
    return [report.results.map(budgetRow), { title, label, limit: report.budgetMs, formatTick: formatTimeTick }];
  }
  const label = "A bar is the highest load, or a lower bound if it is hollow. The scale is logarithmic.";
  const scale = { title: "The share of the time spent busy, against 100%", label, limit: 1, formatTick: formatLoad };
  return [report.results.map(vehicleRow), scale];
}

function titleOf(report: Report): string {
  const { device, link } = report;
  const limit = "budgetMs" in report ? formatMs(report.budgetMs) : `${report.senders.toLocaleString("en")} senders`;
  return `What fits ${limit}, on ${device.name} and ${link.name}?`;
}

/** The answer names what fits with its strength, since a broken set is often the fastest. */
function answerOf(report: Report): Block {
  const fitting = report.results.filter(({ verdict }) => verdict === "fits");
  const unsafe = fitting.filter(({ strength }) => strength && ["broken", "weak"].includes(strength.level));
  const names = (some: typeof fitting): string => some.map(formatTarget).join(", ");
  const which = fitting.length > 0 && fitting.length < report.results.length ? `: ${names(fitting)}` : "";
  const whose = unsafe.length === fitting.length ? "whatever fits here" : names(unsafe);
  const caution = unsafe.length > 0 ? ` Mind the strength of ${whose}, which is rated weak or broken.` : "";
  return { kind: "heading", text: `${tally(report)}${which}.${caution}` };
}

/** Targets that have the same reason share a line. */
function reasonsOf({ results, terms }: Report): Block[] {
  const byReason = groupBy<FitResult | VehicleResult, string | null>(results, ({ reason }) => reason);
  const lines = [...byReason].flatMap(([reason, own]) =>
    reason ? `${own.map(formatTarget).join(", ")}: ${reason}.` : [],
  );
  return [...lines, describeTerms(terms).join(" ")].filter(Boolean).map((line) => paragraph(line));
}

function describeRam({ device, results }: Report): string {
  if (results.every(({ ramBytes }) => ramBytes === null)) return "What these targets need on this device is not known.";
  return device.kind === "emulated"
    ? "Static data and the peaks of heap and stack, over every phase on the emulated chip."
    : "The profile's own figure for a time that it quotes. For counted operations, the peak on the emulated Cortex-M0+.";
}

function sourcesOf(report: Report, date: Date): Table {
  const { device, link, machine } = report;
  const isBudget = "budgetMs" in report;
  const origins = unique(
    isBudget
      ? report.results.flatMap(({ parts }) =>
          parts.filter(({ name }) => ["card", "tpm"].includes(name)).flatMap(({ origin }) => origin ?? []),
        )
      : report.results.flatMap(({ signer }) => signer.origin ?? []),
  );
  const ends = isBudget ? `It joins ${unique(report.results.map(describeEnds)).join(", or ")}. ` : "";
  const rows: Cell[][] = [
    ["Card or TPM", origins.join(", ") || "no figure", `${describeDevice(device)}. ${device.source}`],
    [isBudget ? "Link" : "Channel", "modelled", `${describeLink(link)}. ${ends}${link.source}`],
    [
      "Other roles",
      "measured",
      `Means of real runs in WebAssembly on ${machine.processor}, ${machine.runtime}, on ${date.toISOString().slice(0, 10)}. ` +
        "The sizes of messages come from the same runs.",
    ],
    ["RAM", "", describeRam(report)],
    [
      "Strength",
      "estimated",
      'Each figure is for the cheapest attack known. "attestlab params TARGET" gives its method and its warnings.',
    ],
  ];
  const columns: Column[] = [...words("Figure", "Origin"), { title: "Source", wraps: true }];
  return table("Where each figure comes from", columns, rows);
}

export async function decisionSheet(report: Report, date = new Date()): Promise<Sheet> {
  const [rows, scale] = chartOf(report);
  const figure = await drawFigure(scale.title, (document) => drawVerdicts(rows, scale, A4.width, document));
  const details =
    "budgetMs" in report
      ? tableOf(budgetColumns(report), report.results)
      : tableOf(vehicleColumns(report), report.results);
  const columns = details.columns.map((column) => ({ ...column, wraps: column.title === "Strength" }));
  const blocks = [
    paragraph(describeQuestion(report)),
    answerOf(report),
    figure,
    {
      ...details,
      title: "What dominates, and what it needs",
      columns,
      notes: "budgetMs" in report ? budgetNotes(report) : [LOAD_NOTE],
    },
    ...reasonsOf(report),
    sourcesOf(report, date),
  ];
  return { title: titleOf(report), blocks, isOnePage: true };
}
