import { describeDevice } from "../../bench/devices/presets.js";
import type { FitReport, VehicleReport } from "../../bench/fit/fit.js";
import type { FitProgress } from "../../bench/fit/measure.js";
import { LINK_PART, type FitPart, type FitResult, type Verdict } from "../../bench/fit/model.js";
import type { Load } from "../../bench/fit/vehicles.js";
import { formatBytes, formatCount, formatMs, formatTarget, plural } from "../../bench/format.js";
import { describeLink, formatLineBytes } from "../../bench/links/presets.js";
import { formatPercentage, formatRate } from "../../bench/quantities.js";
import { colours, numeric, printable, strengthCell, table, type Column } from "./terminal.js";

const UNKNOWN = "?";

export function describeFitProgress({ stage, target, fraction }: FitProgress): string {
  return `${Math.floor(100 * fraction)}% ${stage === "measuring" ? "Measuring" : "Emulating"} ${target}`;
}

function verdictCell(verdict: Verdict): string {
  if (verdict === "fits") return colours.green(verdict);
  return verdict === "no figure" ? colours.yellow(verdict) : colours.red(verdict);
}

function setUpLines({ link, device, machine }: FitReport | VehicleReport): string[] {
  return [
    `${colours.bold("Link")} (modelled): ${printable(describeLink(link))}. ${colours.dim(printable(link.source))}`,
    `${colours.bold("Device")}: ${printable(describeDevice(device))}. ${colours.dim(printable(device.source))}`,
    `${colours.bold("Measured")} on ${machine.processor}, ${machine.runtime}.`,
  ];
}

function closingLines({ results, device }: FitReport | VehicleReport): string[] {
  const reasons = results.flatMap((result) =>
    result.reason ? [printable(`${formatTarget(result)}: ${result.reason}.`)] : [],
  );
  const fitting = results.filter(({ verdict }) => verdict === "fits").length;
  const advice = device.kind === "software" ? " The card or TPM was this machine: name one with --device." : "";
  const verb = fitting === 1 || results.length === 1 ? "fits" : "fit";
  return [...reasons, `${fitting} of ${plural(results.length, "target")} ${verb}.${advice}`];
}

/** A column says what kind of figure it holds, unless its rows differ. Then each cell does. */
function partColumn(name: string, results: FitResult[]): Column & { cell(result: FitResult): string } {
  const partOf = ({ parts }: FitResult): FitPart | undefined => parts.find((part) => part.name === name);
  const origins = [...new Set(results.flatMap((result) => partOf(result)?.origin ?? []))];
  return {
    ...numeric(origins.length === 1 ? `${name}\n${origins.join()}` : name),
    cell(result) {
      const part = partOf(result);
      if (!part || part.ms === null) return part ? UNKNOWN : "";
      return origins.length === 1 ? formatMs(part.ms) : `${formatMs(part.ms)} ${colours.dim(part.origin)}`;
    },
  };
}

export function describeFit(report: FitReport): string {
  const { results, budgetMs, mostMissChance } = report;
  const names = new Set(results.flatMap(({ parts }) => parts.map(({ name }) => name)));
  const parts = [...names].map((name) => partColumn(name, results));
  const rows = results.map((result) => {
    const atLeast = result.reason === null ? "" : "≥ ";
    return [
      formatTarget(result),
      strengthCell(result.strength),
      formatLineBytes(report.link, result.traffic.lineBytes),
      ...parts.map((part) => part.cell(result)),
      atLeast + formatMs(result.totalMs),
      result.dominant ?? UNKNOWN,
      result.reason !== null && result.missChance < 1 ? UNKNOWN : formatPercentage(result.missChance),
      verdictCell(result.verdict),
    ];
  });
  const columns = [
    ...[{ title: "target" }, { title: "strength" }, numeric(`on the\n${LINK_PART}`), ...parts, numeric("mean\ntotal")],
    ...[{ title: "most\nof it" }, numeric("runs over\nbudget"), { title: "verdict" }],
  ];
  const phases = [...new Set(results.flatMap((result) => result.phases))].join(", ");
  const misses = mostMissChance === null ? "" : `, missed by at most ${formatPercentage(mostMissChance)} of runs`;
  return [
    `${colours.bold("Budget")}: ${formatMs(budgetMs)} for ${phases}${misses}.`,
    ...setUpLines(report),
    "",
    table(columns, rows),
    "",
    ...closingLines(report),
  ].join("\n");
}

function loadCell({ load }: Load): string {
  if (load === null) return UNKNOWN;
  return load > 1 ? colours.red(`${formatCount(100 * load)}%`) : formatPercentage(load);
}

export function describeVehicles(report: VehicleReport): string {
  const { senders, messagesPerSecond, certificateEveryMs, payloadBytes, results } = report;
  const columns = [
    ...[{ title: "target" }, { title: "strength" }],
    ...["signature", "certificate", "offered", "channel load\nmodelled", "verifier load\nmeasured"].map(numeric),
    ...["signer load", "most\nsenders"].map(numeric),
    { title: "verdict" },
  ];
  const rows = results.map((result) => [
    formatTarget(result),
    strengthCell(result.strength),
    formatBytes(result.signatureBytes),
    result.certificateBytes > 0 ? formatBytes(result.certificateBytes) : "none",
    formatRate(result.bitsPerSecond),
    loadCell(result.channel),
    loadCell(result.verifier),
    [loadCell(result.signer), colours.dim(result.signer.origin ?? "")].join(" "),
    formatCount(result.mostSenders),
    verdictCell(result.verdict),
  ]);
  return [
    `${colours.bold("Traffic")}: ${plural(senders, "sender")} at ${messagesPerSecond} messages a second with ` +
      `${formatBytes(payloadBytes)} of payload, and any certificate every ${formatMs(certificateEveryMs)}.`,
    ...setUpLines(report),
    "",
    table(columns, rows),
    "",
    "A load is the share of the time that the channel, one core of a receiver, or one sender is busy.",
    ...closingLines(report),
  ].join("\n");
}
