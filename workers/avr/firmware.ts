// Loads a target's firmware, and the figures that ship with it.
import { readAsset } from "#platform";
import { sha3_256 } from "js-sha3";
import type { Target } from "../../schemes/targets.js";
import { decodeText } from "../../wasm/bindings/bytes.js";
import { AttestlabError, messageOf } from "../../wasm/bindings/errors.js";
import { FIRMWARE_FIGURES, FIRMWARE_INDEX, firmwareFor, SCHEMES_WITH_FIRMWARE } from "../../wasm/bindings/firmware.js";
import { flashBytesOf } from "./flash.js";
import { AVR, type AvrFigures, type FlashUse } from "./specification.js";

/** As scripts/core/firmware.mjs writes it. */
interface IndexEntry extends Pick<FlashUse, "lookupTableBytes" | "systemParameterBytes"> {
  /** SHA3-256, in hex. */
  image: string;
}

export interface Firmware {
  name: string;
  role: string;
  hash: string;
  image: Uint8Array;
  /** Without a key. It counts any table that the target needs beside the image. */
  flash: FlashUse;
}

/** By firmware: the hash of the image that was emulated, and its targets' figures. */
export type ShippedFigures = Record<string, { image: string; targets: Record<string, AvrFigures> }>;

async function load<T>(url: URL, read: (bytes: Uint8Array) => T): Promise<T> {
  try {
    return read(await readAsset(url));
  } catch (cause) {
    throw new AttestlabError("LOAD_FAILED", `Cannot load ${url.href}: ${messageOf(cause)}.`, { cause });
  }
}

const loadJson = <T>(url: URL): Promise<T> => load(url, (bytes) => JSON.parse(decodeText(bytes)) as T);

export const hasFirmware = ({ scheme, choice }: Target): boolean => firmwareFor(scheme.binding, choice) !== undefined;

export function noFirmwareError({ name, scheme }: Target): AttestlabError {
  const reason = SCHEMES_WITH_FIRMWARE.includes(scheme.binding.scheme)
    ? "Its code is longer than any image has room for."
    : `There is some for ${SCHEMES_WITH_FIRMWARE.join(", ")}, and for the lattice building blocks.`;
  return new AttestlabError("BAD_ARGUMENT", `There is no AVR firmware for ${name}. ${reason}`);
}

export async function loadFirmware(target: Target): Promise<Firmware> {
  const { binding } = target.scheme;
  const file = firmwareFor(binding, target.choice);
  if (!file) throw noFirmwareError(target);
  const { name, role, url } = file;
  const entry = (await loadJson<Record<string, IndexEntry>>(FIRMWARE_INDEX))[name];
  const image = await load(url, (bytes) => {
    if (sha3_256(bytes) !== entry?.image) throw new Error("it is not the firmware that was shipped");
    return bytes;
  });
  const { lookupTableBytes = 0, systemParameterBytes = 0, image: hash = "" } = entry ?? {};
  const source = binding.files(target.choice).scalar;
  const separateBytes = "table" in source ? await load(source.table, ({ length }) => length) : 0;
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

/** What the emulator counted when the firmware was built: for the papers' sets, with no setting changed. */
export async function shippedFigures({ name, scheme, choice }: Target): Promise<AvrFigures | undefined> {
  const file = firmwareFor(scheme.binding, choice);
  if (!file || Object.keys(choice.settings ?? {}).length > 0) return undefined;
  return (await loadJson<ShippedFigures>(FIRMWARE_FIGURES))[file.name]?.targets[name];
}
