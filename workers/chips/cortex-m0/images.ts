// The Cortex-M0+'s firmware. Each file is a literal `new URL`, so that bundlers find it.
import type { Target } from "../../../schemes/catalog/targets.js";
import type { Images } from "../firmware.js";

const urls = {};

/** An image has its module's name, which adds to the scheme's whatever set or option needs code of its own. */
function nameFor({ scheme: { binding }, choice: { set, options } }: Target): string | undefined {
  const endings = [[...options, set], ...options.map((option) => [option]), [set], []];
  return endings.map((ending) => [binding.scheme, ...ending].join("-")).find((name) => Object.hasOwn(urls, name));
}

export const CORTEX_M0_IMAGES: Images = {
  index: new URL("../../../wasm/prebuilt/cortex-m0-firmware.json", import.meta.url),
  figures: new URL("../../../wasm/prebuilt/cortex-m0-figures.json", import.meta.url),
  urls,
  nameFor,
  scope:
    "There is some for every card that is written in C, and for the TPMs of ecc-daa, ecdaa, daa-opt, rsa-daa, v-ldaa " +
    "and epid with the option split.",
  trailerBytes: 0,
};
