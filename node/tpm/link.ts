// Carries one command to a TPM 2.0 and its response back, over a Unix socket or a device.
import { closeSync, constants, openSync, readSync, statSync, writeSync } from "node:fs";
import { createConnection } from "node:net";
import { resolve as absolutePath } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { messageOf } from "../../common/errors.js";
import { tpmFailure } from "./failure.js";

export const HEADER_BYTES = 10;
const MAX_RESPONSE_BYTES = 4096;

/** This is the shortest limit among the systems that have Unix sockets. Node would cut a longer path silently. */
const MAX_SOCKET_PATH_BYTES = 103;

export interface TpmExchange {
  response: Buffer;
  /** The time runs from the first byte sent to the last received. */
  ms: number;
}

export interface TpmLink {
  /** The exchange rejects soon after the signal aborts. */
  exchange(command: Uint8Array, signal: AbortSignal): Promise<TpmExchange>;
  close(): void;
}

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

function isWhole(response: Buffer): boolean {
  if (response.length < HEADER_BYTES) return false;
  const size = response.readUInt32BE(2);
  if (size > MAX_RESPONSE_BYTES || size < response.length) throw new Error("what came back is no TPM 2.0 response");
  return size === response.length;
}

/** The link connects for each command, which suits servers that hang up after one and those that do not. */
export function socketLink(path: string): TpmLink {
  if (Buffer.byteLength(path) > MAX_SOCKET_PATH_BYTES) {
    throw tpmFailure(`The path of the TPM's socket is longer than ${MAX_SOCKET_PATH_BYTES} bytes: ${path}.`);
  }
  async function exchange(command: Uint8Array, signal: AbortSignal): Promise<TpmExchange> {
    let start = 0;
    let response = Buffer.alloc(0);
    const socket = createConnection({ path, signal }, () => {
      start = performance.now();
      socket.write(command);
    });
    for await (const chunk of socket) {
      response = Buffer.concat([response, chunk as Buffer]);
      if (isWhole(response)) return { response, ms: performance.now() - start };
    }
    throw new Error("it closed the connection");
  }
  return { exchange, close: () => undefined };
}

/** The device must have been opened without blocking. */
export interface TpmDevice {
  write(command: Uint8Array): void;
  /** A read gives 0, or fails with EAGAIN, while there is no response yet. */
  read(into: Buffer): number;
  close(): void;
}

function readIfReady(device: TpmDevice, into: Buffer): number {
  try {
    return device.read(into);
  } catch (error) {
    if (codeOf(error) === "EAGAIN") return 0;
    throw error;
  }
}

/** The link polls, because a read that blocks in Node's thread pool could never be given up. */
export function deviceLink(device: TpmDevice): TpmLink {
  async function exchange(command: Uint8Array, signal: AbortSignal): Promise<TpmExchange> {
    const buffer = Buffer.alloc(MAX_RESPONSE_BYTES);
    const start = performance.now();
    device.write(command);
    for (let length = 0; ; await nextTurn(undefined, { signal })) {
      length += readIfReady(device, buffer.subarray(length));
      const response = buffer.subarray(0, length);
      if (isWhole(response)) return { response, ms: performance.now() - start };
    }
  }
  return { exchange, close: () => device.close() };
}

function openDevice(path: string): TpmDevice {
  const file = openSync(path, constants.O_RDWR | constants.O_NONBLOCK | constants.O_NOCTTY);
  return {
    write: (command) => void writeSync(file, command),
    read: (into) => readSync(file, into),
    close: () => closeSync(file),
  };
}

const REASONS: Record<string, string> = {
  ENOENT: "there is no such socket or device",
  EACCES: "permission is denied",
  EBUSY: "another program holds it",
  ECONNREFUSED: "nothing listens on its socket",
  ECONNRESET: "it closed the connection",
  EPIPE: "it closed the connection",
};

export function explainLinkError(error: unknown): string {
  return REASONS[codeOf(error) ?? ""] ?? messageOf(error);
}

/** Anything but a socket or a character device is refused before a byte is written to it. */
export function openLink(path: string): TpmLink {
  try {
    const found = statSync(path);
    if (found.isCharacterDevice()) return deviceLink(openDevice(path));
    if (!found.isSocket()) throw new Error("it is neither a socket nor a device");
  } catch (cause) {
    throw tpmFailure(`Cannot open the TPM at "${path}": ${explainLinkError(cause)}.`, cause);
  }
  // Node takes a name of digits alone for a TCP port.
  return socketLink(/^[./]/.test(path) ? path : absolutePath(path));
}
