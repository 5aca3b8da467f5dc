// The script of the worker in which a chip plays a role. It is handed an image, and knows no scheme.
import { roleError } from "../../common/errors.js";
import type { RoleSetup } from "../../wasm/bindings/core.js";
import type { Reply } from "../../wasm/bindings/outcome.js";
import { reportProgress, serveCalls } from "../remote.js";
import { ChipPlayer } from "./chip-player.js";
import { loadEmulator } from "./emulators.js";
import type { Firmware } from "./firmware.js";
import { CHIPS, describeShortfall, type ChipMemory } from "./specification.js";

let cast: { player: ChipPlayer; role: string } | undefined;

/** The emulator has spare RAM, so that this can say how much the real chip would lack. */
function requireRoom(): ChipPlayer {
  if (!cast) throw new Error("it has no role yet");
  const { player, role } = cast;
  const chip = CHIPS[player.chip.name];
  const bytes = player.chip.peakRamBytes() - chip.ramBytes;
  if (bytes <= 0) return player;
  throw roleError("NO_MEMORY", describeShortfall({ memory: "RAM", bytes, atLeast: true }, chip), { role });
}

const service = {
  async start({ device, image, table }: Firmware, setup: RoleSetup): Promise<void> {
    const chip = new (await loadEmulator(device))(image);
    chip.onProgress = (cycles) => reportProgress(cycles, 0);
    cast = { player: new ChipPlayer(chip, setup, table), role: setup.role };
  },

  step(step: string, inputs: Uint8Array[]): Reply {
    const reply = requireRoom().call(step, inputs);
    requireRoom();
    return reply;
  },

  memoryUse(phaseOfStep: string[]): ChipMemory {
    return requireRoom().memoryUse(phaseOfStep);
  },
};

export type ChipService = typeof service;

serveCalls(service);
