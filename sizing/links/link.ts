// What a link is, and the file in which people describe their own.
import * as v from "valibot";
import { parseDuration, parseRate } from "../../common/quantities.js";
import { fixedKeys, quantityText } from "../../common/typed-files.js";
import type { FileKind } from "../../common/user-file.js";

export const FRAMING_NAMES = ["t1", "iso14443", "spi", "lpc", "i2c", "can-fd", "ble", "802.11p", "plain"] as const;
export const APDU_FORMS = ["extended", "short"] as const;

export type FramingName = (typeof FRAMING_NAMES)[number];
export type ApduForm = (typeof APDU_FORMS)[number];

export interface Link {
  name: string;
  title: string;
  /** The source says where the link's figures come from. */
  source: string;
  framing: FramingName;
  /** Only the framings t1 and iso14443 use this. */
  apdu: ApduForm;
  /** One frame carries at most this many bytes of the layer above. */
  framePayloadBytes: number;
  bitsPerSecond: number;
  /** A byte of a frame takes this many bit times, with any start, parity and stop bits. */
  bitsPerByte: number;
  /** Every frame takes this much longer. */
  frameGapMs: number;
  /** Every command with its response takes this much longer. */
  roundTripMs: number;
}

export const LINK_FORMAT = "attestlab-link/1";

export const shortText = (most: number): v.GenericSchema<string> =>
  v.pipe(v.string(), v.trim(), v.nonEmpty("it is empty"), v.maxLength(most, `it has more than ${most} characters`));

/** The name may be in any letter case. */
export function nameAmong<Name extends string>(names: readonly Name[]): v.GenericSchema<string, Name> {
  return v.pipe(v.string(), v.trim(), v.toLowerCase(), v.picklist(names));
}

/** Link files and device profiles both describe themselves with these. */
export const DESCRIPTION_ENTRIES = {
  format: v.optional(v.string()),
  name: v.optional(shortText(60)),
  title: v.optional(shortText(200)),
  source: v.optional(shortText(2000)),
  basedOn: v.optional(shortText(60)),
};

export const LinkFileSchema = fixedKeys({
  ...DESCRIPTION_ENTRIES,
  framing: v.optional(nameAmong(FRAMING_NAMES)),
  apdu: v.optional(nameAmong(APDU_FORMS)),
  framePayloadBytes: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
  rate: v.optional(quantityText(parseRate)),
  bitsPerByte: v.optional(v.pipe(v.number(), v.minValue(1), v.maxValue(1000))),
  frameGap: v.optional(quantityText(parseDuration, { allowZero: true })),
  roundTrip: v.optional(quantityText(parseDuration, { allowZero: true })),
});

/** A link file takes what it leaves out from the preset that it is `basedOn`, or from its framing. */
export type LinkFile = v.InferOutput<typeof LinkFileSchema>;

export const LINK_FILE: FileKind<LinkFile> = {
  noun: "link file",
  format: LINK_FORMAT,
  formatIsOptional: true,
  limitBytes: 64 * 1024,
  schema: LinkFileSchema,
};
