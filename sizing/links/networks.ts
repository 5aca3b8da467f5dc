// Links that broadcast. Either side may speak first, so that an empty half of an exchange sends nothing.
import { bigEndian16, cut, joinAll, readBigEndian16, reflectedCrc, startsWith } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import { DIRECTIONS, expectFrames, type Direction, type Framing, type LineFrame } from "./framing.js";
import { layOut, type Part, type Piece } from "./pieces.js";

interface Datagrams {
  /** `serial` counts the messages of the session. */
  wrap(data: Uint8Array, place: { direction: Direction; serial: number; index: number; count: number }): Piece;
  unwrap(frame: Uint8Array, index: number, count: number): Uint8Array;
  /** The header takes this much of the frame's payload. */
  headerBytes: number;
}

function networkFraming(datagrams: Datagrams, mostPayloadBytes: number): Framing {
  return {
    reach: "network",
    broadcasts: true,
    payloadBytes: { least: datagrams.headerBytes + 16, most: mostPayloadBytes },
    bitsPerByte: 8,
    build(link, exchanges) {
      let serial = 0;
      const send = (direction: Direction, message: Uint8Array): LineFrame[] => {
        if (message.length === 0) return [];
        serial++;
        return cut(message, link.framePayloadBytes - datagrams.headerBytes).map((data, index, { length: count }) => ({
          direction,
          serves: direction,
          label: count === 1 ? "whole message" : `fragment ${index + 1} of ${count}`,
          ...datagrams.wrap(data, { direction, serial, index, count }),
        }));
      };
      return exchanges.map((exchange) => DIRECTIONS.flatMap((direction) => send(direction, exchange[direction])));
    },
    reassemble: (exchanges) =>
      exchanges.map((frames) => {
        const received = (way: Direction): Uint8Array => {
          const own = frames.filter(({ direction }) => direction === way);
          return joinAll(own.map(({ bytes }, index) => datagrams.unwrap(bytes, index, own.length)));
        };
        return { command: received("command"), response: received("response") };
      }),
  };
}

export const PLAIN = networkFraming(
  { wrap: (data) => layOut([["data", data]]), unwrap: (frame) => frame, headerBytes: 0 },
  2 ** 30,
);

const crc32 = reflectedCrc(0xedb88320);

function frameCheckSequence(frame: Uint8Array): number[] {
  const crc = ~crc32(frame, ~0);
  return [0, 8, 16, 24].map((shift) => (crc >>> shift) & 0xff);
}

const BROADCAST = [0xff, 0xff, 0xff, 0xff, 0xff, 0xff];
const POSITION_BYTES = 28;
const TRANSPORT_BYTES = 4;
const FRAGMENT_HEADER_BYTES = 6;
const FRAGMENT_HEADER_AT = 26 + 8 + 12 + POSITION_BYTES + TRANSPORT_BYTES;
const MOST_FRAGMENTS = 0xffff;

/**
 * A single-hop GeoNetworking broadcast in a QoS data frame, with the position left as zeros. Neither layer fragments a
 * broadcast, so the header that does is attestlab's own.
 */
const BROADCASTS: Datagrams = {
  headerBytes: TRANSPORT_BYTES + FRAGMENT_HEADER_BYTES,
  wrap(data, { direction, serial, index, count }) {
    if (count > MOST_FRAGMENTS) {
      throw new AttestlabError("LIMIT", `A message needs ${count} fragments, and the limit is ${MOST_FRAGMENTS}.`);
    }
    const sender = [0x02, 0, 0, 0, 0, direction === "command" ? 1 : 2];
    const payloadBytes = BROADCASTS.headerBytes + data.length;
    const parts: Part[] = [
      ["MAC header", [0x88, 0, 0, 0, ...BROADCAST, ...sender, ...BROADCAST, 0, 0, 0x20, 0]],
      ["LLC", [0xaa, 0xaa, 0x03, 0, 0, 0, 0x89, 0x47]],
      ["GeoNetworking", [0x11, 0, 0x05, 1, 0x20, 0x50, 0x02, 0x80, ...bigEndian16(payloadBytes), 1, 0]],
      ["position", new Uint8Array(POSITION_BYTES)],
      ["BTP", [...bigEndian16(2001), 0, 0]],
      ["message, index, count", [serial, index, count].flatMap(bigEndian16)],
      ["data", data],
    ];
    return layOut([...parts, ["FCS", frameCheckSequence(layOut(parts).bytes)]]);
  },
  unwrap(frame, index, count) {
    const checked = frame.subarray(0, -4);
    expectFrames(startsWith(frame.subarray(-4), frameCheckSequence(checked)), "a checksum is wrong");
    const [ownIndex, ownCount] = [2, 4].map((at) => readBigEndian16(checked, FRAGMENT_HEADER_AT + at));
    expectFrames(ownIndex === index && ownCount === count, "a fragment is missing or out of order");
    return checked.subarray(FRAGMENT_HEADER_AT + FRAGMENT_HEADER_BYTES);
  },
};

export const RADIO = networkFraming(BROADCASTS, 1398);
