// Which message is attacked and how, as the address says it or by default.
import { runTarget, type RunResult } from "../../workers/run.js";
import type { Message } from "../../workers/transcript.js";
import { sceneOf } from "../flows/runs.js";
import type { Scene } from "../flows/scene.js";
import { readCount, type Place } from "../shell/address.js";
import { chosenKey } from "../ui/fields.js";
import {
  altering,
  CHANGES,
  isSecondUse,
  replaying,
  sameRoute,
  swapping,
  type Change,
  type Tamper,
} from "./interference.js";

export type Mode = "alter" | "replay" | "swap";

export interface Plan {
  mode: Mode;
  /** Of the message. */
  index: number;
  field: number;
  change: Change;
  /** A replay goes on with the sender's later messages. */
  goesOn: boolean;
}

export const canAttack = (mode: Mode, message: Message): boolean =>
  message.size > 0 && (mode !== "replay" || isSecondUse(message));

/** The proof's last message, the first of those that its sender could replay, or the key that is checked against. */
function telling(mode: Mode, { target, transcript: { messages } }: Scene): number {
  const recurs = ({ phase }: Message): boolean => target.phases.some(({ name, repeats }) => repeats && name === phase);
  const signature = messages.findLastIndex(({ name }) => name === "signature");
  const proof = signature >= 0 ? signature : messages.findLastIndex((message) => message.size > 0 && recurs(message));
  const last = messages[proof];
  if (mode === "alter" || !last) return proof;
  if (mode === "replay") return messages.findIndex((message) => canAttack(mode, message) && sameRoute(message, last));
  const key = messages.findIndex(({ name, to }) => name === "public-key" && to === last.to);
  return key >= 0 ? key : proof;
}

export function readPlan(mode: Mode, scene: Scene, place: Place): Plan {
  const { messages } = scene.transcript;
  const asked = (readCount(place.get("message"), 1, messages.length) ?? 0) - 1;
  const index = messages[asked] && canAttack(mode, messages[asked]) ? asked : telling(mode, scene);
  return {
    mode,
    index,
    field: (readCount(place.get("field"), 1, messages[index]?.fields.length ?? 0) ?? 1) - 1,
    change: chosenKey(CHANGES, place.get("change")),
    goesOn: place.get("only") === undefined,
  };
}

/** The scene's run again, with the same coins, under attack. */
export async function carryOut(plan: Plan, { target, transcript }: Scene, signal: AbortSignal): Promise<RunResult> {
  const { mode, index, field, change, goesOn } = plan;
  const seed = transcript.seed ?? "";

  async function makeTamper(): Promise<Tamper> {
    if (mode === "alter") return altering(index, field, change);
    if (mode === "replay") return replaying(index, goesOn, transcript.messages);
    const stranger = await sceneOf(target, { seed: `${seed}, a stranger` }, signal);
    return swapping(index, transcript.messages, stranger.transcript.messages);
  }

  return runTarget(target, { seed, signal, tamper: await makeTamper() });
}
