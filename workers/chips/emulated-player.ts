// The card or the TPM of a shown run, on an emulated chip in a worker of its own.
import { unique } from "../../common/collections.js";
import { AttestlabError, refuseArgument } from "../../common/errors.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { RoleSetup } from "../../wasm/bindings/core.js";
import type { Cycles } from "../../wasm/bindings/outcome.js";
import type { StepRecord } from "../conductor.js";
import type { StandIn } from "../player.js";
import type { WorkerScript } from "../threads/thread.js";
import { WorkerPlayer } from "../worker-player.js";
import type { ChipService } from "./chip-worker.js";
import { flashShortfall, loadFirmware, shippedFigures, type Firmware } from "./firmware.js";
import {
  chipNamed,
  CHIPS,
  cyclesOf,
  describeShortfall,
  flashAfterUse,
  type ChipMemory,
  type ChipName,
  type FlashUse,
} from "./specification.js";

const CHIP_WORKER: WorkerScript = {
  file: "./chip-worker.js",
  base: import.meta.url,
  inBrowser: (name) => new Worker(new URL("./chip-worker.js", import.meta.url), { type: "module", name }),
};

/** One run cost this much on the chip. */
export interface EmulatedRun extends Pick<ChipMemory, "ramBytes" | "phaseMemory"> {
  origin: "emulated";
  name: ChipName;
  chip: string;
  role: string;
  clockHz: number;
  /** Each phase's cycles include every attempt that this run took. */
  cycles: Record<string, Cycles>;
  flash: FlashUse;
}

/** Refuses a target that is known not to fit. Any other shortfall shows during the run. */
export async function firmwareForRun(
  target: Target,
  options: { device?: unknown; inspect?: unknown; standIn?: StandIn | undefined },
): Promise<Firmware> {
  const chip = chipNamed(options.device);
  const firmware = await loadFirmware(target, chip.name);
  const { role } = firmware;
  if (options.inspect) refuseArgument(`The emulated ${role} cannot be inspected.`);
  if (options.standIn?.role === role)
    refuseArgument(`Either the device "${chip.name}" or ${options.standIn.label} can play the ${role}, but not both.`);
  const shortfall = flashShortfall(firmware) ?? (await shippedFigures(target, chip.name))?.shortfall;
  if (!shortfall) return firmware;
  throw new AttestlabError("NO_MEMORY", `${target.name} does not fit: ${describeShortfall(shortfall, chip)}.`, {
    role,
  });
}

export class EmulatedPlayer extends WorkerPlayer<ChipService> {
  readonly #firmware: Firmware;

  constructor(firmware: Firmware, setup: RoleSetup, onCycles?: (cycles: number) => void) {
    super(Promise.resolve(firmware), setup, CHIP_WORKER);
    this.#firmware = firmware;
    if (onCycles) this.worker.onProgress((cycles) => onCycles(cycles));
  }

  async summarise(steps: readonly StepRecord[]): Promise<EmulatedRun> {
    const { device, role, flash } = this.#firmware;
    const { name, chip, clockHz } = CHIPS[device];
    const phases = steps.filter((step) => step.role === role).map(({ phase }) => phase);
    const memory = await this.worker.call("memoryUse", phases);
    const cyclesIn = (phase: string): Cycles => cyclesOf(steps.filter((step) => step.phase === phase));
    return {
      origin: "emulated",
      name,
      chip,
      role,
      clockHz,
      cycles: Object.fromEntries(unique(phases).map((phase) => [phase, cyclesIn(phase)])),
      ramBytes: memory.ramBytes,
      phaseMemory: memory.phaseMemory,
      flash: flashAfterUse(flash, memory),
    };
  }
}
