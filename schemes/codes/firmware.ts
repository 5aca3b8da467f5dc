import type { FirmwareFile } from "../shared/definition.js";

/** Each image for the emulated AVR stands under the longest code that it has room for. */
const IMAGES: Record<string, Record<number, URL>> = {
  stern: {
    768: new URL("../../wasm/prebuilt/stern-768.avr.bin", import.meta.url),
    1280: new URL("../../wasm/prebuilt/stern-1280.avr.bin", import.meta.url),
  },
  veron: {
    768: new URL("../../wasm/prebuilt/veron-768.avr.bin", import.meta.url),
    1280: new URL("../../wasm/prebuilt/veron-1280.avr.bin", import.meta.url),
  },
  "veron-jkpt": {
    768: new URL("../../wasm/prebuilt/veron-jkpt-768.avr.bin", import.meta.url),
    1280: new URL("../../wasm/prebuilt/veron-jkpt-1280.avr.bin", import.meta.url),
  },
  cve: {
    144: new URL("../../wasm/prebuilt/cve-144.avr.bin", import.meta.url),
    256: new URL("../../wasm/prebuilt/cve-256.avr.bin", import.meta.url),
  },
};

/** Takes the smallest image with room for a code of length `n`. */
export function codeFirmware(scheme: string, n: number): FirmwareFile | undefined {
  const [room, url] = Object.entries(IMAGES[scheme] ?? {}).find(([longest]) => n <= Number(longest)) ?? [];
  return url && { name: `${scheme}-${room}`, role: "card", url };
}
