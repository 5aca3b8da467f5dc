// A role on the emulated chip, in this thread. Its counterpart is wasm/chips/avr/firmware.c.
import { joinBytes, littleEndian } from "../../common/bytes.js";
import { messageOf, roleError } from "../../common/errors.js";
import { MISUSE_CODES, STATUS_OK, STATUS_REJECTED, type RoleSetup } from "../../wasm/bindings/core.js";
import type { Field, Reply } from "../../wasm/bindings/outcome.js";
import type { Player } from "../player.js";
import { Chip, MOST_RAM_BYTES, type ChipReply } from "./chip.js";
import { cyclesToMs, totalCycles, type ChipMemory } from "./specification.js";

const OPERATION = { create: 0, step: 1, save: 2 };
const MOST_REQUEST_BYTES = 0xffff;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

class ReplyReader {
  #rest: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#rest = bytes;
  }

  bytes(length: number): Uint8Array {
    const taken = this.#rest.slice(0, length);
    this.#rest = this.#rest.subarray(length);
    return taken;
  }

  number(): number {
    const [low = 0, high = 0] = this.bytes(2);
    return low + 256 * high;
  }

  text(): string {
    return decoder.decode(this.bytes(this.number()));
  }
}

export class ChipPlayer implements Player {
  readonly chip: Chip;
  readonly #role: string;

  constructor(image: Uint8Array, { role, params, seed, coins }: RoleSetup, ramBytes = MOST_RAM_BYTES) {
    this.chip = new Chip(image, ramBytes);
    this.#role = role;
    this.#request(OPERATION.create, [encoder.encode(role), encoder.encode(params), seed, coins ?? new Uint8Array()]);
  }

  /** A step's times are cycles at the chip's clock rate. They leave out moving bytes, which is the link's time. */
  call(step: string, inputs: Uint8Array[]): Reply {
    return this.#request(OPERATION.step, [encoder.encode(step), ...inputs], step);
  }

  /** A building block has no key to save. */
  memoryUse(): ChipMemory {
    const ramBytes = this.chip.peakRamBytes();
    const saved = this.#role === "card" ? this.#request(OPERATION.save, []).outcome : undefined;
    return {
      ramBytes,
      savedBytes: saved?.accepted ? saved.bytes.length : 0,
      writtenBytes: this.chip.flash.writtenBytes,
    };
  }

  #request(operation: number, items: Uint8Array[], step?: string): Reply {
    const context = { role: this.#role, step };
    const length = items.reduce((total, item) => total + 4 + item.length, 0);
    if (length > MOST_REQUEST_BYTES) {
      throw roleError("LIMIT", `its inputs take ${length} bytes, and the chip's limit is 64 KiB`, context);
    }
    const body = items.flatMap((item) => [littleEndian(item.length, 4), item]);
    let answer: ChipReply;
    try {
      answer = this.chip.exchange(joinBytes(Uint8Array.of(operation), littleEndian(length, 2), ...body));
    } catch (cause) {
      throw roleError("DEVICE_FAILED", messageOf(cause), { ...context, cause });
    }

    const reader = new ReplyReader(answer.bytes);
    const laterParts = answer.intervals.slice(1).map(() => reader.text());
    const parts = [reader.text(), ...laterParts];
    const spans = answer.intervals.map((cycles, at) => ({
      name: parts[at] ?? "",
      ms: cyclesToMs(totalCycles(cycles)),
      cycles,
    }));
    const status = reader.number();
    const name = reader.text();
    if (status === STATUS_REJECTED) return { outcome: { accepted: false, failedCheck: name }, spans };
    if (status !== STATUS_OK) throw roleError(MISUSE_CODES[status] ?? "DEVICE_FAILED", name, context);
    const bytes = reader.bytes(reader.number());
    const fields = Array.from({ length: reader.number() }, (): Field => ({
      name: reader.text(),
      end: reader.number(),
    }));
    return { outcome: { accepted: true, name, bytes, fields }, spans };
  }
}
