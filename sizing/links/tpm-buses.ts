// A TPM's FIFO interface, over SPI, LPC or I²C. The host makes the TPM ready, writes the command, starts it, reads the
// status once, and reads the response. Polling while the TPM works overlaps its time, and is left out.
import { bigEndian16, cut, joinAll, readBigEndian16, reflectedCrc, startsWith } from "../../common/bytes.js";
import {
  expectFrames,
  type Direction,
  type Exchange,
  type Framing,
  type LineFrame,
  type ReceivedFrame,
} from "./framing.js";
import { layOut, type Part } from "./pieces.js";

const STATUS = 0x0018;
const FIFO = 0x0024;
const CHECKSUM = 0x0044;
const COMMAND_READY = 0x40;
const GO = 0x20;
const VALID_WITH_DATA = 0x90;

/** A write goes the way of a command, and a read the way of a response. */
interface Access {
  direction: Direction;
  register: number;
  data: Uint8Array;
}

interface Bus {
  encode(access: Access): Part[];
  decode(bytes: Uint8Array, before: Uint8Array | undefined): Access;
  /** On some buses a read names its register in a frame of its own, which decodes as a write of nothing. */
  select?(register: number): Part[];
  /** On some buses the host reads back a checksum of what went through the FIFO. */
  checksum?(message: Uint8Array): Uint8Array;
}

const REGISTER_NAMES: Record<number, string> = { [FIFO]: "data", [CHECKSUM]: "checksum" };

const nameOf = (register: number): string => REGISTER_NAMES[register] ?? "status";

const SPI_READ = 0x80;
const SPI_TPM_PAGE = 0xd4;

const SPI_BUS: Bus = {
  encode: ({ direction, register, data }) => [
    ["read, size", [(direction === "response" ? SPI_READ : 0) | (data.length - 1)]],
    ["address", [SPI_TPM_PAGE, ...bigEndian16(register)]],
    [nameOf(register), data],
  ],
  decode(bytes) {
    const [first = 0, page] = bytes;
    const data = bytes.subarray(4);
    expectFrames(page === SPI_TPM_PAGE && data.length === (first & 0x3f) + 1, "a transfer differs from its header");
    return { direction: first & SPI_READ ? "response" : "command", register: readBigEndian16(bytes, 2), data };
  },
};

const LPC_CLOCKS = 13;
const LPC_TPM_START = 0b0101;
const LPC_WRITE = 0b0010;

/** Gives one byte's cycle, as the four lines at each clock. */
function lpcCycle(direction: Direction, register: number, byte: number): Part[] {
  const address = [12, 8, 4, 0].map((shift) => (register >> shift) & 0xf);
  const start: Part = ["start, address", [LPC_TPM_START, direction === "command" ? LPC_WRITE : 0, ...address]];
  const data: Part = [nameOf(register), [byte & 0xf, byte >> 4]];
  const handOver: Part = ["turn, sync", [0xf, 0xf, 0]];
  const handBack: Part = ["turn", [0xf, 0xf]];
  return direction === "command" ? [start, data, handOver, handBack] : [start, handOver, data, handBack];
}

/** A frame is a run of cycles, with one byte of `bytes` for each clock. */
const LPC_BUS: Bus = {
  encode: ({ direction, register, data }) => [...data].flatMap((byte) => lpcCycle(direction, register, byte)),
  decode(clocks) {
    const direction = clocks[1] === LPC_WRITE ? "command" : "response";
    const register = clocks.subarray(2, 6).reduce((address, nibble) => 16 * address + nibble, 0);
    const dataAt = direction === "command" ? 6 : 9;
    const data = Uint8Array.from(cut(clocks, LPC_CLOCKS), (cycle) => {
      const byte = (cycle[dataAt] ?? 0) + 16 * (cycle[dataAt + 1] ?? 0);
      expectFrames(startsWith(cycle, layOut(lpcCycle(direction, register, byte)).bytes), "a cycle is malformed");
      return byte;
    });
    return { direction, register, data };
  },
};

const I2C_WRITE = 0x2e << 1;
const I2C_READ = I2C_WRITE | 1;

const crc16 = reflectedCrc(0x8408);

const selectOverI2c = (register: number): Part[] => [
  ["address, write", [I2C_WRITE]],
  ["register", [register]],
];

/** A frame is one transfer, from a start condition to a stop. */
const I2C_BUS: Bus = {
  select: selectOverI2c,
  checksum: (message) => Uint8Array.from(bigEndian16(crc16(message, 0))),
  encode({ direction, register, data }) {
    const opening: Part[] = direction === "command" ? selectOverI2c(register) : [["address, read", [I2C_READ]]];
    return [...opening, [nameOf(register), data]];
  },
  decode(bytes, before) {
    if (bytes[0] === I2C_WRITE) return { direction: "command", register: bytes[1] ?? 0, data: bytes.subarray(2) };
    expectFrames(bytes[0] === I2C_READ, "a transfer is for another address");
    expectFrames(before?.length === 2 && before[0] === I2C_WRITE, "a read names no register");
    return { direction: "response", register: before[1] ?? 0, data: bytes.subarray(1) };
  },
};

function accessesOf(bus: Bus, exchange: Exchange, size: number): LineFrame[] {
  function access(label: string, direction: Direction, register: number, data: Uint8Array): LineFrame[] {
    const frame = { direction, serves: direction, label, ...layOut(bus.encode({ direction, register, data })) };
    if (direction === "command" || !bus.select) return [frame];
    return [{ ...frame, direction: "command", label: "select a register", ...layOut(bus.select(register)) }, frame];
  }
  function transfers(label: string, serves: Direction): LineFrame[] {
    const message = exchange[serves];
    if (message.length === 0) return [];
    const check = bus.checksum ? access("read the checksum", "response", CHECKSUM, bus.checksum(message)) : [];
    const frames = [...cut(message, size).flatMap((data) => access(label, serves, FIFO, data)), ...check];
    return frames.map((frame) => ({ ...frame, serves }));
  }
  return [
    ...access("write commandReady", "command", STATUS, Uint8Array.of(COMMAND_READY)),
    ...transfers("write to the FIFO", "command"),
    ...access("write tpmGo", "command", STATUS, Uint8Array.of(GO)),
    ...access("read dataAvail", "response", STATUS, Uint8Array.of(VALID_WITH_DATA)),
    ...transfers("read from the FIFO", "response"),
  ];
}

function exchangeIn(bus: Bus, frames: readonly ReceivedFrame[]): Exchange {
  const accesses = frames.map(({ bytes }, at) => bus.decode(bytes, frames[at - 1]?.bytes));
  const dataOf = (wanted: number, way?: Direction): Uint8Array =>
    joinAll(
      accesses
        .filter(({ register, direction }) => register === wanted && direction === (way ?? direction))
        .map(({ data }) => data),
    );
  expectFrames(
    accesses.every(({ register }) => [STATUS, FIFO, CHECKSUM].includes(register)),
    "a transfer names an unknown register",
  );
  expectFrames(
    String(dataOf(STATUS)) === String([COMMAND_READY, GO, VALID_WITH_DATA]),
    "the status register is misused",
  );
  const exchange = { command: dataOf(FIFO, "command"), response: dataOf(FIFO, "response") };
  const checksums = Object.values(exchange).flatMap((half) => (half.length > 0 && bus.checksum?.(half)) || []);
  expectFrames(String(dataOf(CHECKSUM)) === String(joinAll(checksums)), "a checksum is wrong");
  return exchange;
}

function busFraming(bus: Bus, mostPayloadBytes: number, bitsPerByte: number): Framing {
  return {
    reach: "device",
    payloadBytes: { least: 1, most: mostPayloadBytes },
    bitsPerByte,
    build: (link, exchanges) => exchanges.map((exchange) => accessesOf(bus, exchange, link.framePayloadBytes)),
    reassemble: (exchanges) => exchanges.map((frames) => exchangeIn(bus, frames)),
  };
}

export const SPI = busFraming(SPI_BUS, 64, 8);
export const LPC = busFraming(LPC_BUS, 64, 4);
export const I2C = busFraming(I2C_BUS, 4095, 9);
