// The AVR's firmware. Each file is a literal `new URL`, so that bundlers find it.
import type { Target } from "../../../schemes/catalog/targets.js";
import type { Images } from "../images.js";

const urls = {
  glp: new URL("../../../wasm/prebuilt/glp.avr.bin", import.meta.url),
  bliss: new URL("../../../wasm/prebuilt/bliss.avr.bin", import.meta.url),
  "dousti-jalili-256": new URL("../../../wasm/prebuilt/dousti-jalili-256.avr.bin", import.meta.url),
  "dousti-jalili-512": new URL("../../../wasm/prebuilt/dousti-jalili-512.avr.bin", import.meta.url),
  rings: new URL("../../../wasm/prebuilt/rings.avr.bin", import.meta.url),
  "stern-768": new URL("../../../wasm/prebuilt/stern-768.avr.bin", import.meta.url),
  "stern-1280": new URL("../../../wasm/prebuilt/stern-1280.avr.bin", import.meta.url),
  "veron-768": new URL("../../../wasm/prebuilt/veron-768.avr.bin", import.meta.url),
  "veron-1280": new URL("../../../wasm/prebuilt/veron-1280.avr.bin", import.meta.url),
  "veron-jkpt-768": new URL("../../../wasm/prebuilt/veron-jkpt-768.avr.bin", import.meta.url),
  "veron-jkpt-1280": new URL("../../../wasm/prebuilt/veron-jkpt-1280.avr.bin", import.meta.url),
  "cve-144": new URL("../../../wasm/prebuilt/cve-144.avr.bin", import.meta.url),
  "cve-256": new URL("../../../wasm/prebuilt/cve-256.avr.bin", import.meta.url),
};

const BY_SET: Record<string, string> = {
  "glp/paper": "glp",
  "bliss/paper": "bliss",
  "dousti-jalili/paper": "dousti-jalili-256",
  "dousti-jalili/exact": "dousti-jalili-512",
};

const RING_BLOCKS = /^(ntt|gaussian|lattice|lp-lwe)-/;

/** An image is named after the longest code that it has room for. */
const CODE_LENGTHS: Record<string, number[]> = {
  stern: [768, 1280],
  veron: [768, 1280],
  "veron-jkpt": [768, 1280],
  cve: [144, 256],
};

/** A code takes the smallest image with room for it. None has the memory for all rounds at once. */
function nameFor({ scheme: { binding }, choice }: Target): string | undefined {
  if (binding.scheme === "primitive") return RING_BLOCKS.test(choice.set) ? "rings" : undefined;
  const room = CODE_LENGTHS[binding.scheme]?.find((longest) => Number(binding.params(choice).n) <= longest);
  if (room === undefined) return BY_SET[`${binding.scheme}/${choice.set}`];
  return choice.options.includes("parallel") ? undefined : `${binding.scheme}-${room}`;
}

export const AVR_IMAGES: Images = {
  index: new URL("../../../wasm/prebuilt/avr-firmware.json", import.meta.url),
  figures: new URL("../../../wasm/prebuilt/avr-figures.json", import.meta.url),
  urls,
  nameFor,
  scope:
    "There is some for the cards of glp, bliss, dousti-jalili, stern, veron, veron-jkpt and cve, in the sets that an " +
    "image has room for, and for the lattice building blocks.",
  trailerBytes: 2,
};
