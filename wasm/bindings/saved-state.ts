// A saved role: a line of JSON that says whose state it is, the state from C, and SHA3-256 of both.
import { sha3_256 } from "js-sha3";
import * as z from "zod/mini";
import { joinBytes, toHex } from "./bytes.js";
import { MAX_INPUT_BYTES } from "./core.js";
import { AttestlabError } from "./errors.js";

const FORMAT = "attestlab-state";
const VERSION = 1;
const CHECKSUM_BYTES = 32;
const MAX_HEADER_BYTES = 1024;
const NEWLINE = 0x0a;

const Signature = z.object({ format: z.literal(FORMAT), version: z.int() });
const Owner = z.object({ scheme: z.string(), role: z.string(), set: z.string(), options: z.array(z.string()) });

export type StateOwner = z.infer<typeof Owner>;

export function wrapState(owner: StateOwner, state: Uint8Array): Uint8Array {
  const header = new TextEncoder().encode(`${JSON.stringify({ format: FORMAT, version: VERSION, ...owner })}\n`);
  const covered = joinBytes(header, state);
  return joinBytes(covered, new Uint8Array(sha3_256.arrayBuffer(covered)));
}

function refuse(reason: string): never {
  throw new AttestlabError("BAD_STATE", `Cannot load the state: ${reason}.`);
}

function parseLine(line: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(line));
  } catch {
    return undefined;
  }
}

export function unwrapState(saved: Uint8Array): { owner: StateOwner; state: Uint8Array } {
  const stateStart = saved.subarray(0, MAX_HEADER_BYTES).indexOf(NEWLINE) + 1;
  const header = parseLine(saved.subarray(0, stateStart));
  const signature = Signature.safeParse(header);
  if (!signature.success) refuse("these bytes did not come from save(), or were converted as text");
  if (signature.data.version > VERSION) {
    refuse(`it has format version ${signature.data.version}, and this attestlab reads up to ${VERSION}`);
  }
  if (saved.length > MAX_INPUT_BYTES) refuse("it is larger than 4 MiB");

  const stateEnd = Math.max(stateStart, saved.length - CHECKSUM_BYTES);
  const owner = Owner.safeParse(header);
  const intact = sha3_256(saved.subarray(0, stateEnd)) === toHex(saved.subarray(stateEnd));
  if (!intact || !owner.success) refuse("it is damaged or cut short");
  return { owner: owner.data, state: saved.subarray(stateStart, stateEnd) };
}
