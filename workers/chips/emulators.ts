// Each emulator is loaded only when its chip is asked for.
import type { Chip } from "./chip.js";
import type { ChipName } from "./specification.js";

/** With more RAM than the real chip has, a program that is too large can still say by how much. */
export interface Emulator {
  new (image: Uint8Array, ramBytes?: number): Chip;
  readonly MOST_RAM_BYTES: number;
}

export async function loadEmulator(name: ChipName): Promise<Emulator> {
  if (name === "avr") return (await import("./avr/emulator.js")).Avr;
  return (await import("./cortex-m0/emulator.js")).CortexM0;
}
