// The sockets of the `play` command: TCP, or a WebSocket over it.
import { once } from "node:events";
import * as http from "node:http";
import * as net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { onAbort } from "../../common/abort.js";
import { AttestlabError } from "../../common/errors.js";
import type { Connection } from "../../parties/wire/channel.js";
import { MOST_FRAME_BYTES } from "../../parties/wire/inbox.js";
import { explainSocketError, joinAddress } from "./addresses.js";

/** Two commands started together may come up in either order. */
const RETRY_FOR_MS = 5000;
const PAUSE_MS = 100;

/** A WebSocket message has room for a whole frame with its header, and for the preamble. */
const MOST_SOCKET_MESSAGE_BYTES = MOST_FRAME_BYTES + 64;

export type Address = { host: string; port: number } | { url: string };

export interface ListenOptions {
  host: string;
  port: number;
  /** Takes WebSockets in place of plain TCP, from programs and from pages of these origins. */
  origins?: string[] | undefined;
  mostConnections: number;
  timeoutMs: number;
}

export interface Listener {
  host: string;
  port: number;
  /** The address is written as a client would give it. */
  address: string;
  /** Clients wait until this is called. */
  start(onConnection: (connection: Connection, client: string) => void): Promise<void>;
  /** Takes no more clients. Those that were handed over stay connected. */
  close(): void;
}

async function webSocketsOver(
  { origins = [], timeoutMs }: ListenOptions,
  onConnection: (connection: Connection, socket: net.Socket) => void,
): Promise<(socket: net.Socket) => void> {
  const { WebSocketServer } = await import("ws");
  const server = http.createServer((_, response) => response.writeHead(426, { connection: "close" }).end());
  const deadlines = new WeakMap<net.Socket, NodeJS.Timeout>();
  new WebSocketServer({
    server,
    maxPayload: MOST_SOCKET_MESSAGE_BYTES,
    // A browser lets any page open a WebSocket to loopback, and says which page it is.
    verifyClient: ({ origin }: { origin?: string }) => origin === undefined || origins.includes(origin),
  }).on("connection", (connection, { socket }) => {
    clearTimeout(deadlines.get(socket));
    onConnection(connection, socket);
  });
  return (socket) => {
    deadlines.set(socket, setTimeout(() => socket.destroy(), timeoutMs).unref());
    server.emit("connection", socket);
    socket.resume();
  };
}

export async function listen(options: ListenOptions): Promise<Listener> {
  const [open, waiting] = [new Set<net.Socket>(), new Set<net.Socket>()];
  const forget = (socket: net.Socket): void => [open, waiting].forEach((group) => group.delete(socket));
  let take: ((socket: net.Socket) => void) | undefined;
  const server = net.createServer({ pauseOnConnect: true, allowHalfOpen: true, noDelay: true }, (socket) => {
    // Refusing the newest would let silent connections keep everyone out, so one that no run has gives way.
    if (open.size >= options.mostConnections) {
      const spare = [...open].find((each) => waiting.has(each) || each.writableEnded) ?? socket;
      spare.destroy();
      forget(spare);
      if (spare === socket) return;
    }
    for (const group of [open, waiting]) group.add(socket);
    socket.on("error", () => undefined).on("close", () => forget(socket)); // its run hears of both
    take?.(socket);
  });
  try {
    await once(server.listen(options.port, options.host), "listening");
  } catch (cause) {
    const place = joinAddress(options.host, options.port);
    throw new AttestlabError("BAD_ARGUMENT", `Cannot listen on ${place}: ${explainSocketError(cause)}.`, { cause });
  }
  server.on("error", () => undefined); // a client that could not be accepted, as when descriptors run out

  const { address, port } = server.address() as net.AddressInfo;
  return {
    host: address,
    port,
    address: `${options.origins ? "ws://" : ""}${joinAddress(address, port)}`,
    async start(onConnection) {
      const handOver = (connection: Connection, socket: net.Socket): void => {
        waiting.delete(socket);
        onConnection(connection, joinAddress(socket.remoteAddress, socket.remotePort));
      };
      take = options.origins ? await webSocketsOver(options, handOver) : (socket) => handOver(socket, socket);
      for (const socket of waiting) take(socket);
    },
    close() {
      server.close();
      for (const socket of waiting) socket.destroy();
      waiting.clear();
    },
  };
}

type ConnectOptions = { timeoutMs: number; signal: AbortSignal };

/** The run starts before anything is awaited, since a WebSocket keeps nothing for a late listener. */
async function attempt<T>(
  address: Address,
  { timeoutMs, signal }: ConnectOptions,
  start: (connection: Connection) => Promise<T>,
): Promise<{ run: Promise<T> }> {
  const socket =
    "url" in address
      ? new (await import("ws")).WebSocket(address.url, { maxPayload: MOST_SOCKET_MESSAGE_BYTES })
      : net.connect({ ...address, allowHalfOpen: true });
  const events: NodeJS.EventEmitter = socket;
  const giveUp = (): void => {
    events.emit("error", new Error("it did not answer in time"));
    if (socket instanceof net.Socket) socket.destroy();
    else socket.terminate();
  };
  const timer = setTimeout(giveUp, signal.aborted ? 0 : timeoutMs);
  const stopWatching = onAbort(signal, giveUp);
  return new Promise<{ run: Promise<T> }>((resolve, reject) => {
    events.on("error", reject).once("url" in address ? "open" : "connect", () => resolve({ run: start(socket) }));
  }).finally(() => {
    clearTimeout(timer);
    stopWatching();
  });
}

export async function withConnection<T>(
  address: Address,
  options: ConnectOptions,
  start: (connection: Connection) => Promise<T>,
): Promise<T> {
  const deadline = performance.now() + Math.min(options.timeoutMs, RETRY_FOR_MS);
  for (;;) {
    try {
      const { run } = await attempt(address, options, start);
      return run; // not awaited here: its errors are no failure to connect
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== "ECONNREFUSED" || performance.now() + PAUSE_MS > deadline) {
        const place = "url" in address ? address.url : joinAddress(address.host, address.port);
        const message = `Cannot connect to ${place}: ${explainSocketError(cause)}.`;
        throw new AttestlabError("DISCONNECTED", message, { cause });
      }
    }
    await sleep(PAUSE_MS, undefined, { signal: options.signal });
  }
}
