import { sha3_256 } from "js-sha3";
import { bigEndian32, chunksOf, toHex } from "../common/bytes.js";
import type { Target } from "../schemes/catalog/targets.js";
import type { LocalInputs } from "../schemes/shared/definition.js";
import { Conductor, type Delivery, type RecordingOptions, type Rejection, type StepRecord } from "./conductor.js";
import type { Player } from "./player.js";

/** A message is recorded as it arrived. Its bytes are exactly the wire format, with no framing. */
export interface Message extends Delivery {
  size: number;
  hex: string;
  /** The index of the step that received it. */
  receivedBy: number;
}

export interface Transcript {
  target: string;
  accepted: boolean;
  rejection: (Rejection & { explanation: string }) | null;
  /** SHA3-256 of all messages, in hex. One seed gives one fingerprint everywhere. */
  fingerprint: string;
  messages: Message[];
  /** The steps' times are those of one cold run. Take figures from a benchmark. */
  steps: StepRecord[];
}

/** Hashing this much takes some tens of milliseconds on a phone. Then a page gets its turn. */
const BYTES_BETWEEN_PAUSES = 256 * 1024;

async function fingerprintOf(messages: readonly Message[]): Promise<string> {
  const hash = sha3_256.create();
  let sincePause = 0;
  for (const { from, to, name, bytes } of messages) {
    hash.update(`${from}\0${to}\0${name}\0`).update(bigEndian32(bytes.length));
    for (const chunk of chunksOf(bytes)) {
      hash.update(chunk);
      if ((sincePause += chunk.length) < BYTES_BETWEEN_PAUSES) continue;
      sincePause = 0;
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
  return hash.hex();
}

/** Plays every phase once with the given players, up to the first rejection. */
export async function recordRun(
  target: Target,
  players: Record<string, Player>,
  inputs: LocalInputs,
  options?: RecordingOptions,
): Promise<Transcript> {
  const { rejection, steps, ...played } = await new Conductor(players, inputs, options).play(target.phases);
  // A parcel may go to two roles, so each delivery gets its own copy.
  const messages = played.messages.map((each) => ({
    ...each,
    bytes: each.bytes.slice(),
    size: each.bytes.length,
    hex: toHex(each.bytes),
  }));
  return {
    target: target.name,
    accepted: !rejection,
    rejection: rejection
      ? { ...rejection, explanation: target.scheme.notes.checks[rejection.failedCheck] ?? "" }
      : null,
    fingerprint: await fingerprintOf(messages),
    messages,
    steps,
  };
}

type FieldBytes = { name: string; start: number; bytes: Uint8Array };

/** The bytes of each field are a view of the message's own. */
export function cutIntoFields({ bytes, fields }: Pick<Delivery, "bytes" | "fields">): FieldBytes[] {
  return fields.map(({ name, end }, at) => {
    const start = fields[at - 1]?.end ?? 0;
    return { name, start, bytes: bytes.subarray(start, end) };
  });
}
