import type { Setting } from "../../common/setting.js";
import type { ModuleFiles } from "../../wasm/bindings/loader.js";
import { bindSets, type ParameterSet, type RatedBinding } from "../shared/sets.js";

export type MlDsaSet = "44" | "65" | "87";

export const PUBLIC_KEY_BYTES: Record<string, number> = { 44: 1312, 65: 1952, 87: 2592 };

/** The estimate is the level at which FIPS 204 rates the set. */
export function bindMlDsa(scheme: string, files: ModuleFiles, settings: Setting[] = []): RatedBinding<MlDsaSet, never> {
  const rated = (name: MlDsaSet, estimatedBits: number, category: string, coreSvp: number): ParameterSet<MlDsaSet> => ({
    name,
    files,
    params: { set: name },
    estimatedBits,
    method:
      `NIST's category ${category}. On the core-SVP scale of the other lattice sets, which omits overheads, its ` +
      `authors give ${coreSvp} bits (recalled, not checked against their paper).`,
  });
  return bindSets(
    scheme,
    [
      rated("44", 128, "2: at least as hard as a collision of SHA-256", 123),
      rated("65", 192, "3: at least as hard as finding a key of AES-192", 182),
      rated("87", 256, "5: at least as hard as finding a key of AES-256", 252),
    ],
    { settings },
  );
}
