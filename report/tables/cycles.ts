// The emulated AVR's cycles and memory.
import { formatClock } from "../../common/format.js";
import {
  figures,
  keys,
  paragraph,
  table,
  type Block,
  type Cell,
  type Sheet,
  type Table,
} from "../../common/sheet/sheet.js";
import { withStrength } from "../../schemes/catalog/describe.js";
import { describeTarget, resolveTarget } from "../../schemes/catalog/targets.js";
import type { Cycles } from "../../wasm/bindings/outcome.js";
import type { EmulatedRun } from "../../workers/avr/avr-player.js";
import { AVR, cyclesToMs, describeShortfall, totalCycles, type AvrFigures } from "../../workers/avr/specification.js";
import { bytesCell, countCell, timeCell } from "./cells.js";

type Memory = Pick<AvrFigures, "ramBytes" | "flash">;

const HEADING = `Emulated: ${AVR.chip} cycles, scaled to ${formatClock(AVR.clockHz)}. Hashing is the Keccak permutation.`;
const CYCLE_COLUMNS = [...keys("Phase"), ...figures("Cycles", "Hashing", "The rest", "Time")];
const MEMORY_COLUMNS = figures(
  "Peak RAM",
  "Lookup tables",
  "System parameters",
  "Private key",
  "Public key",
  "Program",
  "Flash in all",
);

function cycleCells(phase: string, cycles: Cycles): Cell[] {
  const total = totalCycles(cycles);
  return [phase, ...[total, cycles.hashing, cycles.rest].map(Math.round).map(countCell), timeCell(cyclesToMs(total))];
}

function memoryCells({ ramBytes, flash }: Memory): Cell[] {
  const { lookupTableBytes, systemParameterBytes, privateKeyBytes, publicKeyBytes, programBytes, totalBytes } = flash;
  const inFlash = [lookupTableBytes, systemParameterBytes, privateKeyBytes, publicKeyBytes, programBytes, totalBytes];
  return [ramBytes === null ? "?" : bytesCell(ramBytes), ...inFlash.map(bytesCell)];
}

export function emulatedRunTables(run: EmulatedRun): Table[] {
  const rows = Object.entries(run.cycles).map(([phase, cycles]) => cycleCells(phase, cycles));
  return [table(HEADING, CYCLE_COLUMNS, rows), table("", MEMORY_COLUMNS, [memoryCells(run)])];
}

export function cyclesSheet(all: AvrFigures[]): Sheet {
  const titleOf = ({ target }: AvrFigures): string =>
    withStrength(target, describeTarget(resolveTarget(target)).strength);
  const cycleGroups = all
    .map((own) => ({
      title: titleOf(own),
      rows: Object.entries(own.phases).map(([phase, { mean }]) => cycleCells(phase, mean)),
    }))
    .filter(({ rows }) => rows.length > 0);
  const memoryGroups = all.map((own) => ({ title: titleOf(own), rows: [memoryCells(own)] }));
  const blocks: Block[] = [
    paragraph(`${HEADING} A phase that retries has its mean number of attempts.`),
    ...(cycleGroups.length > 0
      ? [{ kind: "table" as const, title: "Cycles", columns: CYCLE_COLUMNS, groups: cycleGroups }]
      : []),
    { kind: "table", title: "Memory", columns: MEMORY_COLUMNS, groups: memoryGroups },
    ...all.flatMap(({ target, shortfall }) =>
      shortfall ? paragraph(`${target} does not fit: ${describeShortfall(shortfall)}.`, "bad") : [],
    ),
  ];
  return { title: "attestlab cycles", blocks };
}
