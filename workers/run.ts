import { refuseArgument } from "../common/errors.js";
import * as opt from "../common/options.js";
import { checkRevocable, SETTING_OPTIONS } from "../schemes/catalog/settings.js";
import {
  describeTarget,
  requireProtocol,
  resolveTarget,
  withSettings,
  type Target,
  type TargetInfo,
} from "../schemes/catalog/targets.js";
import { INPUT_OPTIONS, localInputs } from "../schemes/shared/local-inputs.js";
import { PCR_BYTES, readPcrs, readPcrValues } from "../schemes/shared/tpm2/pcrs.js";
import { chooseBuild, type Build } from "../wasm/bindings/loader.js";
import {
  EndorsementGate,
  EXPECTED_OPTION,
  PCRS_OPTION,
  quoteInput,
  requireBootState,
  ROOTS_OPTIONS,
} from "./boot-state.js";
import { castRoles, programOf, setupOf } from "./cast.js";
import type { EmulatedPlayer, EmulatedRun } from "./chips/emulated-player.js";
import type { ChipName } from "./chips/specification.js";
import type { RecordingOptions } from "./conductor.js";
import { standInPlayers, StoppablePlayer, type Player, type StandIn } from "./player.js";
import { withWorkers, type Register } from "./remote.js";
import { inTurn } from "./run-queue.js";
import { recordRun, type Transcript } from "./transcript.js";
import { WorkerPlayer } from "./worker-player.js";

const RUN_OPTIONS = {
  ...INPUT_OPTIONS,
  ...SETTING_OPTIONS,
  ...ROOTS_OPTIONS,
  ...PCRS_OPTION,
  ...EXPECTED_OPTION,
  /** Any text will do as a seed. It makes the run repeatable, and its keys public. */
  seed: opt.text,
  /** Gives each step's intermediate values, secrets included. It needs a seed. */
  inspect: opt.flag,
  /** False picks the scalar build. */
  simd: opt.flag,
  /** Plays its role in place of the core. A seed does not reach it. */
  standIn: opt.unchecked<StandIn>(),
  /** An emulated chip plays the card or the TPM, which takes seconds or minutes. It sends the same bytes. */
  device: opt.unchecked<ChipName>(),
  /** This is called now and then with the emulated chip's cycles so far. */
  onCycles: opt.callback<(cycles: number) => void>(),
  signal: opt.signal,
  /** May return other bytes to deliver in place of a message. */
  tamper: opt.callback<RecordingOptions["tamper"]>(),
  /** This is called after each step. */
  onProgress: opt.callback<RecordingOptions["onProgress"]>(),
  /** This is called during a long step, such as a search for primes. */
  onStepProgress: opt.callback<(role: string, done: number, total: number) => void>(),
};

export type RunOptions = opt.OptionsOf<typeof RUN_OPTIONS>;

export interface RunResult extends Transcript, Pick<TargetInfo, "implementation" | "settings" | "facts" | "strength"> {
  build: Build;
  seed: string | null;
  /** This is present only if a role was not played by the core. */
  standIn?: Pick<StandIn, "role" | "label">;
  /** This is present only if a role was emulated. */
  device?: EmulatedRun;
  /** This is present only if the verifier asked for a quote. */
  quote?: QuotedRegisters;
}

export interface QuotedRegisters {
  pcrs: number[];
  /** The verifier expected these values, in hex. */
  values: Record<number, string>;
  /** With no `expectedPcrs` it expects what the TPM held just before the run, which proves no boot state. */
  valuesFrom: "user" | "tpm";
}

async function registersFor(
  target: Target,
  { pcrs, expectedPcrs, standIn }: RunOptions,
): Promise<QuotedRegisters | undefined> {
  if (pcrs === undefined && expectedPcrs === undefined) return undefined;
  requireBootState(target, "quotes");
  if (expectedPcrs !== undefined) {
    const values = readPcrValues(expectedPcrs, pcrs);
    return { pcrs: Object.keys(values).map(Number), values, valuesFrom: "user" };
  }
  const registers = readPcrs(pcrs ?? []);
  const zeros = Object.fromEntries(registers.map((register) => [register, "00".repeat(PCR_BYTES)]));
  return { pcrs: registers, values: (await standIn?.readPcrs?.(registers)) ?? zeros, valuesFrom: "tpm" };
}

/** Runs every phase of a target once, with each role in a worker of its own. Beyond four at once, runs wait. */
export async function run(targetName: string, options: RunOptions = {}): Promise<RunResult> {
  opt.check(RUN_OPTIONS, options);
  const target = resolveTarget(targetName);
  checkRevocable([target], options);
  return runTarget(withSettings(target, options), options);
}

/** Runs a target that has its settings, and perhaps phases of the caller's own. */
export async function runTarget(target: Target, options: RunOptions): Promise<RunResult> {
  if (options.inspect && options.seed === undefined) {
    refuseArgument("inspect shows secrets, so it needs a seed, whose keys are public anyway.");
  }
  requireProtocol(target);
  const build = chooseBuild(options.simd);
  const { standIn } = options;
  const [substitute] = standInPlayers(standIn, [target]);
  if (options.endorsementKey !== undefined && options.roots === undefined)
    refuseArgument("endorsementKey goes with roots.");
  const gate =
    options.roots === undefined ? undefined : new EndorsementGate(target, options.roots, options.endorsementKey);
  const quote = await registersFor(target, options);
  const inputs = { ...localInputs(options), quote: quote && quoteInput(quote.pcrs, quote.values) };
  const chips = options.device === undefined ? undefined : await import("./chips/emulated-player.js");
  const firmware = await chips?.firmwareForRun(target, options);
  const play = async (register: Register): Promise<Transcript & Pick<RunResult, "device">> => {
    let emulated: EmulatedPlayer | undefined;
    const players = castRoles(target, options.seed, (setup): Player => {
      if (chips && setup.role === firmware?.role) {
        emulated = new chips.EmulatedPlayer(firmware, setup, options.onCycles);
        return register(emulated);
      }
      if (substitute && setup.role === standIn?.role) return register(new StoppablePlayer(substitute, setup.role));
      const player = new WorkerPlayer(
        programOf(target, build),
        setupOf(target, setup.role, options.seed, options.inspect),
      );
      player.worker.onProgress((done, total) => options.onStepProgress?.(setup.role, done, total));
      register(player);
      return gate && setup.role === "issuer" ? gate.before(player) : player;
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
    ...(quote && { quote }),
  };
}
