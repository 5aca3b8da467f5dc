import { localInputs, type InputOptions } from "../schemes/local-inputs.js";
import { SETTING_NAMES, withSettings, type GivenSettings } from "../schemes/settings.js";
import { describeTarget, resolveTarget, type Target, type TargetInfo } from "../schemes/targets.js";
import { AttestlabError } from "../wasm/bindings/errors.js";
import { chooseBuild, type Build } from "../wasm/bindings/loader.js";
import { checkOptionNames } from "../wasm/bindings/spelling.js";
import type { AvrPlayer, EmulatedRun } from "./avr/avr-player.js";
import { castRoles, forInspection, programOf } from "./cast.js";
import { standInPlayers, StoppablePlayer, type StandIn } from "./player.js";
import { withWorkers, type Register } from "./remote.js";
import { inTurn } from "./run-queue.js";
import { recordRun, type RecordingOptions, type Transcript } from "./transcript.js";
import { WorkerPlayer } from "./worker-player.js";

export interface RunOptions extends InputOptions, RecordingOptions, GivenSettings {
  /** Any text. It makes the run repeatable, and its keys public. */
  seed?: string | undefined;
  /** Gives each step's intermediate values, secrets included. It needs a seed. */
  inspect?: boolean | undefined;
  /** False picks the scalar build. */
  simd?: boolean | undefined;
  /** Plays its role in place of the core. A seed does not reach it. */
  standIn?: StandIn | undefined;
  /** "avr" plays the card on an emulated ATmega1284P, which takes seconds. It sends the same bytes. */
  device?: "avr" | undefined;
  /** Called now and then with the emulated card's cycles so far. */
  onCycles?: ((cycles: number) => void) | undefined;
  signal?: AbortSignal | undefined;
  /** Called during a long step, such as a search for primes. */
  onStepProgress?: ((role: string, done: number, total: number) => void) | undefined;
}

export interface RunResult extends Transcript, Pick<TargetInfo, "implementation" | "settings" | "facts" | "strength"> {
  build: Build;
  seed: string | null;
  /** Only if a role was not played by the core. */
  standIn?: Pick<StandIn, "role" | "label">;
  /** Only if the card was emulated. */
  device?: EmulatedRun;
}

const RUN_OPTIONS = [
  "seed",
  "inspect",
  "message",
  "basename",
  "simd",
  "standIn",
  "device",
  "onCycles",
  "signal",
  "onProgress",
  "onStepProgress",
  "tamper",
];

/** Runs every phase of a target once, with each role in a worker of its own. Beyond four at once, runs wait. */
export async function run(targetName: string, options: RunOptions = {}): Promise<RunResult> {
  checkOptionNames(options, [...RUN_OPTIONS, ...SETTING_NAMES]);
  return runTarget(withSettings(resolveTarget(targetName), options), options);
}

/** The same for a target that has its settings, and perhaps phases of the caller's own. */
export async function runTarget(target: Target, options: RunOptions): Promise<RunResult> {
  if (options.inspect && options.seed === undefined) {
    throw new AttestlabError(
      "BAD_ARGUMENT",
      "inspect shows secrets, so it needs a seed, whose keys are public anyway.",
    );
  }
  if (target.scheme.family === "primitive") {
    throw new AttestlabError(
      "BAD_ARGUMENT",
      `${target.name} is a building block with no messages. Time it with bench.`,
    );
  }
  const inputs = localInputs(options);
  const build = chooseBuild(options.simd);
  const { standIn } = options;
  const [substitute] = standInPlayers(standIn, [target]);
  const avr = options.device === undefined ? undefined : await import("./avr/avr-player.js");
  const firmware = await avr?.firmwareForRun(target, options);
  const play = async (register: Register): Promise<Transcript & Pick<RunResult, "device">> => {
    let emulated: AvrPlayer | undefined;
    const players = castRoles(target, options.seed, (setup) => {
      if (avr && setup.role === firmware?.role) {
        emulated = new avr.AvrPlayer(firmware, setup, options.onCycles);
        return register(emulated);
      }
      if (substitute && setup.role === standIn?.role) return register(new StoppablePlayer(substitute, setup.role));
      const player = new WorkerPlayer(programOf(target, build), options.inspect ? forInspection(setup) : setup);
      player.onProgress((done, total) => options.onStepProgress?.(setup.role, done, total));
      return register(player);
    });
    const recorded = await recordRun(target, players, inputs, options);
    return { ...recorded, ...(emulated && { device: await emulated.summarise(recorded.steps) }) };
  };
  const transcript = await inTurn(options.signal, () => withWorkers(options.signal, play));
  const { implementation, settings, facts, strength } = describeTarget(target);
  return {
    ...transcript,
    implementation,
    settings,
    facts,
    strength,
    build,
    seed: options.seed ?? null,
    ...(standIn && { standIn: { role: standIn.role, label: standIn.label } }),
  };
}
