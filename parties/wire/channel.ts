// Makes one stream of bytes out of a duplex stream, a WebSocket or a MessagePort.
import { viewBytes, type Bytes } from "../../common/bytes.js";
import { AttestlabError, messageOf } from "../../common/errors.js";

/** The other side gets this long to read our last frame. Closing a socket at once can discard it. */
const LINGER_MS = 2000;

const SOCKET_CONNECTING = 0;
const SOCKET_OPEN = 1;

interface NodeDuplex {
  readonly destroyed?: boolean;
  on(event: string, listener: (value: unknown) => void): unknown;
  write(bytes: Uint8Array): unknown;
  end(): unknown;
  destroy(): unknown;
  resume(): unknown;
  setNoDelay?(noDelay: boolean): unknown;
}

interface WebDuplex {
  readable: ReadableStream<Uint8Array>;
  writable: WritableStream<Uint8Array>;
}

interface Evented {
  addEventListener(type: never, listener: never): unknown;
  close(): unknown;
}

interface Socket extends Evented {
  readonly readyState: number;
  binaryType: string;
  send(bytes: Uint8Array<ArrayBuffer>): unknown;
  /** Only the `ws` package has it. */
  terminate?(): unknown;
}

interface Port extends Evented {
  postMessage(bytes: Uint8Array): unknown;
  start(): unknown;
}

/** A Node duplex stream such as a socket, a pair of web streams, a WebSocket or a MessagePort. */
export type Connection = NodeDuplex | WebDuplex | Socket | Port;

export interface ChannelListener {
  onBytes(bytes: Uint8Array): void;
  onEnd(error: AttestlabError): void;
}

export interface Channel {
  send(bytes: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

function hungUp(cause?: unknown): AttestlabError {
  const reason = cause === undefined ? "The other side hung up" : `The connection failed (${messageOf(cause)})`;
  return new AttestlabError("DISCONNECTED", `${reason} before the run was over.`, { cause });
}

function deliver(data: unknown, listener: ChannelListener): void {
  let bytes: Uint8Array;
  try {
    bytes = viewBytes(data as Bytes, "A message");
  } catch (cause) {
    return listener.onEnd(
      new AttestlabError("BAD_FRAME", "The other side sent something other than bytes.", { cause }),
    );
  }
  listener.onBytes(bytes);
}

function afterLingering(work: () => unknown): void {
  (setTimeout(work, LINGER_MS) as { unref?(): void }).unref?.();
}

function listen(target: Evented, type: string, listener: (event: { data?: unknown; message?: string }) => void): void {
  target.addEventListener(type as never, listener as never);
}

function overNodeStream(stream: NodeDuplex, listener: ChannelListener): Channel {
  stream.setNoDelay?.(true); // or each small frame would wait for the last one's acknowledgement
  stream.on("data", (data: unknown) => deliver(data, listener));
  stream.on("error", (cause: unknown) => listener.onEnd(hungUp(cause)));
  for (const event of ["end", "close"]) stream.on(event, () => listener.onEnd(hungUp()));
  stream.resume();
  if (stream.destroyed) listener.onEnd(hungUp());
  return {
    send: (bytes) => void stream.write(bytes),
    close() {
      stream.end();
      afterLingering(() => stream.destroy());
    },
  };
}

function overWebStreams({ readable, writable }: WebDuplex, listener: ChannelListener): Channel {
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const fail = (cause?: unknown): void => listener.onEnd(hungUp(cause));
  async function pump(): Promise<void> {
    for (let read = await reader.read(); !read.done; read = await reader.read()) deliver(read.value, listener);
  }
  pump().then(() => fail(), fail);
  return {
    send: (bytes) => void writer.write(bytes).catch(fail),
    close() {
      writer.close().catch(fail);
      afterLingering(() => reader.cancel().catch(fail));
    },
  };
}

function overSocket(socket: Socket, listener: ChannelListener): Channel {
  const early: Uint8Array<ArrayBuffer>[] = [];
  socket.binaryType = "arraybuffer";
  listen(socket, "open", () => early.splice(0).forEach((bytes) => socket.send(bytes)));
  listen(socket, "message", ({ data }) => deliver(data, listener));
  listen(socket, "error", ({ message }) => listener.onEnd(hungUp(message ?? "a WebSocket error")));
  listen(socket, "close", () => listener.onEnd(hungUp()));
  if (socket.readyState > SOCKET_OPEN) listener.onEnd(hungUp());
  return {
    send(bytes) {
      if (socket.readyState === SOCKET_CONNECTING) early.push(bytes);
      else if (socket.readyState === SOCKET_OPEN) socket.send(bytes);
    },
    close() {
      socket.close();
      afterLingering(() => socket.terminate?.());
    },
  };
}

function overPort(port: Port, listener: ChannelListener): Channel {
  listen(port, "message", ({ data }) => deliver(data, listener));
  listen(port, "close", () => listener.onEnd(hungUp()));
  port.start();
  return { send: (bytes) => void port.postMessage(bytes), close: () => void port.close() };
}

export function openChannel(connection: Connection, listener: ChannelListener): Channel {
  const has = (...names: string[]): boolean =>
    names.every((name) => typeof Reflect.get(Object(connection) as object, name) === "function");
  if (has("write", "on", "end")) return overNodeStream(connection as NodeDuplex, listener);
  if (has("send", "addEventListener")) return overSocket(connection as Socket, listener);
  if (has("postMessage", "start")) return overPort(connection as Port, listener);
  if (typeof (connection as WebDuplex | undefined)?.readable?.getReader === "function") {
    return overWebStreams(connection as WebDuplex, listener);
  }
  throw new AttestlabError("BAD_ARGUMENT", "The connection must be a duplex stream, a WebSocket or a MessagePort.");
}
