// The emulated chip, and what is reported about a program on it. Nothing here loads the emulator.
import type { Cycles, Span } from "../../wasm/bindings/outcome.js";

export const AVR = {
  name: "avr",
  chip: "ATmega1284P",
  ramBytes: 16 * 1024,
  flashBytes: 128 * 1024,
  /** The clock of the lattice paper's XMEGA. This chip itself is rated for 20 MHz. */
  clockHz: 32e6,
} as const;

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

export interface ChipMemory {
  ramBytes: number;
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
  /** In a phase that retries, each further attempt adds these cycles. */
  extraAttempt: Cycles | null;
  /** These cycles are for the mean number of attempts. */
  mean: Cycles;
}

export interface AvrFigures {
  origin: "emulated";
  target: string;
  firmware: string;
  /** A target that does not fit has no phases. */
  phases: Record<string, PhaseCycles>;
  /** RAM holds the static data and the peaks of heap and stack. It is null if the program could not start. */
  ramBytes: number | null;
  flash: FlashUse;
  shortfall: Shortfall | null;
}

export const totalCycles = ({ hashing, rest }: Cycles): number => hashing + rest;

export const cyclesToMs = (cycles: number, clockHz: number = AVR.clockHz): number => (1000 * cycles) / clockHz;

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

export function describeShortfall({ memory, bytes, atLeast }: Shortfall): string {
  const has = (memory === "RAM" ? AVR.ramBytes : AVR.flashBytes) / 1024;
  const lacking = `${atLeast ? "at least " : ""}${bytes.toLocaleString("en")} B`;
  return `it needs ${lacking} more than the ${AVR.chip}'s ${has} KiB of ${memory}`;
}
