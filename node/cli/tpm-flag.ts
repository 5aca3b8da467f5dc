import { SCHEMES } from "../../schemes/list.js";
import type { Target } from "../../schemes/targets.js";
import type { StandIn } from "../tpm/real-tpm.js";

/** Beside Ctrl-C. By default they would end the process with a key loaded or swtpm running. */
const ENDING_SIGNALS = ["SIGTERM", "SIGHUP"] as const;

/** Runs `work` with the TPM that --tpm names, if it names one. */
export async function withTpmFlag<T>(
  where: string | undefined,
  targets: Target[],
  interrupted: AbortSignal,
  work: (options: { signal: AbortSignal; standIn?: StandIn }) => Promise<T>,
): Promise<T> {
  if (where === undefined) return work({ signal: interrupted });
  if (!targets.some(({ scheme }) => scheme.realTpmCurve !== undefined)) {
    const able = SCHEMES.filter((scheme) => scheme.realTpmCurve !== undefined).map(({ binding }) => binding.scheme);
    const names = targets.map(({ name }) => name).join(", ");
    throw new Error(`A real TPM cannot play in ${names}. --tpm works with ${able.join(", ")}.`);
  }

  const { withRealTpm } = await import("../tpm/real-tpm.js");
  const ending = new AbortController();
  const end = (name: NodeJS.Signals): void => ending.abort(name);
  const signal = AbortSignal.any([interrupted, ending.signal]);
  for (const name of ENDING_SIGNALS) process.on(name, end);
  try {
    return await withRealTpm(where, (standIn) => work({ signal, standIn }), { signal });
  } finally {
    for (const name of ENDING_SIGNALS) process.off(name, end);
    if (ending.signal.aborted) process.kill(process.pid, ending.signal.reason as NodeJS.Signals);
  }
}
