// The card of a shown run, on the emulated chip in a worker of its own.
import { AttestlabError, refuseArgument } from "../../common/errors.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { RoleSetup } from "../../wasm/bindings/core.js";
import type { Cycles } from "../../wasm/bindings/outcome.js";
import type { StepRecord } from "../conductor.js";
import type { WorkerScript } from "../threads/thread.js";
import { WorkerPlayer } from "../worker-player.js";
import type { AvrService } from "./avr-worker.js";
import { flashShortfall, loadFirmware, shippedFigures, type Firmware } from "./firmware.js";
import { AVR, cyclesOf, describeShortfall, flashAfterUse, type FlashUse } from "./specification.js";

const AVR_WORKER: WorkerScript = {
  file: "./avr-worker.js",
  base: import.meta.url,
  inBrowser: (name) => new Worker(new URL("./avr-worker.js", import.meta.url), { type: "module", name }),
};

/** One run cost this much on the chip. */
export interface EmulatedRun {
  origin: "emulated";
  chip: string;
  role: string;
  clockHz: number;
  /** Each phase's cycles include every attempt that this run took. */
  cycles: Record<string, Cycles>;
  ramBytes: number;
  flash: FlashUse;
}

/** Refuses a target that is known not to fit. Any other shortfall shows during the run. */
export async function firmwareForRun(
  target: Target,
  options: { device?: unknown; inspect?: unknown },
): Promise<Firmware> {
  if (String(options.device).trim().toLowerCase() !== AVR.name) {
    const reason = `Only the device "${AVR.name}" can play a run, but got "${String(options.device)}". Profiles are for fit.`;
    refuseArgument(reason);
  }
  if (options.inspect) refuseArgument("The emulated card cannot be inspected.");
  const firmware = await loadFirmware(target);
  const shortfall = flashShortfall(firmware) ?? (await shippedFigures(target))?.shortfall;
  if (!shortfall) return firmware;
  const message = `${target.name} does not fit: ${describeShortfall(shortfall)}.`;
  throw new AttestlabError("NO_MEMORY", message, { role: firmware.role });
}

export class AvrPlayer extends WorkerPlayer<AvrService> {
  readonly #firmware: Firmware;

  constructor(firmware: Firmware, setup: RoleSetup, onCycles?: (cycles: number) => void) {
    super(Promise.resolve(firmware.image), setup, AVR_WORKER);
    this.#firmware = firmware;
    if (onCycles) this.worker.onProgress((cycles) => onCycles(cycles));
  }

  async summarise(steps: readonly StepRecord[]): Promise<EmulatedRun> {
    const { role, flash } = this.#firmware;
    const memory = await this.worker.call("memoryUse");
    const phases = new Set(steps.filter((step) => step.role === role).map(({ phase }) => phase));
    const cyclesIn = (phase: string): Cycles => cyclesOf(steps.filter((step) => step.phase === phase));
    return {
      origin: "emulated",
      chip: AVR.chip,
      role,
      clockHz: AVR.clockHz,
      cycles: Object.fromEntries([...phases].map((phase) => [phase, cyclesIn(phase)])),
      ramBytes: memory.ramBytes,
      flash: flashAfterUse(flash, memory),
    };
  }
}
