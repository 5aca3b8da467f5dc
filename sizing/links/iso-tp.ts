// ISO-TP (ISO 15765-2) on CAN FD, with normal addressing. A frame's bytes are its data field. The bits around that field
// are not whole bytes and mostly run at a slower rate, so the link's gap stands for them.
import { bigEndian16, bigEndian32, cut, joinAll, readBigEndian16, startsWith } from "../../common/bytes.js";
import {
  DIRECTIONS,
  expectFrames,
  NO_BYTES,
  opposite,
  type Direction,
  type Framing,
  type LineFrame,
  type ReceivedFrame,
} from "./framing.js";
import { layOut, type Part } from "./pieces.js";

/** Above 8 bytes, a data field has one of these lengths. */
const FIELD_BYTES = [8, 12, 16, 20, 24, 32, 48, 64];
const CLASSIC_BYTES = 8;
const PADDING = 0xcc;

const FIRST = 0x10;
const CONSECUTIVE = 0x20;
const CLEAR_TO_SEND = 0x30;
const MOST_IN_12_BITS = 0xfff;

/** The receiver takes the whole message with no pause, so it answers only the first frame. */
const FLOW_CONTROL: Part[] = [
  ["type, status", [CLEAR_TO_SEND]],
  ["block size", [0]],
  ["STmin", [0]],
];

function padded(parts: Part[]): Part[] {
  const { length } = layOut(parts).bytes;
  const fieldBytes = length <= CLASSIC_BYTES ? length : (FIELD_BYTES.find((size) => size >= length) ?? length);
  return [...parts, ["padding", new Uint8Array(fieldBytes - length).fill(PADDING)]];
}

/** A length that its usual bits cannot hold follows them, and they are zero. */
const singleHeader = (length: number): number[] => (length < CLASSIC_BYTES ? [length] : [0, length]);

function firstHeader(length: number): number[] {
  if (length <= MOST_IN_12_BITS) return bigEndian16((FIRST << 8) | length);
  return [FIRST, 0, ...bigEndian32(length)];
}

const consecutiveHeader = (index: number): number[] => [CONSECUTIVE | ((index + 1) & 0xf)];

function framesOf(serves: Direction, message: Uint8Array, size: number): LineFrame[] {
  const frame = (label: string, name: string, header: number[], data: Uint8Array): LineFrame => {
    const parts: Part[] = [
      [name, header],
      ["data", data],
    ];
    return { direction: serves, serves, label, ...layOut(padded(parts)) };
  };
  if (message.length === 0) return [];
  const single = singleHeader(message.length);
  if (single.length + message.length <= size) return [frame("single frame", "type, length", single, message)];
  const first = firstHeader(message.length);
  const inFirst = size - first.length;
  return [
    frame("first frame", "type, length", first, message.subarray(0, inFirst)),
    { direction: opposite(serves), serves, label: "flow control", ...layOut(FLOW_CONTROL) },
    ...cut(message.subarray(inFirst), size - 1).map((data, index) =>
      frame("consecutive frame", "type, number", consecutiveHeader(index), data),
    ),
  ];
}

function take(frames: Iterator<ReceivedFrame, undefined>, direction: Direction): Uint8Array {
  const { value } = frames.next();
  expectFrames(value?.direction === direction, "a message is cut short");
  return value.bytes;
}

/** Reads the message that `opening` starts, and takes its other frames from `rest`. */
function messageFrom({ direction, bytes }: ReceivedFrame, rest: Iterator<ReceivedFrame, undefined>): Uint8Array {
  const [type = 0, second = 0] = bytes;
  if (type < FIRST) {
    const length = type || second;
    const header = singleHeader(length);
    const isWhole = length > 0 && startsWith(bytes, header) && header.length + length <= bytes.length;
    expectFrames(isWhole, "a single frame differs from its length");
    return bytes.subarray(header.length, header.length + length);
  }
  expectFrames(type < CONSECUTIVE, "a message has no first frame");
  const shortLength = readBigEndian16(bytes, 0) & MOST_IN_12_BITS;
  const length = shortLength || 0x10000 * readBigEndian16(bytes, 2) + readBigEndian16(bytes, 4);
  const header = firstHeader(length);
  const chunks = [bytes.subarray(header.length)];
  let left = length - (bytes.length - header.length);
  expectFrames(startsWith(bytes, header) && left > 0, "a first frame differs from its length");
  expectFrames(take(rest, opposite(direction))[0] === CLEAR_TO_SEND, "a first frame has no flow control");
  for (let index = 0; left > 0; index++) {
    const frame = take(rest, direction);
    expectFrames(startsWith(frame, consecutiveHeader(index)), "a frame is missing or out of order");
    expectFrames(frame.length === bytes.length || frame.length > left, "a frame is cut short");
    chunks.push(frame.subarray(1, 1 + left));
    left -= frame.length - 1;
  }
  return joinAll(chunks);
}

export const CAN_FD: Framing = {
  reach: "network",
  payloadBytes: { least: CLASSIC_BYTES, most: 64, only: FIELD_BYTES },
  bitsPerByte: 8,
  build: (link, exchanges) =>
    exchanges.map((exchange) => DIRECTIONS.flatMap((way) => framesOf(way, exchange[way], link.framePayloadBytes))),
  reassemble: (exchanges) =>
    exchanges.map((frames) => {
      const exchange: Record<Direction, Uint8Array> = { command: NO_BYTES, response: NO_BYTES };
      const rest = frames.values();
      for (const opening of rest) {
        expectFrames(exchange[opening.direction].length === 0, "a frame follows the end of its message");
        exchange[opening.direction] = messageFrom(opening, rest);
      }
      return exchange;
    }),
};
