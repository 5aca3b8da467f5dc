// The emulated AVR's cycles and memory.
import { formatClock } from "../../common/format.js";
import { figures, keys, paragraph, table } from "../../common/sheet/blocks.js";
import type { Cell, Sheet, Table } from "../../common/sheet/sheet.js";
import { withStrength } from "../../schemes/catalog/describe.js";
import { describeTarget, resolveTarget } from "../../schemes/catalog/targets.js";
import type { Cycles } from "../../wasm/bindings/outcome.js";
import type { EmulatedRun } from "../../workers/avr/avr-player.js";
import { AVR, cyclesToMs, describeShortfall, totalCycles, type AvrFigures } from "../../workers/avr/specification.js";
import { bytesCell, countCell, timeCell } from "./cells.js";
import { compactTable } from "./layout.js";

type Memory = Pick<AvrFigures, "ramBytes" | "flash">;

const HEADING = `Emulated: ${AVR.chip} cycles, scaled to ${formatClock(AVR.clockHz)}. Hashing is the Keccak permutation.`;
const CYCLE_COLUMNS = [...keys("Phase"), ...figures("Cycles", "Hashing", "The rest", "Time")];
const FLASH_PARTS: [title: string, key: keyof Memory["flash"]][] = [
  ["Lookup tables", "lookupTableBytes"],
  ["System parameters", "systemParameterBytes"],
  ["Private key", "privateKeyBytes"],
  ["Public key", "publicKeyBytes"],
  ["Program", "programBytes"],
  ["Flash in all", "totalBytes"],
];
const MEMORY_COLUMNS = figures("Peak RAM", ...FLASH_PARTS.map(([title]) => title));

function cycleCells(phase: string, cycles: Cycles): Cell[] {
  const total = totalCycles(cycles);
  return [phase, ...[total, cycles.hashing, cycles.rest].map(Math.round).map(countCell), timeCell(cyclesToMs(total))];
}

function memoryCells({ ramBytes, flash }: Memory): Cell[] {
  return [ramBytes === null ? "?" : bytesCell(ramBytes), ...FLASH_PARTS.map(([, key]) => bytesCell(flash[key]))];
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
  const blocks = [
    paragraph(`${HEADING} A phase that retries has its mean number of attempts.`),
    ...(cycleGroups.length > 0 ? [compactTable("Cycles", CYCLE_COLUMNS, cycleGroups)] : []),
    compactTable("Memory", MEMORY_COLUMNS, memoryGroups),
    ...all.flatMap(({ target, shortfall }) =>
      shortfall ? paragraph(`${target} does not fit: ${describeShortfall(shortfall)}.`, "bad") : [],
    ),
  ];
  return { title: "attestlab cycles", blocks };
}
