import { sha3_256 } from "js-sha3";
import type { LocalInputs } from "../schemes/definition.js";
import type { Target } from "../schemes/targets.js";
import { bigEndian32, chunksOf, toHex, viewBytes, type Bytes } from "../wasm/bindings/bytes.js";
import type { Field } from "../wasm/bindings/outcome.js";
import { Conductor, type Delivery, type Listener, type Rejection, type StepRecord } from "./conductor.js";
import type { Player } from "./player.js";

/** A message as it arrived. Its bytes are exactly the wire format, with no framing. */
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
  /** Their times are those of one cold run. Take figures from a benchmark. */
  steps: StepRecord[];
}

export interface RecordingOptions {
  /** May return other bytes to deliver in place of a message. */
  tamper?: ((message: Delivery, index: number) => Bytes | undefined) | undefined;
  /** Called after each step. */
  onProgress?: ((step: StepRecord) => void) | undefined;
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

/** Keeps the fields tiling a message that was cut short or extended. */
function refitFields(fields: readonly Field[], length: number): Field[] {
  const begun = fields.filter((_, at) => (fields[at - 1]?.end ?? 0) < length);
  const fitted = begun.map(({ name, end }) => ({ name, end: Math.min(end, length) }));
  return (fitted.at(-1)?.end ?? 0) < length ? [...fitted, { name: "extra", end: length }] : fitted;
}

/** Plays every phase once with the given players, up to the first rejection. */
export async function recordRun(
  target: Target,
  players: Record<string, Player>,
  inputs: LocalInputs,
  { tamper, onProgress }: RecordingOptions = {},
): Promise<Transcript> {
  const messages: Message[] = [];
  const steps: StepRecord[] = [];
  const listener: Listener = {
    onMessage(delivery) {
      // A parcel may go to two roles, so each delivery gets its own copy.
      const altered = tamper?.({ ...delivery, bytes: delivery.bytes.slice() }, messages.length);
      const bytes = viewBytes(altered ?? delivery.bytes, "What tamper returns").slice();
      const fields = altered === undefined ? delivery.fields : refitFields(delivery.fields, bytes.length);
      messages.push({ ...delivery, bytes, fields, size: bytes.length, hex: toHex(bytes), receivedBy: steps.length });
      return bytes;
    },
    onStep(step) {
      steps.push(step);
      onProgress?.(step);
    },
  };

  const conductor = new Conductor(players, inputs, listener);
  let rejection: Rejection | undefined;
  for (const phase of target.phases) rejection ??= await conductor.play(phase);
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

/** Each field with its own bytes. */
export function cutIntoFields({
  bytes,
  fields,
}: Pick<Delivery, "bytes" | "fields">): { name: string; start: number; bytes: Uint8Array }[] {
  return fields.map(({ name, end }, at) => {
    const start = fields[at - 1]?.end ?? 0;
    return { name, start, bytes: bytes.subarray(start, end) };
  });
}
