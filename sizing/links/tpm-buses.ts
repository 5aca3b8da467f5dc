// A TPM's FIFO interface, over SPI or LPC. The host makes the TPM ready, writes the command, starts it, reads the
// status once, and reads the response. Polling while the TPM works overlaps its time, and is left out.
import { bigEndian16, cut, joinAll, readBigEndian16, startsWith } from "../../common/bytes.js";
import { expectFrames, type Direction, type Exchange, type Framing, type LineFrame } from "./framing.js";
import { layOut, type Part } from "./pieces.js";

const STATUS = 0x0018;
const FIFO = 0x0024;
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
  decode(bytes: Uint8Array): Access;
}

const nameOf = (register: number): string => (register === FIFO ? "data" : "status");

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

function accessesOf(bus: Bus, { command, response }: Exchange, size: number): LineFrame[] {
  const frame = (label: string, direction: Direction, register: number, data: Uint8Array): LineFrame => ({
    direction,
    serves: direction,
    label,
    ...layOut(bus.encode({ direction, register, data })),
  });
  const transfers = (label: string, direction: Direction, message: Uint8Array): LineFrame[] =>
    message.length === 0 ? [] : cut(message, size).map((data) => frame(label, direction, FIFO, data));
  return [
    frame("write commandReady", "command", STATUS, Uint8Array.of(COMMAND_READY)),
    ...transfers("write to the FIFO", "command", command),
    frame("write tpmGo", "command", STATUS, Uint8Array.of(GO)),
    frame("read dataAvail", "response", STATUS, Uint8Array.of(VALID_WITH_DATA)),
    ...transfers("read from the FIFO", "response", response),
  ];
}

function exchangeIn(accesses: Access[]): Exchange {
  const statuses = accesses.filter(({ register }) => register !== FIFO).map(({ data }) => data[0]);
  expectFrames(String(statuses) === String([COMMAND_READY, GO, VALID_WITH_DATA]), "the status register is misused");
  const carried = (way: Direction): Uint8Array =>
    joinAll(
      accesses.filter(({ register, direction }) => register === FIFO && direction === way).map(({ data }) => data),
    );
  return { command: carried("command"), response: carried("response") };
}

function busFraming(bus: Bus, bitsPerByte: number): Framing {
  return {
    reach: "device",
    payloadBytes: { least: 1, most: 64 },
    bitsPerByte,
    build: (link, exchanges) => exchanges.map((exchange) => accessesOf(bus, exchange, link.framePayloadBytes)),
    reassemble: (exchanges) => exchanges.map((frames) => exchangeIn(frames.map(({ bytes }) => bus.decode(bytes)))),
  };
}

export const SPI = busFraming(SPI_BUS, 8);
export const LPC = busFraming(LPC_BUS, 4);
