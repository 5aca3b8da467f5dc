// The emulated chips, and what is reported about a program on one. Nothing here loads an emulator.
import { refuseArgument } from "../../common/errors.js";
import type { ChipName } from "../../schemes/shared/definition.js";
import type { Cycles, Span } from "../../wasm/bindings/outcome.js";

export type { ChipName };

export interface ChipSpecification {
  name: ChipName;
  /** The processor's kind, and then the part that has this much memory. */
  core: string;
  chip: string;
  ramBytes: number;
  flashBytes: number;
  /** Times are given at this clock, unless the user asks for another. */
  clockHz: number;
  /** The data sheet allows no faster clock. */
  ratedClockHz: number;
  emulator: string;
  /** The cycles assume this of the memory and the multiplier. */
  timing: string;
}

export const CHIPS: Record<ChipName, ChipSpecification> = {
  avr: {
    name: "avr",
    core: "AVR",
    chip: "ATmega1284P",
    ramBytes: 16 * 1024,
    flashBytes: 128 * 1024,
    clockHz: 20e6,
    ratedClockHz: 20e6,
    emulator: "avr8js",
    timing: "Its memory has no wait states, and writing its flash is not counted.",
  },
  "cortex-m0": {
    name: "cortex-m0",
    core: "Cortex-M0+",
    chip: "RP2040",
    ramBytes: 264 * 1024,
    /** The chip's flash is a part of its own, and this is the size of that on a Raspberry Pi Pico. */
    flashBytes: 2048 * 1024,
    clockHz: 125e6,
    ratedClockHz: 133e6,
    emulator: "rp2040js",
    timing: "The cycles assume a multiplier of one cycle, and memory with no wait states, as when code runs from RAM.",
  },
};

export const isChipName = (name: string): name is ChipName => Object.hasOwn(CHIPS, name);

export function chipNamed(given: unknown): ChipSpecification {
  const name = String(given).trim().toLowerCase();
  if (isChipName(name)) return CHIPS[name];
  const names = Object.keys(CHIPS).join('" and "');
  return refuseArgument(`Only the devices "${names}" run code, but got "${String(given)}". Profiles are for fit.`);
}

/** Flash is split up as in Table 3 of Boorghany and Jalili. */
export interface FlashUse {
  lookupTableBytes: number;
  systemParameterBytes: number;
  /** The card saves this key. It expands it, and the public key and any public element, into RAM. */
  privateKeyBytes: number;
  publicKeyBytes: number;
  /** The program is the instructions and the initial data. */
  programBytes: number;
  totalBytes: number;
}

export interface PhaseMemory {
  /** This is the most RAM in use at any moment of the phase. */
  ramBytes: number;
  /** The phase runs or reads this much of the flash, in the 8-byte lines of the RP2040's cache. */
  flashBytes: number;
}

export interface ChipMemory {
  ramBytes: number;
  /** Only the Cortex-M0+ tells its phases apart. */
  phaseMemory: Record<string, PhaseMemory>;
  savedBytes: number;
  /** A card writes its public matrix to this much flash. */
  writtenBytes: number;
}

export interface Shortfall {
  memory: "RAM" | "flash";
  bytes: number;
  /** The gap is a lower bound if the program could not be run far enough to tell how much more it lacks. */
  atLeast: boolean;
}

export interface PhaseCycles {
  /** The base is one seeded run that succeeds at its first attempt. */
  base: Cycles;
  /** These are the base's cycles in each of its named parts. */
  parts: Record<string, number>;
  /** In a phase that retries, each further attempt adds these cycles. */
  extraAttempt: Cycles | null;
  /** These cycles are for the mean number of attempts. */
  mean: Cycles;
  /** Other runs differ from this one only in their attempts. That is not so if a step retries or searches by itself. */
  isSteady: boolean;
}

export interface ChipFigures {
  origin: "emulated";
  device: ChipName;
  target: string;
  firmware: string;
  /** A target that does not fit has no phases. */
  phases: Record<string, PhaseCycles>;
  /** RAM holds the static data and the peaks of heap and stack. It is null if the program could not start. */
  ramBytes: number | null;
  phaseMemory: ChipMemory["phaseMemory"];
  flash: FlashUse;
  shortfall: Shortfall | null;
}

export const totalCycles = ({ hashing, rest }: Cycles): number => hashing + rest;

export const cyclesToMs = (cycles: number, clockHz: number): number => (1000 * cycles) / clockHz;

export function cyclesOf(steps: readonly { spans: Span[] }[]): Cycles {
  const sum = { hashing: 0, rest: 0 };
  for (const { cycles } of steps.flatMap(({ spans }) => spans)) {
    sum.hashing += cycles?.hashing ?? 0;
    sum.rest += cycles?.rest ?? 0;
  }
  return sum;
}

/** The image's own use, with what the card has added to it. */
export function flashAfterUse(image: FlashUse, { savedBytes, writtenBytes }: ChipMemory): FlashUse {
  return {
    ...image,
    systemParameterBytes: image.systemParameterBytes + writtenBytes,
    privateKeyBytes: savedBytes,
    totalBytes: image.totalBytes + writtenBytes + savedBytes,
  };
}

export function describeShortfall({ memory, bytes, atLeast }: Shortfall, chip: ChipSpecification): string {
  const has = (memory === "RAM" ? chip.ramBytes : chip.flashBytes) / 1024;
  const lacking = `${atLeast ? "at least " : ""}${bytes.toLocaleString("en")} B`;
  return `it needs ${lacking} more than the ${chip.chip}'s ${has} KiB of ${memory}`;
}
