// Bluetooth LE on its 1M radio: an open L2CAP channel with credits to spare, and one of its frames in each packet. The
// central sends the commands. Packets are neither encrypted nor whitened.
import { cut, joinAll, littleEndian, reflectedCrc, startsWith } from "../../common/bytes.js";
import {
  DIRECTIONS,
  expectFrames,
  type Direction,
  type Exchange,
  type Framing,
  type LineFrame,
  type ReceivedFrame,
} from "./framing.js";
import { layOut, partsBetween, type Part, type Piece } from "./pieces.js";

/** A central picks these for each connection. The preamble's first bit is the address's. */
const ACCESS_ADDRESS = [0xd2, 0x36, 0x9c, 0x5a];
const PREAMBLE = [0xaa];
const REFLECTED_CRC_START = 0xaaaaaa;
const CHANNEL = 0x0040;

const EMPTY = 0b01;
const START = 0b10;
const MORE_DATA = 0x10;

const HEADER_AT = PREAMBLE.length + ACCESS_ADDRESS.length;
const PAYLOAD_AT = HEADER_AT + 2;
const CRC_BYTES = 3;
const L2CAP_HEADER_BYTES = 4;
const SDU_HEADER_BYTES = 2;
const MOST_SDU_BYTES = 0xffff;

const crc24 = reflectedCrc(0xda6000);

const checksumOf = (pdu: Uint8Array): Uint8Array => littleEndian(crc24(pdu, REFLECTED_CRC_START), CRC_BYTES);

const l2capHeader = (length: number): number[] => [...littleEndian(length, 2), ...littleEndian(CHANNEL, 2)];

/** The two sides take turns, the central first, and each packet acknowledges the one before. `serial` counts both. */
function headerOf(serial: number, payloadBytes: number, hasMore: boolean): number[] {
  const [own, expected] = [(serial >> 1) & 1, ((serial + 1) >> 1) & 1];
  return [(payloadBytes > 0 ? START : EMPTY) | (expected << 2) | (own << 3) | (hasMore ? MORE_DATA : 0), payloadBytes];
}

function packetOf(serial: number, payload: Part[], hasMore: boolean): Piece {
  const pdu: Part[] = [["header", headerOf(serial, layOut(payload).bytes.length, hasMore)], ...payload];
  const checksum = checksumOf(layOut(pdu).bytes);
  return layOut([["preamble", PREAMBLE], ["access address", ACCESS_ADDRESS], ...pdu, ["CRC", checksum]]);
}

/** A message that is too long for one service data unit, or SDU, takes several. */
function payloadsOf(message: Uint8Array, size: number): Part[][] {
  if (message.length === 0) return [];
  const room = size - L2CAP_HEADER_BYTES;
  return cut(message, MOST_SDU_BYTES).flatMap((data) => {
    const sdu = layOut([
      ["SDU length", littleEndian(data.length, SDU_HEADER_BYTES)],
      ["data", data],
    ]);
    return cut(sdu.bytes, room).map(({ length }, at): Part[] => [
      ["L2CAP", l2capHeader(length)],
      ...partsBetween(sdu, at * room, at * room + length),
    ]);
  });
}

function packetsOf(exchange: Exchange, size: number, nextSerial: () => number): LineFrame[] {
  return DIRECTIONS.flatMap((serves) =>
    payloadsOf(exchange[serves], size).flatMap((payload, at, { length }) =>
      DIRECTIONS.map((direction) => {
        const isSender = direction === serves;
        const empty = `empty packet: ${direction === "command" ? "poll" : "acknowledgement"}`;
        const label = isSender ? `data packet ${at + 1} of ${length}` : empty;
        const packet = packetOf(nextSerial(), isSender ? payload : [], isSender && at + 1 < length);
        return { direction, serves, label, ...packet };
      }),
    ),
  );
}

/** Gives what a packet holds of an SDU. */
function segmentIn({ direction, bytes }: ReceivedFrame, serial: number): Uint8Array {
  const [pdu, payload] = [bytes.subarray(HEADER_AT, -CRC_BYTES), bytes.subarray(PAYLOAD_AT, -CRC_BYTES)];
  expectFrames(startsWith(bytes, [...PREAMBLE, ...ACCESS_ADDRESS]), "a packet is of another connection");
  expectFrames(startsWith(bytes.subarray(-CRC_BYTES), checksumOf(pdu)), "a checksum is wrong");
  const header = headerOf(serial, payload.length, ((pdu[0] ?? 0) & MORE_DATA) !== 0);
  expectFrames(direction === DIRECTIONS[serial % 2] && startsWith(pdu, header), "a packet is out of turn");
  const segment = payload.subarray(L2CAP_HEADER_BYTES);
  expectFrames(payload.length === 0 || startsWith(payload, l2capHeader(segment.length)), "an L2CAP header is wrong");
  return segment;
}

function messageIn(sdus: Uint8Array): Uint8Array {
  const chunks: Uint8Array[] = [];
  for (let at = 0; at < sdus.length;) {
    const start = at + SDU_HEADER_BYTES;
    at = start + (sdus[at] ?? 0) + 256 * (sdus[at + 1] ?? 0);
    expectFrames(at <= sdus.length, "a message is cut short");
    chunks.push(sdus.subarray(start, at));
  }
  return joinAll(chunks);
}

export const BLUETOOTH_LE: Framing = {
  reach: "network",
  payloadBytes: { least: 27, most: 251 },
  bitsPerByte: 8,
  build(link, exchanges) {
    let serial = 0;
    return exchanges.map((exchange) => packetsOf(exchange, link.framePayloadBytes, () => serial++));
  },
  reassemble(exchanges) {
    let serial = 0;
    return exchanges.map((packets) => {
      const segments = packets.map((packet) => segmentIn(packet, serial++));
      expectFrames(segments.length % 2 === 0, "a packet has no answer");
      const sentBy = (way: Direction): Uint8Array =>
        messageIn(joinAll(segments.filter((_, at) => packets[at]?.direction === way)));
      return { command: sentBy("command"), response: sentBy("response") };
    });
  },
};
