// Tells whether a process still runs where its id alone cannot, since ids are used again. The process holds a UDP port
// on loopback, which the system frees however the process ends. Nothing is sent to the port or read from it.
import { once } from "node:events";

export interface SignOfLife {
  port: number;
  release: () => void;
}

/** Port 0 means any that is free. It gives undefined if the port is taken, or if the system allows no socket. */
export async function holdPort(port = 0): Promise<SignOfLife | undefined> {
  const socket = (await import("node:dgram")).createSocket("udp4").unref();
  try {
    const listening = once(socket, "listening");
    socket.bind({ address: "127.0.0.1", port, exclusive: true });
    await listening;
  } catch {
    socket.close();
    return undefined;
  }
  socket.on("error", () => undefined); // a stray packet is no concern of the holder's
  return { port: socket.address().port, release: () => void socket.close() };
}

/** Only a port that can be taken proves that its holder is gone. */
export async function isPortFree(port: number): Promise<boolean> {
  const taken = await holdPort(port);
  taken?.release();
  return taken !== undefined;
}
