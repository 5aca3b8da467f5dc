// A page cannot reach a TPM, so it draws a real one from a recording. The verifier is not recorded, and judges live.
import { fromHex } from "../../common/bytes.js";
import { describeTarget, type Target } from "../../schemes/catalog/targets.js";
import { localInputs } from "../../schemes/shared/local-inputs.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { quoteInput } from "../../workers/boot-state.js";
import { castRoles, programOf, setupOf } from "../../workers/cast.js";
import type { Player } from "../../workers/player.js";
import { withWorkers } from "../../workers/remote.js";
import type { RunResult } from "../../workers/run.js";
import { recordRun } from "../../workers/transcript.js";
import { WorkerPlayer } from "../../workers/worker-player.js";
import recording from "../data/swtpm.json" with { type: "json" };

function recordedPlayer(role: string): Player {
  const replies = recording.run.replies.filter((reply) => reply.role === role);
  return {
    call() {
      const reply = replies.shift();
      if (!reply) throw new Error(`The recording has no more steps of the ${role}.`);
      const { name, hex, fields, parts } = reply;
      return {
        outcome: { accepted: true, name, bytes: fromHex(hex), fields },
        spans: parts.map((part) => ({ name: part, ms: 0 })),
      };
    },
  };
}

/** The verifier has the recorded run's seed, so it draws the nonce that the TPM answered. */
export async function replayRecording(target: Target, signal: AbortSignal): Promise<RunResult> {
  const { seed, expectedPcrs } = recording.run;
  const build = chooseBuild(undefined);
  const inputs = { ...localInputs({}), quote: quoteInput(Object.keys(expectedPcrs).join(), expectedPcrs) };
  const transcript = await withWorkers(signal, (register) => {
    const players = castRoles(target, seed, ({ role }) =>
      role === "verifier"
        ? register(new WorkerPlayer(programOf(target, build), setupOf(target, role, seed)))
        : recordedPlayer(role),
    );
    return recordRun(target, players, inputs);
  });
  const { implementation, settings, facts, strength } = describeTarget(target);
  const standIn = { role: "tpm", label: `${recording.label}, in a recording` };
  return { ...transcript, implementation, settings, facts, strength, build, seed, standIn };
}
