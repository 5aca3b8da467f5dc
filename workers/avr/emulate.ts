// Counts what a target costs on the chip, by playing it there against the ordinary reader. It takes seconds.
import { hasCode } from "../../common/errors.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { Phase } from "../../schemes/shared/definition.js";
import { localInputs } from "../../schemes/shared/local-inputs.js";
import type { RoleSetup } from "../../wasm/bindings/core.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { LocalRole, type Engine } from "../../wasm/bindings/local-role.js";
import type { Cycles } from "../../wasm/bindings/outcome.js";
import { attemptsOf, type Attempts } from "../attempts.js";
import { castRoles, setupOf, startEngine } from "../cast.js";
import { Conductor, type Played } from "../conductor.js";
import type { Player } from "../player.js";
import { ChipPlayer } from "./chip-player.js";
import { MOST_RAM_BYTES } from "./chip.js";
import { flashShortfall, loadFirmware } from "./firmware.js";
import { AVR, cyclesOf, flashAfterUse, type AvrFigures, type PhaseCycles } from "./specification.js";

const MOST_SEEDS_TRIED = 2000;

/** A card that does not fit is played only this far, which is past its peak in every scheme here. */
const STEPS_FOR_SIZING = 5;

class SizedEnough extends Error {}

const playAll = (target: Target, players: Record<string, Player>): Promise<Played> =>
  new Conductor(players, localInputs({})).playHonestly(target.phases);

/** A seed whose run retries exactly once, if the target ever does, and the number of steps in that run. */
async function findSeed(target: Target, engine: Engine, role: string): Promise<{ seed: string; steps: number }> {
  const retries = target.phases.some(({ meanAttempts = 1 }) => meanAttempts > 1);
  for (let tried = 0; tried < MOST_SEEDS_TRIED; tried++) {
    const seed = `avr ${tried}`;
    const players = castRoles(target, seed, (setup) => new LocalRole(engine, setup));
    const played = await playAll(target, players);
    for (const player of Object.values(players)) player.stop();
    const phases = target.phases.map((phase) => attemptsOf(played, phase));
    if (phases.flatMap(({ extras }) => extras).length !== Number(retries)) continue;
    const steps = phases.flatMap(({ base, extras }) => [base, ...extras]).flatMap((attempt) => attempt.steps);
    return { seed, steps: steps.filter((step) => step.role === role).length };
  }
  throw new Error(`no run of ${target.name} retried exactly once`);
}

function phaseCycles({ meanAttempts = 1 }: Phase, attempts: Attempts): PhaseCycles {
  const base = cyclesOf(attempts.base.steps);
  const [extraAttempt = null] = attempts.extras.map(({ steps }) => cyclesOf(steps));
  const mean = (kind: keyof Cycles): number =>
    Math.round(base[kind] + (meanAttempts - 1) * (extraAttempt?.[kind] ?? 0));
  return { base, extraAttempt, mean: { hashing: mean("hashing"), rest: mean("rest") } };
}

/** Returns undefined if the role does not fit even in all the RAM that the emulator can give it. */
function startOnChip(image: Uint8Array, setup: RoleSetup): ChipPlayer | undefined {
  try {
    return new ChipPlayer(image, setup);
  } catch (error) {
    if (hasCode(error, "NO_MEMORY")) return undefined;
    throw error;
  }
}

export async function emulateTarget(
  target: Target,
  onProgress?: (done: number, total: number) => void,
): Promise<AvrFigures> {
  const firmware = await loadFirmware(target);
  const { name, role, image, flash } = firmware;
  const identity = { origin: "emulated", target: target.name, firmware: name } as const;
  const unplayed = { ...identity, phases: {}, ramBytes: null, flash };
  const tooLarge = flashShortfall(firmware);
  if (tooLarge) return { ...unplayed, shortfall: tooLarge };

  const engine = await startEngine(target, chooseBuild());
  const { seed, steps } = await findSeed(target, engine, role);
  const card = startOnChip(image, setupOf(target, role, seed));
  if (!card) return { ...unplayed, shortfall: { memory: "RAM", bytes: MOST_RAM_BYTES - AVR.ramBytes, atLeast: true } };

  let done = 0;
  card.chip.onProgress = () => onProgress?.(done, steps);
  const watched: Player = {
    call(step, inputs) {
      if (done >= STEPS_FOR_SIZING && card.chip.peakRamBytes() > AVR.ramBytes) throw new SizedEnough();
      onProgress?.(done++, steps);
      return card.call(step, inputs);
    },
  };
  const players = castRoles(target, seed, (setup) => (setup.role === role ? watched : new LocalRole(engine, setup)));
  const played = await playAll(target, players).catch((error: unknown) => {
    if (!(error instanceof SizedEnough)) throw error;
  });

  const memory = card.memoryUse();
  const { ramBytes } = memory;
  const fits = ramBytes <= AVR.ramBytes;
  const shown = target.phases.filter(({ hidden }) => !hidden);
  return {
    ...identity,
    phases: Object.fromEntries(
      fits && played ? shown.map((phase) => [phase.name, phaseCycles(phase, attemptsOf(played, phase))]) : [],
    ),
    ramBytes,
    flash: flashAfterUse(flash, memory),
    shortfall: fits ? null : { memory: "RAM", bytes: ramBytes - AVR.ramBytes, atLeast: false },
  };
}
