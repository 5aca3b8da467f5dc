// Loads a target's firmware, and the figures that ship with it.
import { sha3_256 } from "js-sha3";
import { AttestlabError } from "../../common/errors.js";
import { FIRMWARE_FILES } from "../../schemes/catalog/firmware.js";
import { PRIMITIVES, SCHEMES } from "../../schemes/catalog/list.js";
import { ALL_SETTINGS } from "../../schemes/catalog/settings.js";
import { describeTarget, targetsOf, withSettings, type Target } from "../../schemes/catalog/targets.js";
import type { Scheme } from "../../schemes/shared/definition.js";
import type { InputOptions } from "../../schemes/shared/local-inputs.js";
import { loadAsset } from "../../wasm/bindings/loader.js";
import { CHIPS, type ChipFigures, type ChipName, type FlashUse } from "./specification.js";

/** An image ends with this many bytes that do not go into the flash. */
const TRAILER_BYTES: Record<ChipName, number> = { avr: 2, "cortex-m0": 0 };

/** scripts/core/firmware.mjs writes these. */
interface IndexEntry extends Pick<FlashUse, "lookupTableBytes" | "systemParameterBytes"> {
  /** This is the image's SHA3-256, in hex. */
  image: string;
}

export interface Firmware {
  device: ChipName;
  name: string;
  role: string;
  image: Uint8Array;
  /** A role that needs its module's table is created with it. */
  table: Uint8Array | undefined;
  /** This use includes no key, but does include any table that the target needs beside the image. */
  flash: FlashUse;
}

/** Each firmware has the hash of the image that was emulated, and its targets' figures. */
export type ShippedFigures = Record<string, { image: string; targets: Record<string, ChipFigures> }>;

const loadJson = <T>(url: URL): Promise<T> =>
  loadAsset(url, (bytes) => JSON.parse(new TextDecoder().decode(bytes)) as T);

/** A script may be built from a scheme in C, but its roles are not that scheme's firmware. */
const imageOf = ({ scheme, choice }: Target, device: ChipName): string | undefined =>
  scheme.script ? undefined : scheme.images?.(choice)[device];

export const hasFirmware = (target: Target, device: ChipName): boolean => imageOf(target, device) !== undefined;

export function noFirmwareError({ name, scheme }: Target, device: ChipName): AttestlabError {
  const firstServed = (of: Scheme): Target | undefined => targetsOf(of).find((each) => hasFirmware(each, device));
  const sibling = firstServed(scheme);
  const others = [...SCHEMES, PRIMITIVES].filter(firstServed).map(({ binding }) => binding.scheme);
  const served = sibling ? `other targets of this scheme, such as ${sibling.name}` : `targets of ${others.join(", ")}`;
  return new AttestlabError(
    "BAD_ARGUMENT",
    `There is no ${CHIPS[device].core} firmware for ${name}. There is some for ${served}.`,
  );
}

/** A chip plays the card or the TPM. A building block has only a host. */
const roleOnChip = ({ scheme }: Target): string =>
  ["card", "tpm"].find((role) => scheme.roles.includes(role)) ?? "host";

export async function loadFirmware(target: Target, device: ChipName): Promise<Firmware> {
  const { index, images } = FIRMWARE_FILES[device];
  const name = imageOf(target, device) ?? "";
  const url = images[name];
  if (!url) throw noFirmwareError(target, device);
  const entry = (await loadJson<Record<string, IndexEntry>>(index))[name];
  const image = await loadAsset(url, (bytes) => {
    if (sha3_256(bytes) !== entry?.image) throw new Error("it is not the firmware that was shipped");
    return bytes;
  });
  const { lookupTableBytes = 0, systemParameterBytes = 0 } = entry ?? {};
  const source = target.scheme.binding.files(target.choice).scalar;
  const table = "table" in source ? await loadAsset(source.table, (bytes) => bytes) : undefined;
  const [imageBytes, tableBytes] = [image.length - TRAILER_BYTES[device], table?.length ?? 0];
  const flash = {
    lookupTableBytes: lookupTableBytes + tableBytes,
    systemParameterBytes,
    privateKeyBytes: 0,
    publicKeyBytes: 0,
    programBytes: imageBytes - lookupTableBytes - systemParameterBytes,
    totalBytes: imageBytes + tableBytes,
  };
  return { device, name, role: roleOnChip(target), image, table, flash };
}

/** The code that would read a table too large for the chip is not in the image, so the gap is a lower bound. */
export function flashShortfall({ device, flash }: Firmware): ChipFigures["shortfall"] {
  const bytes = flash.totalBytes - CHIPS[device].flashBytes;
  return bytes > 0 ? { memory: "flash", bytes, atLeast: true } : null;
}

/** A setting leaves the chip's work as it is if it is for another role, or asks for the rounds that the set has anyway. */
function worksAsByDefault(target: Target): boolean {
  const roundsOf = (each: Target): number | undefined => describeTarget(each).facts.rounds;
  return ALL_SETTINGS.filter(({ name }) => name in (target.choice.settings ?? {})).every(({ name, onlyFor }) =>
    name === "soundness" || name === "rounds"
      ? roundsOf(target) === roundsOf(withSettings(target, {}))
      : onlyFor !== undefined && onlyFor !== roleOnChip(target),
  );
}

/** These figures were counted when the firmware was built, with the default settings and inputs. */
export async function shippedFigures(
  target: Target,
  device: ChipName,
  inputs: InputOptions = {},
): Promise<ChipFigures | undefined> {
  const name = imageOf(target, device);
  const hasOwnInputs = target.scheme.inputs.some((input) => inputs[input] !== undefined);
  if (name === undefined || hasOwnInputs || !worksAsByDefault(target)) return undefined;
  return (await loadJson<ShippedFigures>(FIRMWARE_FILES[device].figures))[name]?.targets[target.name];
}
