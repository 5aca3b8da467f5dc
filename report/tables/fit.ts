// What `fit` prints.
import { unique } from "../../common/collections.js";
import { formatBytes, formatLoad, formatMs, formatPercentage, formatRate, plural } from "../../common/format.js";
import { heading, paragraph, table } from "../../common/sheet/blocks.js";
import type { Cell, Column, Sheet, Table } from "../../common/sheet/sheet.js";
import { describeTerms, formatTarget } from "../../schemes/catalog/describe.js";
import { describeDevice } from "../../sizing/devices/presets.js";
import type { FitReport, VehicleReport } from "../../sizing/fit/fit.js";
import { describeEnds, neverRuns, whyNoShare, type FitPart, type FitResult } from "../../sizing/fit/model.js";
import type { Load, VehicleResult } from "../../sizing/fit/vehicles.js";
import { describeLink, formatLineBytes } from "../../sizing/links/presets.js";
import { bytesCell, countCell, strengthCell, timeCell } from "./cells.js";

type Report = FitReport | VehicleReport;
type Result = FitResult | VehicleResult;

interface ResultColumn<Row> extends Column {
  cell: (result: Row) => Cell;
}

const UNKNOWN = "?";

const figure = <Row>(title: string, cell: (result: Row) => Cell): ResultColumn<Row> => ({ title, numeric: true, cell });

export function tableOf<Row>(columns: ResultColumn<Row>[], results: Row[]): Table {
  const rows = results.map((result) => columns.map(({ cell }) => cell(result)));
  return table(
    "",
    columns.map(({ title, numeric = false }) => ({ title, numeric })),
    rows,
  );
}

function verdictCell({ verdict }: Result): Cell {
  return { text: verdict, tone: verdict === "fits" ? "good" : verdict === "no figure" ? "warning" : "bad" };
}

const VERDICT_COLUMNS: ResultColumn<Result>[] = [
  { title: "Target", cell: formatTarget },
  { title: "Strength", cell: ({ strength }) => strengthCell({ strength }) },
  { title: "Verdict", cell: verdictCell },
];

/** The column is left out if nothing is known of the device's RAM. */
function ramColumns({ device, results }: Report): ResultColumn<Result>[] {
  if (device.ramBytes === null && results.every(({ ramBytes }) => ramBytes === null)) return [];
  const title = device.ramBytes === null ? "RAM" : `RAM, of ${formatBytes(device.ramBytes)}`;
  return [figure(title, ({ ramBytes }) => bytesCell(ramBytes) || UNKNOWN)];
}

export function describeQuestion(report: Report): string {
  const unlinkable = report.lacksBasename ? " Signatures have no basename." : "";
  if ("budgetMs" in report) {
    const { results, budgetMs, mostMissChance } = report;
    const phases = unique(results.flatMap((result) => result.phases)).join(", ");
    const misses = mostMissChance === null ? "" : `, missed by at most ${formatPercentage(mostMissChance)} of runs`;
    return `Budget: ${formatMs(budgetMs)} for ${phases}${misses}.${unlinkable}`;
  }
  const { senders, messagesPerSecond, certificateEveryMs, payloadBytes } = report;
  return (
    `Traffic: ${plural(senders, "sender")} at ${messagesPerSecond} messages a second with ` +
    `${formatBytes(payloadBytes)} of payload, and any certificate every ${formatMs(certificateEveryMs)}.${unlinkable}`
  );
}

export function tally({ results }: Report): string {
  const fitting = results.filter(({ verdict }) => verdict === "fits").length;
  return `${fitting} of ${plural(results.length, "target")} ${fitting === 1 || results.length === 1 ? "fits" : "fit"}`;
}

/** Puts the question and its set-up before the table, and the answer after it. */
function sheetOf(report: Report, answers: Table, notes: string[]): Sheet {
  const { link, device, machine, results, terms } = report;
  const advice = device.kind === "software" ? " The card or TPM was this machine: name one with --device." : "";
  const blocks = [
    heading(describeQuestion(report)),
    paragraph(`Link (modelled): ${describeLink(link)}. ${link.source}`),
    paragraph(`Device: ${describeDevice(device)}. ${device.source}`),
    { ...answers, notes: [...notes, `Measured on ${machine.processor}, ${machine.runtime}.`] },
    ...describeTerms(terms).map((note) => paragraph(note)),
    ...results.flatMap((result) => (result.reason ? paragraph(`${formatTarget(result)}: ${result.reason}.`) : [])),
    paragraph(`${tally(report)}.${advice}`),
  ];
  return { title: "attestlab fit", blocks };
}

/** A column says what kind of figure it holds, unless its rows differ. Then each cell does. */
function partColumn(name: string, results: FitResult[]): ResultColumn<FitResult> {
  const partOf = ({ parts }: FitResult): FitPart | undefined => parts.find((part) => part.name === name);
  const origins = unique(results.flatMap((result) => partOf(result)?.origin ?? []));
  return figure(origins.length === 1 ? `${name}, ${origins.join()}` : name, (result) => {
    const part = partOf(result);
    if (!part || part.ms === null) return part && !neverRuns(result) ? UNKNOWN : "";
    return origins.length === 1 ? timeCell(part.ms) : `${formatMs(part.ms)} ${part.origin}`;
  });
}

export const formatTotal = ({ totalMs, dominant }: FitResult): string =>
  `${dominant === null ? "≥ " : ""}${formatMs(totalMs)}`;

function missCell({ missChance, dominant }: FitResult): Cell {
  return missChance === null || (dominant === null && missChance < 1) ? UNKNOWN : formatPercentage(missChance);
}

export function budgetColumns(report: FitReport): ResultColumn<FitResult>[] {
  const { results } = report;
  const ifItRuns = (cell: (result: FitResult) => Cell) => (result: FitResult) =>
    neverRuns(result) ? "" : cell(result);
  const totalCell = (result: FitResult): Cell => (result.dominant ? timeCell(result.totalMs) : formatTotal(result));
  const names = unique(results.flatMap(({ parts }) => parts.map(({ name }) => name)));
  return [
    ...VERDICT_COLUMNS,
    figure("Mean total", ifItRuns(totalCell)),
    figure("Runs over budget", ifItRuns(missCell)),
    { title: "Most of it", cell: ifItRuns(({ dominant }) => dominant ?? UNKNOWN) },
    ...names.map((name) => partColumn(name, results)),
    ...ramColumns(report),
  ];
}

/** The column names the link's two ends, unless its rows differ. Then each cell does. */
function trafficColumn({ link, results }: FitReport): ResultColumn<FitResult> {
  const ends = unique(results.map(describeEnds));
  return figure(ends.length === 1 ? `Between ${ends.join()}` : "On the link", (result) => {
    const size = formatLineBytes(link, result.traffic.lineBytes);
    return ends.length === 1 ? size : `${size} between ${describeEnds(result)}`;
  });
}

export function budgetNotes({ device, results }: FitReport): string[] {
  const counts = results.flatMap((result) => {
    const { pointMultiplications: count } = result;
    return count === null ? [] : `${count} in ${formatTarget(result)}`;
  });
  const lacksSpread = results.some(({ missChance }) => missChance === null);
  return [
    ...(counts.length > 0 ? [`Point multiplications of the TPM, counted from the run: ${counts.join(", ")}.`] : []),
    ...(lacksSpread ? [`A share over budget is unknown: ${whyNoShare(device)}.`] : []),
  ];
}

export function fitSheet(report: FitReport): Sheet {
  const columns = [...budgetColumns(report), trafficColumn(report)];
  return sheetOf(report, tableOf(columns, report.results), budgetNotes(report));
}

export const LOAD_NOTE =
  "A load is the share of the time that the channel, one core of a receiver, or one sender is busy.";

function loadCell({ load }: Load, origin = ""): Cell {
  const share = load === null ? UNKNOWN : formatLoad(load);
  return { text: `${share} ${origin}`.trim(), tone: (load ?? 0) > 1 ? "bad" : undefined };
}

/** If the signer's load is unknown, the others give only an upper bound. */
function mostSendersCell({ mostSenders, signer }: VehicleResult): Cell {
  return signer.load === null && mostSenders > 0 ? `≤ ${mostSenders.toLocaleString("en")}` : countCell(mostSenders);
}

export function vehicleColumns(report: VehicleReport): ResultColumn<VehicleResult>[] {
  return [
    ...VERDICT_COLUMNS,
    figure("Most senders", mostSendersCell),
    { title: "Busiest", cell: ({ dominant, signer }) => (signer.load === null ? UNKNOWN : dominant) },
    figure("Channel load, modelled", ({ channel }) => loadCell(channel)),
    figure("Verifier load, measured", ({ verifier }) => loadCell(verifier)),
    figure("Signer load", ({ signer }) => loadCell(signer, signer.origin ?? "")),
    ...ramColumns(report),
    figure("Signature", ({ signatureBytes }) => bytesCell(signatureBytes)),
  ];
}

export function vehiclesSheet(report: VehicleReport): Sheet {
  const columns = [
    ...vehicleColumns(report),
    figure<VehicleResult>("Certificate", ({ certificateBytes }) =>
      certificateBytes > 0 ? bytesCell(certificateBytes) : "none",
    ),
    figure<VehicleResult>("Offered", ({ bitsPerSecond }) => formatRate(bitsPerSecond)),
  ];
  return sheetOf(report, tableOf(columns, report.results), [LOAD_NOTE]);
}
