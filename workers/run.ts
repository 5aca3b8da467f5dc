import { localInputs, type InputOptions } from "../schemes/local-inputs.js";
import { resolveTarget } from "../schemes/targets.js";
import { AttestlabError } from "../wasm/bindings/errors.js";
import { chooseBuild, type Build } from "../wasm/bindings/loader.js";
import { checkOptionNames } from "../wasm/bindings/spelling.js";
import { castRoles, moduleOf } from "./cast.js";
import { withWorkers } from "./remote.js";
import { recordRun, type RecordingOptions, type Transcript } from "./transcript.js";
import { WorkerPlayer } from "./worker-player.js";

export interface RunOptions extends InputOptions, RecordingOptions {
  /** Any text. It makes the run repeatable, and its keys public. */
  seed?: string | undefined;
  /** False picks the scalar build. */
  simd?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

export interface RunResult extends Transcript {
  build: Build;
  seed: string | null;
}

/** Runs every phase of a target once, with each role in a worker of its own. */
export async function run(targetName: string, options: RunOptions = {}): Promise<RunResult> {
  checkOptionNames(options, ["seed", "message", "basename", "simd", "signal", "onProgress", "tamper"]);
  const target = resolveTarget(targetName);
  if (target.scheme.family === "primitive") {
    throw new AttestlabError(
      "BAD_ARGUMENT",
      `${target.name} is a building block with no messages. Time it with bench.`,
    );
  }
  const inputs = localInputs(options);
  const build = chooseBuild(options.simd);
  const transcript = await withWorkers(options.signal, (register) => {
    const players = castRoles(target, options.seed, (setup) =>
      register(new WorkerPlayer(moduleOf(target, build), setup)),
    );
    return recordRun(target, players, inputs, options);
  });
  return { ...transcript, build, seed: options.seed ?? null };
}
