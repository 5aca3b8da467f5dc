import { SCHEMES } from "../../schemes/catalog/list.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { StandIn } from "../tpm/real-tpm.js";

/** Runs `work` with the TPM that --tpm names, if it names one. */
export async function withTpmFlag<T>(
  where: string | undefined,
  targets: Target[],
  signal: AbortSignal,
  work: (options: { signal: AbortSignal; standIn?: StandIn }) => Promise<T>,
): Promise<T> {
  if (where === undefined) return work({ signal });
  if (!targets.some(({ scheme }) => scheme.realTpmCurve !== undefined)) {
    const able = SCHEMES.filter((scheme) => scheme.realTpmCurve !== undefined).map(({ binding }) => binding.scheme);
    const names = targets.map(({ name }) => name).join(", ");
    throw new Error(`A real TPM cannot play in ${names}. --tpm works with ${able.join(", ")}.`);
  }

  const { withRealTpm } = await import("../tpm/real-tpm.js");
  return withRealTpm(where, (standIn) => work({ signal, standIn }), { signal });
}
