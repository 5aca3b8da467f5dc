// Loads a target's firmware, and the figures that ship with it.
import { sha3_256 } from "js-sha3";
import { AttestlabError } from "../../common/errors.js";
import { SCHEMES } from "../../schemes/catalog/list.js";
import type { Target } from "../../schemes/catalog/targets.js";
import { loadAsset } from "../../wasm/bindings/loader.js";
import { flashBytesOf } from "./flash.js";
import { AVR, type AvrFigures, type FlashUse } from "./specification.js";

/** Each image's sizes and the hash of its sources. */
const FIRMWARE_INDEX = new URL("../../wasm/prebuilt/avr-firmware.json", import.meta.url);

/** The emulator counted these figures with the shipped images. */
const FIRMWARE_FIGURES = new URL("../../wasm/prebuilt/avr-figures.json", import.meta.url);

/** scripts/core/firmware.mjs writes these. */
interface IndexEntry extends Pick<FlashUse, "lookupTableBytes" | "systemParameterBytes"> {
  /** This is the image's SHA3-256, in hex. */
  image: string;
}

export interface Firmware {
  name: string;
  role: string;
  hash: string;
  image: Uint8Array;
  /** This use includes no key, but does include any table that the target needs beside the image. */
  flash: FlashUse;
}

/** Each firmware has the hash of the image that was emulated, and its targets' figures. */
export type ShippedFigures = Record<string, { image: string; targets: Record<string, AvrFigures> }>;

const loadJson = <T>(url: URL): Promise<T> =>
  loadAsset(url, (bytes) => JSON.parse(new TextDecoder().decode(bytes)) as T);

export const hasFirmware = ({ scheme, choice }: Target): boolean => scheme.firmware?.(choice) !== undefined;

export function noFirmwareError({ name, scheme }: Target): AttestlabError {
  const able = SCHEMES.filter((each) => "firmware" in each);
  const reason = able.includes(scheme)
    ? "No image has room for this set or its options."
    : `There is some for ${able.map(({ binding }) => binding.scheme).join(", ")}, and for the lattice building blocks.`;
  return new AttestlabError("BAD_ARGUMENT", `There is no AVR firmware for ${name}. ${reason}`);
}

export async function loadFirmware(target: Target): Promise<Firmware> {
  const { binding } = target.scheme;
  const file = target.scheme.firmware?.(target.choice);
  if (!file) throw noFirmwareError(target);
  const { name, role, url } = file;
  const entry = (await loadJson<Record<string, IndexEntry>>(FIRMWARE_INDEX))[name];
  const image = await loadAsset(url, (bytes) => {
    if (sha3_256(bytes) !== entry?.image) throw new Error("it is not the firmware that was shipped");
    return bytes;
  });
  const { lookupTableBytes = 0, systemParameterBytes = 0, image: hash = "" } = entry ?? {};
  const source = binding.files(target.choice).scalar;
  const separateBytes = "table" in source ? await loadAsset(source.table, ({ length }) => length) : 0;
  const flash = {
    lookupTableBytes: lookupTableBytes + separateBytes,
    systemParameterBytes,
    privateKeyBytes: 0,
    publicKeyBytes: 0,
    programBytes: flashBytesOf(image) - lookupTableBytes - systemParameterBytes,
    totalBytes: flashBytesOf(image) + separateBytes,
  };
  return { name, role, hash, image, flash };
}

/** The code that would read a table too large for the chip is not in the image, so the gap is a lower bound. */
export function flashShortfall({ flash }: Firmware): AvrFigures["shortfall"] {
  const bytes = flash.totalBytes - AVR.flashBytes;
  return bytes > 0 ? { memory: "flash", bytes, atLeast: true } : null;
}

/** These figures were counted when the firmware was built, for the papers' sets with no setting changed. */
export async function shippedFigures({ name, scheme, choice }: Target): Promise<AvrFigures | undefined> {
  const file = scheme.firmware?.(choice);
  if (!file || Object.keys(choice.settings ?? {}).length > 0) return undefined;
  return (await loadJson<ShippedFigures>(FIRMWARE_FIGURES))[file.name]?.targets[name];
}
