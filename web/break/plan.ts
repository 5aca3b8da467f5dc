// Which message is attacked and how, as the address says it or by default.
import { runTarget, type RunResult } from "../../workers/run.js";
import type { Message } from "../../workers/transcript.js";
import { sceneOf, type Scene } from "../flows/runs.js";
import { countWithin, type ViewState } from "../shell/address.js";
import { chosenKey } from "../ui/controls.js";
import * as interference from "./interference.js";

export type Mode = "alter" | "replay" | "swap";

export interface Plan {
  mode: Mode;
  /** The message with this index is attacked. */
  index: number;
  field: number;
  change: interference.Change;
  /** A replay goes on with the sender's later messages. */
  goesOn: boolean;
}

export interface PlanProps {
  scene: Scene;
  plan: Plan;
}

export const canAttack = (mode: Mode, message: Message): boolean =>
  message.size > 0 && (mode !== "replay" || interference.isSecondUse(message));

/** Chooses the proof's last message to alter, its sender's first to replay, or the public key to swap. */
function defaultMessage(mode: Mode, { target, transcript: { messages } }: Scene): number {
  const recurs = ({ phase }: Message): boolean => target.phases.some(({ name, repeats }) => repeats && name === phase);
  const signature = messages.findLastIndex(({ name }) => name === "signature");
  const proof = signature >= 0 ? signature : messages.findLastIndex((message) => message.size > 0 && recurs(message));
  const last = messages[proof];
  if (mode === "alter" || !last) return proof;
  if (mode === "replay")
    return messages.findIndex((message) => canAttack(mode, message) && interference.sameRoute(message, last));
  const key = messages.findIndex(({ name, to }) => name === "public-key" && to === last.to);
  return key >= 0 ? key : proof;
}

export function readPlan(mode: Mode, scene: Scene, state: ViewState): Plan {
  const { messages } = scene.transcript;
  const asked = (countWithin(state.get("message"), 1, messages.length) ?? 0) - 1;
  const index = messages[asked] && canAttack(mode, messages[asked]) ? asked : defaultMessage(mode, scene);
  return {
    mode,
    index,
    field: (countWithin(state.get("field"), 1, messages[index]?.fields.length ?? 0) ?? 1) - 1,
    change: chosenKey(interference.CHANGES, state.get("change")),
    goesOn: state.get("only") === undefined,
  };
}

/** Repeats the scene's run under attack, with the same coins. */
export async function runAttack(plan: Plan, { target, transcript }: Scene, signal: AbortSignal): Promise<RunResult> {
  const { mode, index, field, change, goesOn } = plan;
  const seed = transcript.seed ?? "";

  async function makeTamper(): Promise<interference.TamperHook> {
    if (mode === "alter") return interference.altering(index, field, change);
    if (mode === "replay") return interference.replaying(index, goesOn, transcript.messages);
    const stranger = await sceneOf(target, { seed: `${seed}, a stranger` }, signal);
    return interference.swapping(index, transcript.messages, stranger.transcript.messages);
  }

  return runTarget(target, { seed, signal, tamper: await makeTamper() });
}
