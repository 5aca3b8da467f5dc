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
  "cve-144": new URL("../prebuilt/cve-144.avr.bin", import.meta.url),
  "cve-256": new URL("../prebuilt/cve-256.avr.bin", import.meta.url),
  "dousti-jalili-256": new URL("../prebuilt/dousti-jalili-256.avr.bin", import.meta.url),
  "dousti-jalili-512": new URL("../prebuilt/dousti-jalili-512.avr.bin", import.meta.url),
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

/** A number in a name is the longest code or polynomial that the image has room for. */
const ROOM = /-(\d+)$/;

const LWE_DEGREES: Record<string, number> = { "dj-paper": 256, "dj-exact": 512 };

const moduleOfImage = (name: string): string => name.replace(ROOM, "");

export const SCHEMES_WITH_FIRMWARE = [...new Set(Object.keys(IMAGES).map(moduleOfImage))].filter(
  (name) => name !== "rings",
);

/** The smallest image with room for the target, if there is one. */
export function firmwareFor(binding: Binding, choice: Choice): FirmwareFile | undefined {
  const isBlock = binding.scheme === "primitive" && binding.files(choice) === RINGS;
  const found = Object.entries(IMAGES).find(([name]) => {
    if (moduleOfImage(name) !== (isBlock ? "rings" : binding.scheme)) return false;
    const room = ROOM.exec(name)?.[1];
    const { label = "", n = LWE_DEGREES[label] } = binding.params(choice);
    return room === undefined || Number(n) <= Number(room);
  });
  return found && { name: found[0], role: isBlock ? "host" : "card", url: found[1] };
}
