// An emulated chip's cycles and memory.
import { formatClock } from "../../common/format.js";
import { figures, keys, paragraph, table } from "../../common/sheet/blocks.js";
import type { Cell, Column, Sheet, Table } from "../../common/sheet/sheet.js";
import { formatTarget, withStrength } from "../../schemes/catalog/describe.js";
import { describeTarget, resolveTarget, withSettings } from "../../schemes/catalog/targets.js";
import type { GivenSettings } from "../../schemes/catalog/settings.js";
import type { Cycles } from "../../wasm/bindings/outcome.js";
import type { EmulatedRun } from "../../workers/chips/emulated-player.js";
import {
  CHIPS,
  cyclesToMs,
  describeShortfall,
  totalCycles,
  type ChipFigures,
  type ChipSpecification,
  type PhaseMemory,
} from "../../workers/chips/specification.js";
import { bytesCell, countCell, timeCell } from "./cells.js";
import { compactTable } from "./layout.js";

type Memory = Pick<ChipFigures, "ramBytes" | "flash">;

const FLASH_PARTS: [title: string, key: keyof Memory["flash"]][] = [
  ["Lookup tables", "lookupTableBytes"],
  ["System parameters", "systemParameterBytes"],
  ["Private key", "privateKeyBytes"],
  ["Public key", "publicKeyBytes"],
  ["Program", "programBytes"],
  ["Flash in all", "totalBytes"],
];
const MEMORY_COLUMNS = figures("Peak RAM", ...FLASH_PARTS.map(([title]) => title));

const headingOf = ({ core, chip, clockHz, timing }: ChipSpecification): string =>
  `Emulated: ${chip} (${core}) cycles, at ${formatClock(clockHz)}. ${timing} Hashing is the Keccak permutation.`;

/** Only the Cortex-M0+ tells the memory of each phase. */
function cycleColumns({ name }: ChipSpecification): Column[] {
  const memory = name === "avr" ? [] : ["Peak RAM", "Flash used"];
  return [...keys("Phase"), ...figures("Cycles", "Hashing", "The rest", "Time", ...memory)];
}

function cycleCells({ clockHz }: ChipSpecification, phase: string, cycles: Cycles, memory?: PhaseMemory): Cell[] {
  const total = totalCycles(cycles);
  return [
    phase,
    ...[total, cycles.hashing, cycles.rest].map(Math.round).map(countCell),
    timeCell(cyclesToMs(total, clockHz)),
    ...(memory ? [memory.ramBytes, memory.flashBytes].map(bytesCell) : []),
  ];
}

function memoryCells({ ramBytes, flash }: Memory): Cell[] {
  return [ramBytes === null ? "?" : bytesCell(ramBytes), ...FLASH_PARTS.map(([, key]) => bytesCell(flash[key]))];
}

export function emulatedRunTables(run: EmulatedRun): Table[] {
  const chip = CHIPS[run.name];
  const rows = Object.entries(run.cycles).map(([phase, cycles]) =>
    cycleCells(chip, phase, cycles, run.phaseMemory[phase]),
  );
  return [table(headingOf(chip), cycleColumns(chip), rows), table("", MEMORY_COLUMNS, [memoryCells(run)])];
}

export function cyclesSheet(chip: ChipSpecification, all: ChipFigures[], given: GivenSettings): Sheet {
  const titleOf = ({ target }: ChipFigures): string => {
    const info = describeTarget(withSettings(resolveTarget(target), given));
    return withStrength(formatTarget(info), info.strength);
  };
  const cycleGroups = all
    .map((own) => ({
      title: titleOf(own),
      rows: Object.entries(own.phases).map(([phase, { mean }]) =>
        cycleCells(chip, phase, mean, own.phaseMemory[phase]),
      ),
    }))
    .filter(({ rows }) => rows.length > 0);
  const memoryGroups = all.map((own) => ({ title: titleOf(own), rows: [memoryCells(own)] }));
  const blocks = [
    paragraph(`${headingOf(chip)} A phase that retries has its mean number of attempts.`),
    ...(cycleGroups.length > 0 ? [compactTable("Cycles", cycleColumns(chip), cycleGroups)] : []),
    compactTable("Memory", MEMORY_COLUMNS, memoryGroups),
    ...all.flatMap(({ target, shortfall }) =>
      shortfall ? paragraph(`${target} does not fit: ${describeShortfall(shortfall, chip)}.`, "bad") : [],
    ),
  ];
  return { title: "attestlab cycles", blocks };
}
