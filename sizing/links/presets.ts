// The links that come with attestlab, in the form of a link file, and how a name or a file becomes a link.
import * as v from "valibot";
import { unique } from "../../common/collections.js";
import { refuseArgument } from "../../common/errors.js";
import { formatBytes, formatRate, plural } from "../../common/format.js";
import * as opt from "../../common/options.js";
import { parseDuration, parseRate, unambiguous } from "../../common/quantities.js";
import { didYouMean } from "../../common/spelling.js";
import { parseUserFile } from "../../common/user-file.js";
import { FRAMINGS } from "./frames.js";
import { APDU_FORMS, LINK_FILE, LINK_FORMAT, type Link, type LinkFile } from "./link.js";

const UNOPENED = "The standard itself was not opened.";

const fitted = (msPerByte: number): string =>
  `One constant, ${msPerByte} ms a line byte, fitted to the communication times in Table 2 of Boorghany and ` +
  `Jalili (2014), who used extended APDUs. The framing is recalled. ${UNOPENED}`;

const extrapolated = (preset: string): string =>
  `Extrapolated from "${preset}". Its data show no delay for each APDU, so none is added; roundTrip sets one.`;

const nominal = (facts: string): string =>
  `${facts}, from vendors' notes. A lower bound: it has no waiting times and no reader's driver. ${UNOPENED}`;

const PRESETS: Record<string, LinkFile> = {
  contact: { title: "Contact card, ISO 7816-3 T=1", framing: "t1", rate: "68.3 kbit/s", source: fitted(0.161) },
  contactless: {
    title: "Contactless card, ISO 14443-4",
    framing: "iso14443",
    rate: "47.1 kbit/s",
    source: fitted(0.191),
  },
  spi: {
    title: "A TPM's SPI bus at 24 MHz",
    framing: "spi",
    rate: "24 Mbit/s",
    source:
      "Data briefs give 18 to 36 MHz. A transfer of at most 64 bytes after a 4-byte header is as in Linux's " +
      `tpm_tis_spi. It has no wait states. ${UNOPENED}`,
  },
  lpc: {
    title: "A TPM's LPC bus at 33 MHz",
    framing: "lpc",
    rate: "133.3 Mbit/s",
    source: `Four lines at 33 MHz and 13 clocks a byte, or about 2.5 MB/s: recalled, not checked. ${UNOPENED}`,
  },
  i2c: {
    title: "A TPM's I²C bus at 400 kHz",
    framing: "i2c",
    rate: "400 kbit/s",
    framePayloadBytes: 64,
    frameGap: "250 µs",
    source:
      "The transfers, the checksum and the default guard time of 250 µs are as in Linux's tpm_tis_i2c, and the rate " +
      "as in Raspberry Pi's overlay for the SLB 9673. A chip may need less guard time. Bursts of 64 bytes are " +
      `assumed, and the clock is never stretched. ${UNOPENED}`,
  },
  "can-fd": {
    title: "CAN FD with ISO-TP, arbitrating at 500 kbit/s",
    framing: "can-fd",
    rate: "2 Mbit/s",
    frameGap: "78.5 µs",
    source:
      "ISO-TP is as in Linux's can-isotp. The gap is a frame's other 67 bits, from Linux's can/length.h: 30 at " +
      "500 kbit/s and 37 at 2 Mbit/s. A lower bound: the bus is idle, the receiver asks for no pause, and the stuff " +
      `bits that depend on the data are left out. ${UNOPENED}`,
  },
  ble: {
    title: "Bluetooth LE with 251-byte packets",
    framing: "ble",
    rate: "1 Mbit/s",
    frameGap: "150 µs",
    roundTrip: "30 ms",
    source:
      "The packets' sizes, the 150 µs between them and the connection interval of 30 ms are Zephyr's. An exchange " +
      "waits for one interval. A lower bound: the connection is open and not encrypted, and the radio sends " +
      `throughout, which phones do not allow. ${UNOPENED}`,
  },
  "802.11p": {
    title: "Vehicle radio, 802.11p with GeoNetworking",
    framing: "802.11p",
    rate: "6 Mbit/s",
    frameGap: "158 µs",
    source:
      "The rate and the payload of 1,398 bytes are Vanetza's defaults. The headers and the gap are recalled: 40 µs " +
      `of preamble, 8 of service and padding bits, and 110 of silence. No frame is lost or backs off. ${UNOPENED}`,
  },
  "contact-short": {
    basedOn: "contact",
    title: "Contact card with short APDUs",
    apdu: "short",
    source: extrapolated("contact"),
  },
  "contactless-short": {
    basedOn: "contactless",
    title: "Contactless card with short APDUs",
    apdu: "short",
    source: extrapolated("contactless"),
  },
  "contact-9600": {
    title: "Contact card at its starting rate",
    framing: "t1",
    rate: "9600 bit/s",
    bitsPerByte: 12,
    framePayloadBytes: 32,
    source: `T=1 starts with blocks of 32 bytes, as in the CCID driver. ${nominal("9,600 bit/s and 12 bit times a byte")}`,
  },
  "contactless-106": {
    title: "Contactless card at the base rate",
    framing: "iso14443",
    rate: "106 kbit/s",
    source: nominal("106 kbit/s and 9 bits a byte"),
  },
  "contactless-848": {
    title: "Contactless card at the highest rate",
    framing: "iso14443",
    rate: "848 kbit/s",
    source: nominal("848 kbit/s and 9 bits a byte"),
  },
  "ble-27": {
    basedOn: "ble",
    title: "Bluetooth LE with 27-byte packets",
    framePayloadBytes: 27,
    source: `As "ble", with the payload that a connection has until both sides agree on more. ${UNOPENED}`,
  },
  plain: {
    title: "A plain rate with a round-trip time",
    framing: "plain",
    rate: "10 Mbit/s",
    roundTrip: "20 ms",
    source: "Round figures to be replaced with your own. It adds no headers.",
  },
};

function presetNamed(text: string): Link {
  const name = text.trim().toLowerCase();
  if (Object.hasOwn(PRESETS, name)) return fromFile({ ...PRESETS[name], name });
  return refuseArgument(`There is no link "${text}". ${didYouMean(name, Object.keys(PRESETS))}`);
}

function fromFile(own: LinkFile): Link {
  const name = own.name ?? "own link";
  const base = own.basedOn === undefined ? {} : toLinkFile(presetNamed(own.basedOn));
  if (own.framing !== undefined && own.framing !== base.framing) {
    delete base.framePayloadBytes;
    delete base.bitsPerByte;
  }
  const file = { ...base, ...own };
  const { framing = "plain", rate, frameGap = "0 ms", roundTrip = "0 ms" } = file;
  const { payloadBytes, bitsPerByte } = FRAMINGS[framing];
  const { framePayloadBytes = payloadBytes.most } = file;
  if (rate === undefined) refuseArgument(`The link "${name}" needs a "rate", or a preset that it is "basedOn".`);
  const { least, most, only } = payloadBytes;
  if (framePayloadBytes < least || framePayloadBytes > most || only?.includes(framePayloadBytes) === false) {
    const range = only ? `one of ${only.join(", ")}` : `from ${least} to ${most}`;
    refuseArgument(`The link "${name}" has framePayloadBytes ${framePayloadBytes}, and ${framing} takes ${range}.`);
  }
  if (own.apdu !== undefined && !carriesApdus({ framing })) {
    refuseArgument(
      `The link "${name}" has an "apdu", which the framing ${framing} does not use. Remove it, or give the "framing" t1 or iso14443.`,
    );
  }
  return {
    name,
    title: own.title ?? name,
    source: own.source ?? `Your own figures${own.basedOn === undefined ? "" : `, on top of "${own.basedOn}"`}.`,
    framing,
    apdu: file.apdu ?? "extended",
    framePayloadBytes,
    bitsPerSecond: parseRate(rate, "The rate"),
    bitsPerByte: file.bitsPerByte ?? bitsPerByte,
    frameGapMs: parseDuration(frameGap, "The gap", { allowZero: true }),
    roundTripMs: parseDuration(roundTrip, "The round trip", { allowZero: true }),
  };
}

export const carriesApdus = ({ framing }: Pick<Link, "framing">): boolean => framing === "t1" || framing === "iso14443";

/** Gives the file that reads back as this link. */
export function toLinkFile(link: Link): LinkFile {
  const { name, title, source, framing, apdu, framePayloadBytes, bitsPerByte } = link;
  return {
    format: LINK_FORMAT,
    name,
    title,
    source,
    framing,
    ...(carriesApdus(link) && { apdu }),
    framePayloadBytes,
    rate: unambiguous(`${link.bitsPerSecond} bit/s`),
    bitsPerByte,
    frameGap: unambiguous(`${link.frameGapMs} ms`),
    roundTrip: unambiguous(`${link.roundTripMs} ms`),
  };
}

export const LINKS: readonly Link[] = Object.keys(PRESETS).map(presetNamed);

/** Takes a preset's name, a plain rate such as "1 Mbit/s", the content of a link file, or a link. */
export function resolveLink(given: string | LinkFile | Link): Link {
  if (typeof given === "string") {
    const isRate = /^\s*[-+−]?[\d.,]/.test(given) && !/^\s*802\.?11/.test(given);
    return isRate ? fromFile({ name: formatRate(parseRate(given, "The rate")), rate: given }) : presetNamed(given);
  }
  if (typeof given !== "object" || given === null)
    refuseArgument("link must be a preset's name, a rate or a link file's content.");
  const file = "bitsPerSecond" in given ? toLinkFile(given) : given;
  return fromFile(parseUserFile(LINK_FILE, file.name ?? "given", JSON.stringify(file)));
}

/** What an LPC frame holds are clocks, of four bits each. */
export function formatLineBytes({ framing }: Link, count: number): string {
  return framing === "lpc" ? plural(count, "clock") : formatBytes(count);
}

export function describeLink(link: Link): string {
  const facts = [
    formatRate(link.bitsPerSecond),
    carriesApdus(link) && `${link.apdu} APDUs`,
    link.roundTripMs > 0 && `${link.roundTripMs} ms a round trip`,
  ];
  return unique([link.title, ...facts])
    .filter(Boolean)
    .join(", ");
}

export const LINK_EDITS = {
  /** The rate is written as "106 kbit/s". */
  rate: opt.unchecked<string>(),
  /** The round trip is written as "20 ms". */
  roundTrip: opt.unchecked<string>(),
  apdu: v.optional(opt.oneOf(APDU_FORMS)),
};

/** The edited link's source says what was changed. */
export function editLink(link: Link, edits: opt.OptionsOf<typeof LINK_EDITS>): Link {
  opt.check(LINK_EDITS, edits);
  const { rate, roundTrip, apdu } = edits;
  if (apdu !== undefined && !carriesApdus(link)) refuseArgument(`The link "${link.name}" carries no APDUs.`);
  const changes = [rate && `a rate of ${rate}`, roundTrip && `a round trip of ${roundTrip}`, apdu && `${apdu} APDUs`];
  const changed = changes.filter(Boolean).join(", ");
  return {
    ...link,
    ...(rate !== undefined && { bitsPerSecond: parseRate(rate, "The rate") }),
    ...(roundTrip !== undefined && { roundTripMs: parseDuration(roundTrip, "The round trip", { allowZero: true }) }),
    ...(apdu !== undefined && { apdu }),
    ...(changed && { source: `Edited to have ${changed}. Before that: ${link.source}` }),
  };
}
