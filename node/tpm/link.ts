// Carries one command to a TPM 2.0 and its response back, over a socket or a device.
import { fork } from "node:child_process";
import { once } from "node:events";
import { closeSync, constants, openSync, realpathSync, statSync } from "node:fs";
import { createConnection, type NetConnectOpts } from "node:net";
import { basename, resolve as absolutePath } from "node:path";
import { messageOf } from "../../common/errors.js";
import { hex, number } from "../../schemes/shared/tpm2/structures.js";
import type { TpmAddress } from "./address.js";
import type { DeviceReply } from "./device-process.js";
import { tpmFailure } from "./failure.js";
import { isWhole, MAX_RESPONSE_BYTES } from "./response.js";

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
  /** This says what else the times include, if it is more than carrying bytes. */
  overhead?: string | undefined;
}

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** The simulator's frame has a request's number, a locality and a length. A response lies between a length and a zero. */
const framed = (command: Uint8Array): Buffer => Buffer.concat([hex("00000008 00"), number(command.length, 4), command]);

function unframed(received: Buffer): Buffer | undefined {
  const length = received.length >= 4 ? received.readUInt32BE() : 0;
  if (length > MAX_RESPONSE_BYTES) throw new Error("what came back is no frame of the simulator");
  return received.length >= 8 + length ? received.subarray(4, 4 + length) : undefined;
}

/** The link connects for each command, which suits servers that hang up after one and those that do not. */
function connectingLink(address: NetConnectOpts, isFramed: boolean): TpmLink {
  async function exchange(command: Uint8Array, signal: AbortSignal): Promise<TpmExchange> {
    let start = 0;
    let received = Buffer.alloc(0);
    const socket = createConnection({ ...address, signal }, () => {
      start = performance.now();
      socket.write(isFramed ? framed(command) : command);
    });
    for await (const chunk of socket) {
      received = Buffer.concat([received, chunk as Buffer]);
      const response = isFramed ? unframed(received) : received;
      if (response && isWhole(response)) return { response, ms: performance.now() - start };
      if (response && isFramed) throw new Error("its frame holds no whole response");
    }
    throw new Error("it closed the connection");
  }
  return { exchange, close: () => undefined };
}

export function socketLink(path: string): TpmLink {
  if (Buffer.byteLength(path) > MAX_SOCKET_PATH_BYTES) {
    throw tpmFailure(`The path of the TPM's socket is longer than ${MAX_SOCKET_PATH_BYTES} bytes: ${path}.`);
  }
  return connectingLink({ path }, false);
}

const MANAGER_OVERHEAD =
  "through the kernel's resource manager, which adds a load, a save and a flush of the key to each command";

function deviceLink(path: string): TpmLink {
  const device = openSync(path, constants.O_RDWR | constants.O_NOCTTY);
  const carrier = fork(new URL("./device-process.js", import.meta.url), {
    ...{ execArgv: [], serialization: "advanced" },
    stdio: ["ignore", "ignore", "ignore", device, "ipc"],
  });
  closeSync(device);
  carrier.unref();
  carrier.channel?.unref();
  const ended = new AbortController();
  const end = (): void => {
    ended.abort();
    carrier.kill("SIGKILL");
  };
  carrier.on("error", end).on("exit", end);

  async function exchange(command: Uint8Array, signal: AbortSignal): Promise<TpmExchange> {
    try {
      ended.signal.throwIfAborted();
      carrier.send(command);
      const [reply] = (await once(carrier, "message", { signal: AbortSignal.any([signal, ended.signal]) })) as [
        DeviceReply,
      ];
      if ("message" in reply) throw Object.assign(new Error(reply.message), { code: reply.code });
      return { response: Buffer.from(reply.response), ms: reply.ms };
    } catch (cause) {
      if (ended.signal.aborted) throw new Error("its device has been given up. Open it again", { cause });
      if (signal.aborted) end(); // a late response would pass for that of the next command
      throw cause;
    }
  }
  const isManaged = [path, realpathSync(path)].some((each) => /^tpmrm\d+$/.test(basename(each)));
  return { exchange, close: end, overhead: isManaged ? MANAGER_OVERHEAD : undefined };
}

const REASONS: Record<string, string> = {
  ENOENT: "there is no such socket or device",
  EACCES: "permission is denied",
  EBUSY: "another program holds it",
  EAGAIN: "other programs hold its socket",
  ECONNREFUSED: "nothing listens on its socket or port",
  ECONNRESET: "it closed the connection",
  EPIPE: "it closed the connection",
};

export function explainLinkError(error: unknown): string {
  return REASONS[codeOf(error) ?? ""] ?? messageOf(error);
}

/** Anything but a socket or a character device is refused before a byte is written to it. */
export function openLink(address: Exclude<TpmAddress, { kind: "private" }>): TpmLink {
  if (address.kind === "tcp")
    return connectingLink({ host: address.host, port: address.port, noDelay: true }, address.isFramed);
  const { path } = address;
  try {
    const found = statSync(path);
    if (found.isCharacterDevice()) return deviceLink(path);
    if (!found.isSocket()) throw new Error("it is neither a socket nor a device");
  } catch (cause) {
    throw tpmFailure(`Cannot open the TPM at "${path}": ${explainLinkError(cause)}.`, cause);
  }
  // Node takes a name of digits alone for a TCP port.
  return socketLink(/^[./]/.test(path) ? path : absolutePath(path));
}
