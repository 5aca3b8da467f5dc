// The two block protocols that carry APDUs: T=1 of ISO/IEC 7816-3, and ISO/IEC 14443-4 type A. Both cut an APDU into
// I-blocks, and acknowledge all but the last with an R-block.
import { joinAll, reflectedCrc, startsWith } from "../../common/bytes.js";
import { buildApdus, reassembleApdus, type Apdu } from "./apdu.js";
import { expectFrames, opposite, type Direction, type Framing, type LineFrame, type ReceivedFrame } from "./framing.js";
import { layOut, partsBetween, type Part, type Piece } from "./pieces.js";

/** Gives each block of a session its protocol control byte, in the order sent. */
interface Numbering {
  information(direction: Direction, hasMore: boolean): number;
  acknowledgement(direction: Direction): number;
}

interface BlockProtocol {
  newNumbering(): Numbering;
  prologue(control: number, payloadBytes: number): Part[];
  checksum(block: Uint8Array): Part;
  prologueBytes: number;
  checksumBytes: number;
  hasMore(block: Uint8Array): boolean;
}

const T1_MORE = 0x20;
const CONTACTLESS_MORE = 0x10;

/** Each side numbers its own I-blocks, and an R-block names the one that it expects next. */
const T1_BLOCKS: BlockProtocol = {
  newNumbering() {
    const next = { command: 0, response: 0 };
    return {
      information(direction, hasMore) {
        const control = (next[direction] << 6) | (hasMore ? T1_MORE : 0);
        next[direction] ^= 1;
        return control;
      },
      acknowledgement: (direction) => 0x80 | (next[opposite(direction)] << 4),
    };
  },
  prologue: (control, payloadBytes) => [
    ["NAD", [0]],
    ["PCB", [control]],
    ["LEN", [payloadBytes]],
  ],
  checksum: (block) => ["LRC", [block.reduce((sum, byte) => sum ^ byte, 0)]],
  prologueBytes: 3,
  checksumBytes: 1,
  hasMore: (block) => ((block[1] ?? 0) & T1_MORE) !== 0,
};

const crc16 = reflectedCrc(0x8408);

export function crcA(bytes: Uint8Array): number[] {
  const crc = crc16(bytes, 0x6363);
  return [crc & 0xff, crc >> 8];
}

/** The card's block repeats the number of the reader's, and the reader then changes it. */
const CONTACTLESS_BLOCKS: BlockProtocol = {
  newNumbering() {
    let blocks = 0;
    const take = (): number => (blocks++ >> 1) & 1;
    return {
      information: (_, hasMore) => 0x02 | (hasMore ? CONTACTLESS_MORE : 0) | take(),
      acknowledgement: () => 0xa2 | take(),
    };
  },
  prologue: (control) => [["PCB", [control]]],
  checksum: (block) => ["CRC", crcA(block)],
  prologueBytes: 1,
  checksumBytes: 2,
  hasMore: (block) => ((block[0] ?? 0) & CONTACTLESS_MORE) !== 0,
};

function seal(protocol: BlockProtocol, control: number, payload: Part[]): Piece {
  const parts = [...protocol.prologue(control, layOut(payload).bytes.length), ...payload];
  return layOut([...parts, protocol.checksum(layOut(parts).bytes)]);
}

function blocksOf(protocol: BlockProtocol, numbering: Numbering, apdu: Apdu, size: number): LineFrame[] {
  const { direction, serves, label, bytes } = apdu;
  const frames: LineFrame[] = [];
  for (let start = 0; start < bytes.length; start += size) {
    const hasMore = start + size < bytes.length;
    const block = seal(protocol, numbering.information(direction, hasMore), partsBetween(apdu, start, start + size));
    frames.push({ direction, serves, label: `I-block: ${label}${start > 0 ? ", continued" : ""}`, ...block });
    if (!hasMore) break;
    const back = opposite(direction);
    const acknowledgement = seal(protocol, numbering.acknowledgement(back), []);
    frames.push({ direction: back, serves, label: "R-block: acknowledgement", ...acknowledgement });
  }
  return frames;
}

function apdusIn(protocol: BlockProtocol, numbering: Numbering, frames: readonly ReceivedFrame[]): Uint8Array[] {
  const apdus: Uint8Array[] = [];
  let chain: Uint8Array[] = [];
  let awaitsAcknowledgement = false;
  for (const { direction, bytes } of frames) {
    const block = bytes.subarray(0, -protocol.checksumBytes);
    const payload = block.subarray(protocol.prologueBytes);
    expectFrames(startsWith(bytes.subarray(block.length), protocol.checksum(block)[1]), "a checksum is wrong");
    const hasMore: boolean = !awaitsAcknowledgement && protocol.hasMore(block);
    const control = awaitsAcknowledgement
      ? numbering.acknowledgement(direction)
      : numbering.information(direction, hasMore);
    expectFrames(startsWith(block, layOut(protocol.prologue(control, payload.length)).bytes), "a block is out of turn");
    chain.push(payload);
    if (!hasMore && !awaitsAcknowledgement) {
      apdus.push(joinAll(chain));
      chain = [];
    }
    awaitsAcknowledgement = hasMore;
  }
  expectFrames(chain.length === 0, "a chain of blocks is cut short");
  return apdus;
}

function cardFraming(protocol: BlockProtocol, mostPayloadBytes: number, bitsPerByte: number): Framing {
  return {
    reach: "device",
    payloadBytes: { least: 13, most: mostPayloadBytes },
    bitsPerByte,
    build(link, exchanges) {
      const numbering = protocol.newNumbering();
      return exchanges.map((exchange) =>
        buildApdus(link.apdu, exchange).flatMap((apdu) => blocksOf(protocol, numbering, apdu, link.framePayloadBytes)),
      );
    },
    reassemble(exchanges) {
      const numbering = protocol.newNumbering();
      return exchanges.map((frames) => reassembleApdus(apdusIn(protocol, numbering, frames)));
    },
    roundTrips: (link, exchange) => buildApdus(link.apdu, exchange).length / 2,
  };
}

export const T1 = cardFraming(T1_BLOCKS, 254, 11);
export const ISO_14443 = cardFraming(CONTACTLESS_BLOCKS, 253, 9);
