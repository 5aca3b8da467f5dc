// attestlab/real-tpm. It needs Node, so the main entry does not import it.
import { onAbort } from "../../common/abort.js";
import { AttestlabError } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import type { StandIn } from "../../workers/player.js";
import { TpmConnection } from "./connection.js";
import { openLink, socketLink, type TpmLink } from "./link.js";
import { realTpmPlayer } from "./player.js";
import { Swtpm } from "./swtpm.js";

export type { StandIn };

const DEFAULT_PATIENCE_MS = 15_000;

const REAL_TPM_OPTIONS = {
  /** The TPM may take this long over one command. The default is 15 s. */
  patienceMs: opt.above0(2 ** 31 - 1),
  /** Cancels the opening. Give it to `run` or `bench` as well. */
  signal: opt.signal,
};

export type RealTpmOptions = opt.OptionsOf<typeof REAL_TPM_OPTIONS>;

function unlessCancelled<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const cancel = (): void => {
      reject(new AttestlabError("CANCELLED", "The tpm was cancelled.", { role: "tpm", cause: signal?.reason }));
    };
    if (signal?.aborted) cancel();
    void work.then(resolve, reject).finally(onAbort(signal, cancel));
  });
}

async function withConnection<T>(
  link: TpmLink,
  labelPrefix: string,
  work: (standIn: StandIn) => Promise<T>,
  { patienceMs, signal }: RealTpmOptions & { patienceMs: number },
): Promise<T> {
  const connection = new TpmConnection(link, patienceMs);
  let result: T;
  try {
    result = await work({
      role: "tpm",
      label: labelPrefix + (await unlessCancelled(connection.identify(), signal)),
      playerFor({ scheme, choice }) {
        return scheme.realTpmCurve && realTpmPlayer(connection, scheme.realTpmCurve(choice));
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
  opt.check(REAL_TPM_OPTIONS, options);
  const { patienceMs = DEFAULT_PATIENCE_MS, signal } = options;
  if (typeof where !== "string" || where === "") {
    throw new AttestlabError("BAD_ARGUMENT", 'The TPM must be "swtpm", or the path of a socket or a device.');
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
