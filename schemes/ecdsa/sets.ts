import type { Setting } from "../../common/setting.js";
import type { ModuleFiles } from "../../wasm/bindings/loader.js";
import { bindSets, type RatedBinding } from "../shared/sets.js";

export function bindEcdsa(scheme: string, files: ModuleFiles, settings: Setting[] = []): RatedBinding<"p256", never> {
  const method =
    "Pollard's rho takes about 2^128 additions in a group of order near 2^256. A quantum computer breaks it.";
  return bindSets(scheme, [{ name: "p256", files, estimatedBits: 128, method }], { settings });
}
