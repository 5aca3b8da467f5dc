// The script of an emulated card's worker. It is handed an image, and knows no scheme.
import { roleError } from "../../common/errors.js";
import type { RoleSetup } from "../../wasm/bindings/core.js";
import type { Reply } from "../../wasm/bindings/outcome.js";
import { reportProgress, serveCalls } from "../remote.js";
import { ChipPlayer } from "./chip-player.js";
import { AVR, describeShortfall, type ChipMemory } from "./specification.js";

let card: { player: ChipPlayer; role: string } | undefined;

/** The emulator has spare RAM, so that this can say how much the real chip would lack. */
function requireRoom(): ChipPlayer {
  if (!card) throw new Error("it has no role yet");
  const { player, role } = card;
  const ramBytes = player.chip.peakRamBytes();
  if (ramBytes <= AVR.ramBytes) return player;
  const shortfall = { memory: "RAM", bytes: ramBytes - AVR.ramBytes, atLeast: true } as const;
  throw roleError("NO_MEMORY", describeShortfall(shortfall), { role });
}

const service = {
  start(image: Uint8Array, setup: RoleSetup): void {
    card = { player: new ChipPlayer(image, setup), role: setup.role };
    card.player.chip.onProgress = (cycles) => reportProgress(cycles, 0);
  },

  step(step: string, inputs: Uint8Array[]): Reply {
    const reply = requireRoom().call(step, inputs);
    requireRoom();
    return reply;
  },

  memoryUse(): ChipMemory {
    return requireRoom().memoryUse();
  },
};

export type AvrService = typeof service;

serveCalls(service);
