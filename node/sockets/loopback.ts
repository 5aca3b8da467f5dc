// A server and its clients in one process, joined by real TCP, for timing.
import { connect } from "node:net";
import type { Party, PlayServer, SideOptions } from "../../parties/party.js";
import type { PlayResult } from "../../parties/play/result.js";
import { LOOPBACK } from "./addresses.js";
import { listen } from "./connections.js";

export interface Loopback {
  /** Times a run from connecting until both sides have finished. It throws unless both accept. */
  play(client: Party, options: SideOptions): Promise<{ ms: number; result: PlayResult; wireBytes: number }>;
  close(): void;
}

export async function openLoopback(server: PlayServer): Promise<Loopback> {
  const listener = await listen({ host: LOOPBACK, port: 0, mostConnections: 1024, timeoutMs: 0 });
  let served: Promise<PlayResult> | undefined;
  await listener.start((connection) => {
    served = server.accept(connection);
    served.catch(() => undefined); // the client hears of it too
  });
  return {
    async play(client, options) {
      const start = performance.now();
      const socket = connect({ host: LOOPBACK, port: listener.port });
      const result = await client.play(socket, options);
      if (!result.accepted || !(await served)?.accepted) {
        throw new Error(`An honest run of ${result.target} failed the check "${result.rejection?.failedCheck}".`);
      }
      return { ms: performance.now() - start, result, wireBytes: socket.bytesRead + socket.bytesWritten };
    },
    close: () => listener.close(),
  };
}
