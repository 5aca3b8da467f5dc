// attestlab/real-tpm. It needs Node, so the main entry does not import it.
import { AttestlabError } from "../../wasm/bindings/errors.js";
import { checkOptionNames } from "../../wasm/bindings/spelling.js";
import type { StandIn } from "../../workers/player.js";
import { Connection } from "./connection.js";
import { openLink, socketLink, type Link } from "./link.js";
import { RealTpmPlayer } from "./player.js";
import { Swtpm } from "./swtpm.js";

export type { StandIn };

const DEFAULT_PATIENCE_MS = 15_000;

export interface RealTpmOptions {
  /** How long the TPM may take over one command. The default is 15 s. */
  patienceMs?: number | undefined;
  /** Cancels the opening. Give it to `run` or `bench` as well. */
  signal?: AbortSignal | undefined;
}

function unlessCancelled<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const cancel = (): void => {
      reject(new AttestlabError("CANCELLED", "The tpm was cancelled.", { role: "tpm", cause: signal?.reason }));
    };
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
    void work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", cancel));
  });
}

async function withConnection<T>(
  link: Link,
  labelPrefix: string,
  work: (standIn: StandIn) => Promise<T>,
  { patienceMs, signal }: RealTpmOptions & { patienceMs: number },
): Promise<T> {
  const connection = new Connection(link, patienceMs);
  let result: T;
  try {
    result = await work({
      role: "tpm",
      label: labelPrefix + (await unlessCancelled(connection.identify(), signal)),
      playerFor({ scheme, choice }) {
        return scheme.realTpmCurve && new RealTpmPlayer(connection, scheme.realTpmCurve(choice));
      },
    });
  } catch (error) {
    await connection.close().catch(() => undefined); // the first failure names the cause
    throw error;
  }
  await connection.close();
  return result;
}

/**
 * Lends `work` a real TPM 2.0, to pass to `run` or `bench` as `standIn`, one call at a time. `where` is
 * "swtpm", which starts a private one, or the path of a socket or a device. However the work ends, the key
 * is flushed and that swtpm is removed.
 */
export async function withRealTpm<T>(
  where: string,
  work: (standIn: StandIn) => Promise<T>,
  options: RealTpmOptions = {},
): Promise<T> {
  checkOptionNames(options, ["patienceMs", "signal"]);
  const { patienceMs = DEFAULT_PATIENCE_MS, signal } = options;
  if (typeof where !== "string" || where === "") {
    throw new AttestlabError("BAD_ARGUMENT", 'The TPM must be "swtpm", or the path of a socket or a device.');
  }
  if (typeof patienceMs !== "number" || !(patienceMs > 0 && patienceMs < 2 ** 31)) {
    throw new AttestlabError("BAD_ARGUMENT", `patienceMs must be above 0 and below 2^31, but got ${patienceMs}.`);
  }
  if (where !== "swtpm") return withConnection(openLink(where), "", work, { patienceMs, signal });

  const swtpm = new Swtpm();
  try {
    const link = socketLink(swtpm.socket);
    await swtpm.waitUntilReady(patienceMs, signal);
    return await withConnection(link, "swtpm, as ", work, { patienceMs, signal });
  } finally {
    await swtpm.stop();
  }
}
