// The firmware for an ATmega1284P that ships beside the modules, and which of it plays a target.
import type { Binding, Choice } from "./binding.js";
import { RINGS } from "./rings.js";

export interface FirmwareFile {
  name: string;
  /** The one role that it serves. */
  role: string;
  url: URL;
}

const IMAGES: Record<string, URL> = {
  bliss: new URL("../prebuilt/bliss.avr.bin", import.meta.url),
  "cve-512": new URL("../prebuilt/cve-512.avr.bin", import.meta.url),
  "dousti-jalili": new URL("../prebuilt/dousti-jalili.avr.bin", import.meta.url),
  glp: new URL("../prebuilt/glp.avr.bin", import.meta.url),
  rings: new URL("../prebuilt/rings.avr.bin", import.meta.url),
  "stern-768": new URL("../prebuilt/stern-768.avr.bin", import.meta.url),
  "stern-1280": new URL("../prebuilt/stern-1280.avr.bin", import.meta.url),
  "veron-768": new URL("../prebuilt/veron-768.avr.bin", import.meta.url),
  "veron-1280": new URL("../prebuilt/veron-1280.avr.bin", import.meta.url),
  "veron-jkpt-768": new URL("../prebuilt/veron-jkpt-768.avr.bin", import.meta.url),
  "veron-jkpt-1280": new URL("../prebuilt/veron-jkpt-1280.avr.bin", import.meta.url),
};

/** Each image's sizes and the hash of its sources. */
export const FIRMWARE_INDEX = new URL("../prebuilt/avr-firmware.json", import.meta.url);

/** What the emulator counted with these images. */
export const FIRMWARE_FIGURES = new URL("../prebuilt/avr-figures.json", import.meta.url);

/** A number in a name is the longest code that the image has room for. Its vectors are all of that length. */
const LONGEST_CODE = /-(\d+)$/;

export const SCHEMES_WITH_FIRMWARE = [...new Set(Object.keys(IMAGES).map((name) => name.replace(LONGEST_CODE, "")))].filter(
  (name) => name !== "rings",
);

/** The smallest image with room for the target's code, if there is one. */
export function firmwareFor(binding: Binding, choice: Choice): FirmwareFile | undefined {
  const isBlock = binding.scheme === "primitive" && binding.files(choice) === RINGS;
  const found = Object.entries(IMAGES).find(([name]) => {
    if (name.replace(LONGEST_CODE, "") !== (isBlock ? "rings" : binding.scheme)) return false;
    const longest = LONGEST_CODE.exec(name)?.[1];
    return longest === undefined || Number(binding.params(choice).n) <= Number(longest);
  });
  return found && { name: found[0], role: isBlock ? "host" : "card", url: found[1] };
}
