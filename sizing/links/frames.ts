// Puts a transcript's messages on a link: which of them cross it, in what frames, and for how long.
import { groupBy, unique } from "../../common/collections.js";
import { AttestlabError } from "../../common/errors.js";
import { BLUETOOTH_LE } from "./bluetooth.js";
import { ISO_14443, T1 } from "./card-blocks.js";
import { NO_BYTES, type Direction, type Exchange, type Framing, type LineFrame } from "./framing.js";
import { CAN_FD } from "./iso-tp.js";
import type { FramingName, Link } from "./link.js";
import { PLAIN, RADIO } from "./networks.js";
import { I2C, LPC, SPI } from "./tpm-buses.js";

export const FRAMINGS: Record<FramingName, Framing> = {
  t1: T1,
  iso14443: ISO_14443,
  spi: SPI,
  lpc: LPC,
  i2c: I2C,
  "can-fd": CAN_FD,
  ble: BLUETOOTH_LE,
  "802.11p": RADIO,
  plain: PLAIN,
};

/** One role sends the commands, and the other the responses. */
export type LinkEnds = Record<Direction, string>;

interface Addressed {
  from: string;
  to: string;
}

export interface Frame extends LineFrame, Addressed {
  /** The frame helps to carry the message at this index. An empty command or response that the link adds has null. */
  message: number | null;
  /** A command and its response share this number. */
  exchange: number;
  /** The time is modelled. The first frame of an exchange bears its round trips. */
  ms: number;
}

export interface LinkUse {
  frames: number;
  lineBytes: number;
  roundTrips: number;
  ms: number;
}

/**
 * A card always faces its reader. In attestation a bus lies inside the platform, and a network outside it. Among other
 * roles the first proves and the last verifies.
 */
export function linkEnds(link: Link, roles: readonly string[]): LinkEnds {
  const inAttestation = FRAMINGS[link.framing].reach === "device" ? ["host", "tpm"] : ["verifier", "host"];
  const otherwise = roles.includes("host") ? inAttestation : [roles.at(-1), roles[0]];
  const [command = "", response = ""] =
    roles.includes("card") && roles.includes("reader") ? ["reader", "card"] : otherwise;
  return { command, response };
}

/** Groups the messages between the two ends into exchanges, as their indices. */
function pairUp(messages: readonly Addressed[], ends: LinkEnds): Partial<Record<Direction, number>>[] {
  const pairs: Partial<Record<Direction, number>>[] = [];
  for (const [index, { from, to }] of messages.entries()) {
    if (from === ends.command && to === ends.response) pairs.push({ command: index });
    if (from !== ends.response || to !== ends.command) continue;
    const open = pairs.at(-1);
    if (open && open.response === undefined) open.response = index;
    else pairs.push({ response: index });
  }
  return pairs;
}

function timeOf(link: Link, { frames, lineBytes, roundTrips }: Omit<LinkUse, "ms">): number {
  const sendingMs = (1000 * lineBytes * link.bitsPerByte) / link.bitsPerSecond;
  return sendingMs + frames * link.frameGapMs + roundTrips * link.roundTripMs;
}

const roundTripsOf = (link: Link, exchange: Exchange): number =>
  FRAMINGS[link.framing].roundTrips?.(link, exchange) ?? 1;

/** Frames the messages that cross the link, in the order sent. Give it one phase, or a whole transcript. */
export function frameMessages(
  link: Link,
  messages: readonly (Addressed & { bytes: Uint8Array })[],
  ends = linkEnds(link, unique(messages.flatMap(({ from, to }) => [from, to]))),
): Frame[] {
  const pairs = pairUp(messages, ends);
  const bytesAt = (index = -1): Uint8Array => messages[index]?.bytes ?? NO_BYTES;
  const exchanges = pairs.map(({ command, response }) => ({ command: bytesAt(command), response: bytesAt(response) }));
  const built = FRAMINGS[link.framing].build(link, exchanges);
  return exchanges.flatMap((halves, exchange) =>
    (built[exchange] ?? []).map((frame, at) => {
      const roundTrips = at === 0 ? roundTripsOf(link, halves) : 0;
      return {
        ...frame,
        from: ends[frame.direction],
        to: frame.direction === "command" ? ends.response : ends.command,
        message: pairs[exchange]?.[frame.serves] ?? null,
        exchange,
        ms: timeOf(link, { frames: 1, lineBytes: frame.bytes.length, roundTrips }),
      };
    }),
  );
}

/** Gives what the two ends read out of the frames. It throws BAD_ARGUMENT for damage that the framing can notice. */
export function reassembleFrames(
  link: Link,
  frames: readonly Pick<Frame, "exchange" | "direction" | "bytes">[],
): Exchange[] {
  const exchanges = groupBy(frames, ({ exchange }) => exchange);
  return FRAMINGS[link.framing].reassemble([...exchanges.values()]);
}

const MOST_REMEMBERED = 10_000;
const MOST_MESSAGE_BYTES = 16 * 1024 * 1024;
const remembered = new Map<string, Omit<LinkUse, "ms">>();

/** No framing here depends on what the bytes are, so zeros are framed once for each pair of sizes. */
function countFrames(link: Link, commandBytes: number, responseBytes: number): Omit<LinkUse, "ms"> {
  const key = [link.framing, link.apdu, link.framePayloadBytes, commandBytes, responseBytes].join();
  const known = remembered.get(key);
  if (known) return known;
  if (Math.max(commandBytes, responseBytes) > MOST_MESSAGE_BYTES) {
    throw new AttestlabError("LIMIT", "A message on a link may have at most 16 MiB.");
  }
  const exchange = { command: new Uint8Array(commandBytes), response: new Uint8Array(responseBytes) };
  const frames = FRAMINGS[link.framing].build(link, [exchange]).flat();
  const lineBytes = frames.reduce((total, { bytes }) => total + bytes.length, 0);
  const counts = { frames: frames.length, lineBytes, roundTrips: frames.length > 0 ? roundTripsOf(link, exchange) : 0 };
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(key, counts);
  return counts;
}

/** Gives the totals of `frameMessages`, from the messages' sizes alone. */
export function linkUse(link: Link, messages: readonly (Addressed & { size: number })[], ends: LinkEnds): LinkUse {
  const sizeAt = (index = -1): number => messages[index]?.size ?? 0;
  const total = { frames: 0, lineBytes: 0, roundTrips: 0 };
  for (const { command, response } of pairUp(messages, ends)) {
    const counts = countFrames(link, sizeAt(command), sizeAt(response));
    total.frames += counts.frames;
    total.lineBytes += counts.lineBytes;
    total.roundTrips += counts.roundTrips;
  }
  return { ...total, ms: timeOf(link, total) };
}
