// What crosses the wire: a preamble, and then frames of a type byte, a big-endian 32-bit length and a body.
import * as v from "valibot";
import { bigEndian32, joinBytes } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";

const PLAY_VERSION = 2;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const PREAMBLE = joinBytes(encoder.encode("attestlab"), Uint8Array.of(PLAY_VERSION));
export const HEADER_BYTES = 5;

/** This bounds every frame but a message, and a message's three names together. */
export const MOST_CONTROL_BYTES = 4096;

/** The types are in the order of their bytes, from 1. */
const FRAME_TYPES = ["hello", "message", "done", "rejected", "error", "progress", "end"] as const;
export type FrameType = (typeof FRAME_TYPES)[number];

/** The other side's words reach logs and terminals. */
const text = (most: number): v.GenericSchema<string> =>
  v.pipe(v.string(), v.maxLength(most), v.regex(/^[^\p{C}\p{Zl}\p{Zp}]*$/u));
const name = text(200);
const names = v.pipe(v.array(name), v.maxLength(16));
const hex32 = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const helloSchema = v.object({
  target: name,
  /** The rounds are null if the target has none. */
  rounds: v.nullable(v.number()),
  roles: names,
  /** The side proposes these whole runs. */
  runs: v.pipe(v.array(names), v.maxLength(8)),
  /** The side follows the other's proposal among these phases. */
  follows: names,
  /** A verifier or a reader sends 32 fresh bytes. */
  nonce: v.nullable(hex32),
  /** The side names the public key that it made or pinned, by its SHA3-256. */
  key: v.nullable(hex32),
});

const JSON_BODIES = {
  hello: helloSchema,
  done: v.object({ phase: name }),
  rejected: v.object({ phase: name, role: name, step: name, failedCheck: name }),
  error: v.object({ code: name, message: text(1000) }),
  progress: v.object({ done: count, total: count }),
  end: v.object({}),
};

export type Hello = v.InferOutput<typeof helloSchema>;

export interface WireMessage {
  from: string;
  to: string;
  name: string;
  bytes: Uint8Array;
}

type JsonFrames = { [Type in keyof typeof JSON_BODIES]: { type: Type } & v.InferOutput<(typeof JSON_BODIES)[Type]> };
export type Frame = JsonFrames[keyof JsonFrames] | ({ type: "message" } & WireMessage);

export function badFrame(what: string): AttestlabError {
  return new AttestlabError("BAD_FRAME", `The other side sent ${what}.`);
}

export function encodeFrame(frame: Frame): Uint8Array<ArrayBuffer> {
  const body =
    frame.type === "message"
      ? [encoder.encode(`${frame.from}\0${frame.to}\0${frame.name}\0`), frame.bytes]
      : [encoder.encode(JSON.stringify({ ...frame, type: undefined }))];
  const length = body.reduce((total, part) => total + part.length, 0);
  return joinBytes(Uint8Array.of(FRAME_TYPES.indexOf(frame.type) + 1), bigEndian32(length), ...body);
}

/** Takes as much of the preamble as has come, so that another protocol is told apart by its first byte. */
export function checkPreamble(start: Uint8Array): void {
  const versionAt = PREAMBLE.length - 1;
  if (start.subarray(0, versionAt).some((byte, at) => byte !== PREAMBLE[at])) {
    throw badFrame("bytes that are not attestlab's framing");
  }
  const version = start[versionAt] ?? PLAY_VERSION;
  if (version !== PLAY_VERSION) {
    const reason = `The other side speaks version ${version} of the framing, and this one version ${PLAY_VERSION}.`;
    throw new AttestlabError("MISMATCH", reason);
  }
}

export function decodeHeader(header: Uint8Array): { type: FrameType; length: number } {
  const view = new DataView(header.buffer, header.byteOffset, HEADER_BYTES);
  const type = FRAME_TYPES[view.getUint8(0) - 1];
  if (type === undefined) throw badFrame(`a frame of the unknown type ${view.getUint8(0)}`);
  return { type, length: view.getUint32(1) };
}

function decodeMessage(body: Uint8Array): Frame {
  let at = 0;
  const nextName = (): string => {
    const end = body.subarray(0, MOST_CONTROL_BYTES).indexOf(0, at);
    const found = decoder.decode(body.subarray(at, Math.max(at, end)));
    if (end < 0 || !v.is(name, found)) throw badFrame("a message without its three names");
    at = end + 1;
    return found;
  };
  return { type: "message", from: nextName(), to: nextName(), name: nextName(), bytes: body.subarray(at) };
}

export function decodeBody(type: FrameType, body: Uint8Array): Frame {
  if (type === "message") return decodeMessage(body);
  try {
    return { ...v.parse(JSON_BODIES[type], JSON.parse(decoder.decode(body))), type } as Frame;
  } catch {
    throw badFrame(`a malformed "${type}" frame`);
  }
}
