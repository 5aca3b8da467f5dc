import { crc32 } from "node:zlib";
import { editLink, frameMessages, LINKS, reassembleFrames, resolveLink, run } from "attestlab";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { crcA } from "../../dist/sizing/links/card-blocks.js";
import { linkEnds, linkUse } from "../../dist/sizing/links/frames.js";
import { toLinkFile } from "../../dist/sizing/links/presets.js";
import { counting, flipBit, fromHex, hex } from "../support/bytes.ts";

const SIZES = [0, 1, 63, 64, 65, 244, 245, 253, 254, 255, 256, 257, 510, 512, 1388, 1389, 3000];

const exchange = (command, response) => [
  { from: "reader", to: "card", bytes: command },
  { from: "card", to: "reader", bytes: response },
];
const framesOf = (link, command, response) => frameMessages(resolveLink(link), exchange(command, response));
const hexOf = (frames) => frames.map(({ bytes }) => hex(bytes));
const sum = (values) => values.reduce((total, value) => total + value, 0);

const realRun = await run("bliss", { seed: "frames" });

describe.each(LINKS)("$name", (link) => {
  const { messages } = realRun;

  test("messages of every awkward size come back whole, in one session", () => {
    const sent = SIZES.map((size, at) => ({ command: counting(size, 3), response: counting(SIZES.at(-1 - at), 7) }));
    const frames = frameMessages(
      link,
      sent.flatMap(({ command, response }) => exchange(command, response)),
    );
    expect(reassembleFrames(link, frames)).toEqual(sent);
    for (const { bytes, fields } of frames) expect(fields.at(-1).end).toBe(bytes.length);
  });

  test("the totals from sizes alone are those of a real run's frames", () => {
    const slow = editLink(link, { roundTrip: "3 ms" });
    const frames = frameMessages(slow, messages);
    expect(linkUse(slow, messages, linkEnds(link, ["card", "reader"]))).toMatchObject({
      frames: frames.length,
      lineBytes: sum(frames.map(({ bytes }) => bytes.length)),
      ms: expect.closeTo(sum(frames.map(({ ms }) => ms)), 6),
    });
  });

  test("it cites a source, and its file reads back as itself", () => {
    expect(link.source.length).toBeGreaterThan(40);
    expect(resolveLink(JSON.parse(JSON.stringify(toLinkFile(link))))).toEqual(link);
  });
});

test.each(
  ["contact", "can-fd", "ble"].flatMap((name) => [65_535, 65_536, 65_537, 140_000].map((size) => [name, size])),
)("%s carries %i bytes each way", (name, size) => {
  const [link, bytes] = [resolveLink(name), counting(size)];
  const [received] = reassembleFrames(link, framesOf(link, bytes, bytes));
  expect([hex(received.command), hex(received.response)]).toEqual([hex(bytes), hex(bytes)]);
});

test("any frame size and any message round-trip", () => {
  const links = fc.record({
    basedOn: fc.constantFrom("contact", "contactless-short", "spi", "lpc", "i2c", "ble", "802.11p", "plain"),
    framePayloadBytes: fc.integer({ min: 27, max: 64 }),
  });
  const message = fc.uint8Array({ minLength: 1, maxLength: 700, size: "max" });
  const property = fc.property(links, message, message, (file, command, response) => {
    expect(reassembleFrames(resolveLink(file), framesOf(file, command, response))).toEqual([{ command, response }]);
  });
  fc.assert(property, { seed: 8, numRuns: 60 });
});

describe("the bytes on the line", () => {
  test("T=1 numbers each side's blocks, and ends each with the XOR of its bytes", () => {
    const twice = [...exchange(new Uint8Array(), fromHex("aa")), ...exchange(fromHex("0102"), new Uint8Array())];
    expect(hexOf(frameMessages(resolveLink("contact"), twice))).toEqual([
      "0000070086000000000081",
      "000003aa900039",
      "00400b008600000000020102" + "0000cc",
      "0040029000d2",
    ]);
  });

  test("short APDUs chain a long command, and fetch a long response", () => {
    const apdus = framesOf("contactless-short", counting(256), counting(257))
      .filter(({ label }) => label.startsWith("I-block"))
      .map(({ bytes }) => hex(bytes.subarray(1, -2)));
    expect(apdus[0]).toMatch(/^10860000ff000102/);
    expect(apdus.slice(2, 4)).toEqual(["9000", "0086000001ff00"]);
    expect(apdus.slice(5)).toEqual(["fdfeff6101", "00c0000000", "009000"]);
  });

  test("ISO 14443-4 has the standard's checksum, and toggles its block number", () => {
    expect([crcA(fromHex("0000")), crcA(fromHex("1234"))]).toEqual([
      [0xa0, 0x1e],
      [0x26, 0xcf],
    ]);
    const controls = framesOf("contactless", counting(300), counting(300)).map(({ bytes }) => bytes[0]);
    expect(controls).toEqual([0x12, 0xa2, 0x03, 0x13, 0xa2, 0x02]);
  });

  test("SPI moves 64 bytes after a 4-byte header, and LPC one byte in 13 clocks", () => {
    const spi = hexOf(framesOf("spi", counting(65), fromHex("ab")));
    expect(spi).toEqual([
      "00d4001840",
      `3fd40024${hex(counting(64))}`,
      "00d4002440",
      "00d4001820",
      "80d4001890",
      "80d40024ab",
    ]);
    const lpc = framesOf("lpc", counting(25_000), new Uint8Array());
    expect(25_000 / sum(lpc.map(({ ms }) => ms)) / 1000).toBeCloseTo(2.56, 2); // MB/s
  });

  test("a card that has just been reset takes blocks of 32 bytes", () => {
    const sizes = framesOf("contact-9600", new Uint8Array(), counting(63)).map(({ bytes }) => bytes.length - 4);
    expect(sizes).toEqual([7, 32, 0, 32, 0, 1]);
  });

  test("I²C selects a register before it reads, and reads back the CRC-16/KERMIT of each message", () => {
    const digits = fromHex("313233343536373839");
    const frames = framesOf("i2c", digits, digits);
    const checksum = ["5c44", "5d2189"];
    expect(hexOf(frames)).toEqual([
      ...["5c1840", `5c24${hex(digits)}`, ...checksum, "5c1820"],
      ...["5c18", "5d90", "5c24", `5d${hex(digits)}`, ...checksum],
    ]);
    expect(frames.map(({ message }) => message).join("")).toBe("00000111111");
    expect(frames[1].ms).toBeCloseTo((11 * 9) / 400 + 0.25, 9);
  });

  test.each([
    [7, 64, [`07${hex(counting(7))}`]],
    [8, 64, [`0008${hex(counting(8))}cccc`]],
    [62, 64, [`003e${hex(counting(62))}`]],
    [63, 64, [`103f${hex(counting(62))}`, "300000", "213e"]],
    [8, 8, ["1008000102030405", "300000", "210607"]],
    [20, 12, [`1014${hex(counting(10))}`, "300000", "210a0b0c0d0e0f10111213cc"]],
  ])("ISO-TP sends %i bytes in frames of %i", (size, framePayloadBytes, expected) => {
    expect(hexOf(framesOf({ basedOn: "can-fd", framePayloadBytes }, counting(size), new Uint8Array()))).toEqual(
      expected,
    );
  });

  test("ISO-TP has a long length from 4,096 bytes on, and counts frames modulo 16", () => {
    const [short, long] = [4095, 4096].map((size) => framesOf("can-fd", new Uint8Array(), counting(size)));
    expect([hex(short[0].bytes).slice(0, 6), hex(long[0].bytes).slice(0, 14)]).toEqual(["1fff00", "10000000100000"]);
    expect(long.slice(16, 19).map(({ bytes }) => bytes[0])).toEqual([0x2f, 0x20, 0x21]);
    expect(long[1]).toMatchObject({ from: "reader", message: 1 });
    expect(long[0].ms).toBeCloseTo(30 / 500 + (37 + 512) / 2000, 9);
  });

  test("Bluetooth LE answers each packet, and a full one takes 2,088 µs", () => {
    expect(
      hexOf(
        framesOf(
          "ble-27",
          new Uint8Array(),
          Uint8Array.from(counting(22), (byte) => 7 * byte + 1),
        ),
      ),
    ).toEqual([
      "aad2369c5a0100a9e48f",
      "aad2369c5a161b17004000160001080f161d242b323940474e555c636a71787f868df7cfce",
      "aad2369c5a0d00dcef8f",
      "aad2369c5a0a050100400094c5e503",
    ]);
    const times = framesOf("ble", counting(245), new Uint8Array()).map(({ ms }) => ms);
    expect(times).toEqual([expect.closeTo(30 + 2.088 + 0.15, 9), expect.closeTo(0.08 + 0.15, 9)]);
  });

  test("802.11p fragments at 1,398 bytes of payload, and its checksum is CRC-32", () => {
    const frames = framesOf("802.11p", new Uint8Array(), counting(2 * 1388 + 1));
    expect(frames.map(({ bytes }) => bytes.length)).toEqual([1476, 1476, 89]);
    for (const { bytes } of frames)
      expect(Buffer.from(bytes).readUInt32LE(bytes.length - 4)).toBe(crc32(bytes.subarray(0, -4)));
    expect(frames[0].ms).toBeCloseTo((1476 * 8) / 6000 + 0.158, 9);
  });

  test("a plain link costs its bytes, and a round trip for each exchange", () => {
    const link = editLink(resolveLink("8 kbit/s"), { roundTrip: "100 ms" });
    const frames = frameMessages(link, [
      ...exchange(counting(10), counting(30)),
      ...exchange(counting(5), counting(5)),
    ]);
    expect(sum(frames.map(({ ms }) => ms))).toBeCloseTo(50 + 200, 9);
  });
});

describe.each(["contact", "contactless", "contactless-short", "802.11p"])("%s notices damage", (name) => {
  const link = resolveLink(name);
  const frames = framesOf(link, counting(1500), counting(1500));

  test("a flipped bit in any frame", () => {
    for (const [at, frame] of frames.entries()) {
      const damaged = frames.with(at, { ...frame, bytes: flipBit(frame.bytes, (37 * at) % (8 * frame.bytes.length)) });
      expect(() => reassembleFrames(link, damaged)).toThrow("a checksum is wrong");
    }
  });

  test("any frame that is lost", () => {
    for (const at of frames.keys())
      expect(() => reassembleFrames(link, frames.toSpliced(at, 1))).toThrow("Cannot reassemble");
  });
});

test.each(["i2c", "can-fd", "ble"])("%s notices any frame that is lost or repeated", (name) => {
  const link = resolveLink(name);
  const frames = framesOf(link, counting(600), counting(600));
  for (const [at, frame] of frames.entries()) {
    expect(() => reassembleFrames(link, frames.toSpliced(at, 1))).toThrow("Cannot reassemble");
    // To select a register twice does no harm.
    if (frame.label === "select a register") continue;
    expect(() => reassembleFrames(link, frames.toSpliced(at, 0, frame))).toThrow("Cannot reassemble");
  }
});

test.each(["i2c", "ble"])("%s notices any flipped bit", (name) => {
  const link = resolveLink(name);
  const frames = framesOf(link, counting(5), counting(5));
  for (const [at, frame] of frames.entries()) {
    for (let bit = 0; bit < 8 * frame.bytes.length; bit++) {
      const damaged = frames.with(at, { ...frame, bytes: flipBit(frame.bytes, bit) });
      expect(() => reassembleFrames(link, damaged)).toThrow("Cannot reassemble");
    }
  }
});

test.each([
  [["0501"], "a single frame differs"],
  [["0000"], "a single frame differs"],
  [["1002000102030405"], "a first frame differs"],
  [["2100"], "no first frame"],
  [["1008000102030405", "<320000"], "no flow control"],
  [["1008000102030405", "<300000", "220607"], "out of order"],
  [["1008000102030405", "<300000", "2106"], "cut short"],
])("ISO-TP refuses the frames %j", (texts, message) => {
  const frames = texts.map((text) => ({
    exchange: 0,
    direction: text.startsWith("<") ? "response" : "command",
    bytes: fromHex(text.replace("<", "")),
  }));
  expect(() => reassembleFrames(resolveLink("can-fd"), frames)).toThrow(message);
});

test("a bus lies between TPM and host, and a network between host and verifier", async () => {
  const { messages } = await run("daa-opt", { seed: "ends" });
  const signing = messages.filter(({ phase }) => phase === "sign");
  const carried = (link) => [
    ...new Set(frameMessages(resolveLink(link), signing).map(({ message }) => signing[message].name)),
  ];
  expect(carried("802.11p")).toEqual(["nonce", "signature"]);
  expect(carried("spi")).toEqual(["commit", "hash", "sign"].flatMap((name) => [`${name}-command`, `${name}-response`]));
});

test.each([
  ["contactles", 'Did you mean "contactless"'],
  ["constructor", "There is no link"],
  ["106", "has no unit"],
  [{ framing: "t1" }, 'needs a "rate"'],
  [{ basedOn: "spi", framePayloadBytes: 65 }, "from 1 to 64"],
  [{ basedOn: "can-fd", framePayloadBytes: 40 }, "one of 8, 12, 16, 20, 24, 32, 48, 64"],
  [{ basedOn: "ble", framePayloadBytes: 26 }, "from 27 to 251"],
  [{ basedOn: "spi", rate: "0 bps" }, '"rate" is wrong: the value "0 bps" is zero'],
  [{ basedOn: "spi", roundTrip: 20 }, "has no unit"],
  [{ basedOn: "spi", speed: "1 bps" }, '"speed" is not a known key'],
  [{ basedOn: "spi", title: " " }, '"title" is wrong: it is empty'],
  [{ basedOn: "contact", apdu: "long" }, '"apdu" must be'],
  [{ format: "attestlab-link/2" }, "format version 2"],
])("the link %j is refused", (link, message) => {
  expect(() => resolveLink(link)).toThrow(message);
});

test("an edited link says so, and a bus has no APDUs to edit", () => {
  expect(editLink(resolveLink("contactless"), { rate: "106 kbps" })).toMatchObject({
    bitsPerSecond: 106_000,
    source: expect.stringMatching(/^Edited to have a rate of 106 kbps/),
  });
  expect(() => editLink(resolveLink("spi"), { apdu: "short" })).toThrow("carries no APDUs");
});
