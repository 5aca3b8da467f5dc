// What `fit` prints.
import { unique } from "../../common/collections.js";
import { formatBytes, formatLoad, formatMs, formatPercentage, formatRate, plural } from "../../common/format.js";
import { figures, heading, paragraph, table, words } from "../../common/sheet/blocks.js";
import type { Cell, Column, Sheet, Table } from "../../common/sheet/sheet.js";
import { describeTerms, formatTarget } from "../../schemes/catalog/describe.js";
import { describeDevice } from "../../sizing/devices/presets.js";
import type { FitReport, VehicleReport } from "../../sizing/fit/fit.js";
import { LINK_PART, type FitPart, type FitResult } from "../../sizing/fit/model.js";
import type { Load, VehicleResult } from "../../sizing/fit/vehicles.js";
import { describeLink, formatLineBytes } from "../../sizing/links/presets.js";
import { bytesCell, countCell, strengthCell, timeCell } from "./cells.js";

const UNKNOWN = "?";

const VERDICT_COLUMNS = words("Target", "Strength", "Verdict");

function verdictCells(result: FitResult | VehicleResult): Cell[] {
  const { strength, verdict } = result;
  const tone = verdict === "fits" ? "good" : verdict === "no figure" ? "warning" : "bad";
  return [formatTarget(result), strengthCell({ strength }), { text: verdict, tone }];
}

/** Puts the question and its set-up before the table, and the answer after it. */
function sheetOf(
  question: string,
  answers: Table,
  { link, device, machine, results, terms }: FitReport | VehicleReport,
): Sheet {
  const fitting = results.filter(({ verdict }) => verdict === "fits").length;
  const advice = device.kind === "software" ? " The card or TPM was this machine: name one with --device." : "";
  const verb = fitting === 1 || results.length === 1 ? "fits" : "fit";
  const blocks = [
    heading(question),
    paragraph(`Link (modelled): ${describeLink(link)}. ${link.source}`),
    paragraph(`Device: ${describeDevice(device)}. ${device.source}`),
    { ...answers, notes: [...(answers.notes ?? []), `Measured on ${machine.processor}, ${machine.runtime}.`] },
    ...describeTerms(terms).map((note) => paragraph(note)),
    ...results.flatMap((result) => (result.reason ? paragraph(`${formatTarget(result)}: ${result.reason}.`) : [])),
    paragraph(`${fitting} of ${plural(results.length, "target")} ${verb}.${advice}`),
  ];
  return { title: "attestlab fit", blocks };
}

/** A column says what kind of figure it holds, unless its rows differ. Then each cell does. */
function partColumn(name: string, results: FitResult[]): Column & { cell(result: FitResult): Cell } {
  const partOf = ({ parts }: FitResult): FitPart | undefined => parts.find((part) => part.name === name);
  const origins = unique(results.flatMap((result) => partOf(result)?.origin ?? []));
  return {
    title: origins.length === 1 ? `${name}, ${origins.join()}` : name,
    numeric: true,
    cell(result) {
      const part = partOf(result);
      if (!part || part.ms === null) return part ? UNKNOWN : "";
      return origins.length === 1 ? timeCell(part.ms) : `${formatMs(part.ms)} ${part.origin}`;
    },
  };
}

export function fitSheet(report: FitReport): Sheet {
  const { results, budgetMs, mostMissChance } = report;
  const parts = unique(results.flatMap((result) => result.parts.map(({ name }) => name))).map((name) =>
    partColumn(name, results),
  );
  const rows = results.map((result) => [
    ...verdictCells(result),
    result.reason === null ? timeCell(result.totalMs) : `≥ ${formatMs(result.totalMs)}`,
    result.reason !== null && result.missChance < 1 ? UNKNOWN : formatPercentage(result.missChance),
    result.dominant ?? UNKNOWN,
    ...parts.map((part) => part.cell(result)),
    formatLineBytes(report.link, result.traffic.lineBytes),
  ]);
  const columns = [
    ...[...VERDICT_COLUMNS, ...figures("Mean total", "Runs over budget")],
    ...[...words("Most of it"), ...parts, ...figures(`On the ${LINK_PART}`)],
  ];
  const phases = unique(results.flatMap((result) => result.phases)).join(", ");
  const misses = mostMissChance === null ? "" : `, missed by at most ${formatPercentage(mostMissChance)} of runs`;
  return sheetOf(`Budget: ${formatMs(budgetMs)} for ${phases}${misses}.`, table("", columns, rows), report);
}

function loadCell({ load }: Load, origin = ""): Cell {
  const share = load === null ? UNKNOWN : formatLoad(load);
  return { text: `${share} ${origin}`.trim(), tone: (load ?? 0) > 1 ? "bad" : undefined };
}

export function vehiclesSheet(report: VehicleReport): Sheet {
  const { senders, messagesPerSecond, certificateEveryMs, payloadBytes, results } = report;
  const columns = [
    ...VERDICT_COLUMNS,
    ...figures("Most senders", "Channel load, modelled", "Verifier load, measured", "Signer load"),
    ...figures("Signature", "Certificate", "Offered"),
  ];
  const rows = results.map((result) => [
    ...verdictCells(result),
    countCell(result.mostSenders),
    loadCell(result.channel),
    loadCell(result.verifier),
    loadCell(result.signer, result.signer.origin ?? ""),
    bytesCell(result.signatureBytes),
    result.certificateBytes > 0 ? bytesCell(result.certificateBytes) : "none",
    formatRate(result.bitsPerSecond),
  ]);
  const question =
    `Traffic: ${plural(senders, "sender")} at ${messagesPerSecond} messages a second with ` +
    `${formatBytes(payloadBytes)} of payload, and any certificate every ${formatMs(certificateEveryMs)}.`;
  const note = "A load is the share of the time that the channel, one core of a receiver, or one sender is busy.";
  return sheetOf(question, table("", columns, rows, [note]), report);
}
