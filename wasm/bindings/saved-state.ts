// A saved role: a line of JSON that says whose state it is, the state from C, and SHA3-256 of both.
import { sha3_256 } from "js-sha3";
import { joinBytes, toHex } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import type { Choice } from "./binding.js";

const FORMAT = "attestlab-state";
const VERSION = 1;
const CHECKSUM_BYTES = 32;
const MAX_HEADER_BYTES = 1024;
/** The longest lists that a role can hold take less than 200 MiB. */
const MAX_STATE_BYTES = 256 * 1024 * 1024;
const NEWLINE = 0x0a;

export interface StateOwner extends Choice {
  scheme: string;
  role: string;
}

// Role.load checks the owner's values.
type Header = StateOwner & { format?: unknown; version?: unknown };

export function wrapState(owner: StateOwner, state: Uint8Array): Uint8Array {
  const header = new TextEncoder().encode(`${JSON.stringify({ format: FORMAT, version: VERSION, ...owner })}\n`);
  if (header.length + state.length + CHECKSUM_BYTES > MAX_STATE_BYTES) {
    const reason = `Cannot save the ${owner.role}: it holds ${state.length} bytes, and only 256 MiB could be loaded again.`;
    throw new AttestlabError("LIMIT", reason);
  }
  const covered = joinBytes(header, state);
  return joinBytes(covered, new Uint8Array(sha3_256.arrayBuffer(covered)));
}

function refuse(reason: string): never {
  throw new AttestlabError("BAD_STATE", `Cannot load the state: ${reason}.`);
}

function parseLine(line: Uint8Array): Header | null {
  try {
    return JSON.parse(new TextDecoder().decode(line)) as Header | null;
  } catch {
    return null;
  }
}

function namesAnOwner({ scheme, role, set, options, settings = {} }: Header): boolean {
  if (!Array.isArray(options) || typeof settings !== "object" || settings === null) return false;
  const names: unknown[] = [scheme, role, set, ...(options as unknown[])];
  return names.every((name) => typeof name === "string") && Object.values(settings).every(Number.isFinite);
}

export function unwrapState(saved: Uint8Array): { owner: StateOwner; state: Uint8Array } {
  const stateStart = saved.subarray(0, MAX_HEADER_BYTES).indexOf(NEWLINE) + 1;
  const header = parseLine(saved.subarray(0, stateStart));
  if (header?.format !== FORMAT || typeof header.version !== "number") {
    refuse("these bytes did not come from save(), or were converted as text");
  }
  if (header.version > VERSION) {
    refuse(`it has format version ${header.version}, and this attestlab reads up to ${VERSION}`);
  }
  if (saved.length > MAX_STATE_BYTES) refuse("it is larger than 256 MiB");

  const stateEnd = Math.max(stateStart, saved.length - CHECKSUM_BYTES);
  if (sha3_256(saved.subarray(0, stateEnd)) !== toHex(saved.subarray(stateEnd))) refuse("it is damaged or cut short");
  if (!namesAnOwner(header)) refuse("it does not say whose state it is");
  return { owner: header, state: saved.subarray(stateStart, stateEnd) };
}
