import { formatBytes, formatCount, formatMs } from "../../bench/format.js";
import { formatClock } from "../../bench/quantities.js";
import { describeTarget, resolveTarget } from "../../schemes/targets.js";
import type { Cycles } from "../../wasm/bindings/outcome.js";
import type { EmulatedRun } from "../../workers/avr/avr-player.js";
import { AVR, cyclesToMs, describeShortfall, totalCycles, type AvrFigures } from "../../workers/avr/specification.js";
import { colours, numeric, strengthCell, table } from "./terminal.js";

type Memory = Pick<AvrFigures, "ramBytes" | "flash">;

const HEADING = `Emulated: ${AVR.chip} cycles, scaled to ${formatClock(AVR.clockHz)}. Hashing is the Keccak permutation.`;
const CYCLE_COLUMNS = [{ title: "phase" }, ...["cycles", "hashing", "the rest", "time"].map(numeric)];
const MEMORY_COLUMNS = [
  ...["peak RAM", "lookup\ntables", "system\nparameters", "private\nkey", "public\nkey", "program", "flash\nin all"],
].map(numeric);

function cycleCells(phase: string, cycles: Cycles): string[] {
  const total = totalCycles(cycles);
  return [phase, ...[total, cycles.hashing, cycles.rest].map(formatCount), formatMs(cyclesToMs(total))];
}

function memoryCells({ ramBytes, flash }: Memory): string[] {
  const { lookupTableBytes, systemParameterBytes, privateKeyBytes, publicKeyBytes, programBytes, totalBytes } = flash;
  const inFlash = [lookupTableBytes, systemParameterBytes, privateKeyBytes, publicKeyBytes, programBytes, totalBytes];
  return [ramBytes === null ? "?" : formatBytes(ramBytes), ...inFlash.map(formatBytes)];
}

export function describeEmulatedRun(run: EmulatedRun): string {
  const rows = Object.entries(run.cycles).map(([phase, cycles]) => cycleCells(phase, cycles));
  return ["", HEADING, table(CYCLE_COLUMNS, rows), "", table(MEMORY_COLUMNS, [memoryCells(run)])].join("\n");
}

export function describeFigures(figures: AvrFigures[]): string {
  const target = { title: "target" };
  const cycleRows = figures.flatMap(({ target: name, phases }) =>
    Object.entries(phases).map(([phase, { mean }], at) => [at === 0 ? name : "", ...cycleCells(phase, mean)]),
  );
  const memoryRows = figures.map((each) => [
    each.target,
    strengthCell(describeTarget(resolveTarget(each.target)).strength),
    ...memoryCells(each),
  ]);
  const shortfalls = figures.flatMap(({ target: name, shortfall }) =>
    shortfall ? [`${colours.red(name)} does not fit: ${describeShortfall(shortfall)}.`] : [],
  );
  return [
    `${HEADING} A phase that retries has its mean number of attempts.`,
    ...(cycleRows.length > 0 ? [table([target, ...CYCLE_COLUMNS], cycleRows)] : []),
    table([target, { title: "strength" }, ...MEMORY_COLUMNS], memoryRows),
    ...(shortfalls.length > 0 ? [shortfalls.join("\n")] : []),
  ].join("\n\n");
}
