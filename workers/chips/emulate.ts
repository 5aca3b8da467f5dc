// Counts what a target costs on a chip, by playing its card or TPM there against the ordinary roles.
import { startsWith } from "../../common/bytes.js";
import { AttestlabError, hasCode } from "../../common/errors.js";
import type { Target } from "../../schemes/catalog/targets.js";
import { localInputs, type InputOptions } from "../../schemes/shared/local-inputs.js";
import type { RoleSetup } from "../../wasm/bindings/core.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { LocalRole } from "../../wasm/bindings/local-role.js";
import type { Cycles } from "../../wasm/bindings/outcome.js";
import { attemptsOf, type Attempts } from "../attempts.js";
import { castRoles, setupOf, startEngine } from "../cast.js";
import { Conductor, type Played } from "../conductor.js";
import type { Player } from "../player.js";
import { ChipPlayer } from "./chip-player.js";
import type { Chip } from "./chip.js";
import { loadEmulator } from "./emulators.js";
import { flashShortfall, loadFirmware } from "./firmware.js";
import {
  CHIPS,
  cyclesOf,
  flashAfterUse,
  totalCycles,
  type ChipFigures,
  type ChipName,
  type PhaseCycles,
} from "./specification.js";
import { typicalRun } from "./typical-run.js";

/** A role that does not fit is played only this far. That is past the peak of a card, whose rounds are all alike, and gives a lower bound for a TPM. */
const STEPS_FOR_SIZING = 5;

class SizedEnough extends Error {}

function phaseCycles(attempts: Attempts, meanAttempts: number, isSteady: boolean): PhaseCycles {
  const base = cyclesOf(attempts.base.steps);
  const [extraAttempt = null] = attempts.extras.map(({ steps }) => cyclesOf(steps));
  const mean = (kind: keyof Cycles): number =>
    Math.round(base[kind] + (meanAttempts - 1) * (extraAttempt?.[kind] ?? 0));
  const parts: PhaseCycles["parts"] = {};
  for (const { name, cycles } of attempts.base.steps.flatMap(({ spans }) => spans)) {
    if (cycles) parts[name] = (parts[name] ?? 0) + totalCycles(cycles);
  }
  return { base, parts, extraAttempt, mean: { hashing: mean("hashing"), rest: mean("rest") }, isSteady };
}

/** Returns undefined if the role does not fit even in all the RAM that the emulator can give it. */
function startOnChip(chip: Chip, setup: RoleSetup, table?: Uint8Array): ChipPlayer | undefined {
  try {
    return new ChipPlayer(chip, setup, table);
  } catch (error) {
    if (hasCode(error, "NO_MEMORY")) return undefined;
    throw error;
  }
}

/** No figure stands for a program that computes something else than the module does. */
function requireSameBytes({ name }: Target, onChip: Played, inModule: Played): void {
  const isSame = ({ bytes }: Played["messages"][number], at: number): boolean => {
    const sent = onChip.messages[at]?.bytes;
    return sent?.length === bytes.length && startsWith(sent, bytes);
  };
  if (inModule.messages.every(isSame)) return;
  throw new AttestlabError("DEVICE_FAILED", `In ${name}, the chip sent other bytes than WebAssembly.`);
}

export async function emulateTarget(
  target: Target,
  device: ChipName,
  inputOptions: InputOptions,
  onProgress?: (done: number, total: number) => void,
): Promise<ChipFigures> {
  const [firmware, Emulator] = [await loadFirmware(target, device), await loadEmulator(device)];
  const { name, role, image, table, flash } = firmware;
  const room = CHIPS[device].ramBytes;
  const identity = { origin: "emulated", device, target: target.name, firmware: name } as const;
  const unplayed = { ...identity, phases: {}, ramBytes: null, phaseMemory: {}, flash };
  const tooLarge = flashShortfall(firmware);
  if (tooLarge) return { ...unplayed, shortfall: tooLarge };

  const inputs = localInputs(inputOptions);
  const typical = await typicalRun(target, role, inputs, device);
  const play = async (onChip?: Player): Promise<Played> => {
    const engine = await startEngine(target, chooseBuild());
    const cast = (setup: RoleSetup): Player => (setup.role === role && onChip) || new LocalRole(engine, setup);
    return new Conductor(castRoles(target, typical.seed, cast), inputs).playHonestly(target.phases);
  };
  const inModule = await play();
  const phaseOfStep = inModule.steps.filter((step) => step.role === role).map(({ phase }) => phase);
  const chip = new Emulator(image);
  const player = startOnChip(chip, setupOf(target, role, typical.seed), table);
  if (!player)
    return { ...unplayed, shortfall: { memory: "RAM", bytes: Emulator.MOST_RAM_BYTES - room, atLeast: true } };

  let done = 0;
  chip.onProgress = () => onProgress?.(done - 1, phaseOfStep.length);
  const watched: Player = {
    call(step, given) {
      if (done >= STEPS_FOR_SIZING && chip.peakRamBytes() > room) throw new SizedEnough();
      onProgress?.(done++, phaseOfStep.length);
      return player.call(step, given);
    },
  };
  const played = await play(watched).catch((error: unknown) => {
    if (!(error instanceof SizedEnough)) throw error;
  });
  if (played) requireSameBytes(target, played, inModule);

  const memory = player.memoryUse(phaseOfStep);
  const { ramBytes, phaseMemory } = memory;
  const fits = ramBytes <= room;
  const counted = target.phases.flatMap((phase, at): [string, PhaseCycles][] =>
    fits && played && !phase.hidden && phaseOfStep.includes(phase.name)
      ? [
          [
            phase.name,
            phaseCycles(attemptsOf(played, phase), typical.meanAttempts[at] ?? 1, typical.isSteady[at] ?? false),
          ],
        ]
      : [],
  );
  return {
    ...identity,
    phases: Object.fromEntries(counted),
    ramBytes,
    phaseMemory,
    flash: flashAfterUse(flash, memory),
    shortfall: fits ? null : { memory: "RAM", bytes: ramBytes - room, atLeast: !played && role === "tpm" },
  };
}
