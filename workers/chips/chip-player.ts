// A role on an emulated chip, in this thread. Its counterpart is wasm/chips/firmware.c.
import { joinBytes, littleEndian } from "../../common/bytes.js";
import { groupBy } from "../../common/collections.js";
import { messageOf, roleError } from "../../common/errors.js";
import { MISUSE_CODES, STATUS_OK, STATUS_REJECTED, type RoleSetup } from "../../wasm/bindings/core.js";
import type { Field, Reply } from "../../wasm/bindings/outcome.js";
import type { Player } from "../player.js";
import { FLASH_LINE_BYTES, type Chip, type ChipReply, type Footprint } from "./chip.js";
import { CHIPS, cyclesToMs, totalCycles, type ChipMemory, type PhaseMemory } from "./specification.js";

const OPERATION = { create: 0, step: 1, save: 2 };

const encoder = new TextEncoder();
const decoder = new TextDecoder();

class ReplyReader {
  readonly #numberBytes: number;
  #rest: Uint8Array;

  constructor(bytes: Uint8Array, numberBytes: number) {
    this.#numberBytes = numberBytes;
    this.#rest = bytes;
  }

  bytes(length: number): Uint8Array {
    const taken = this.#rest.slice(0, length);
    this.#rest = this.#rest.subarray(length);
    return taken;
  }

  number(): number {
    return this.bytes(this.#numberBytes).reduceRight((higher, byte) => 256 * higher + byte, 0);
  }

  text(): string {
    return decoder.decode(this.bytes(this.number()));
  }
}

function memoryOf(footprints: Footprint[]): PhaseMemory {
  const lines = new Set<number>();
  for (const { flashLines } of footprints) for (const line of flashLines) lines.add(line);
  return {
    ramBytes: footprints.reduce((most, { ramBytes }) => Math.max(most, ramBytes), 0),
    flashBytes: FLASH_LINE_BYTES * lines.size,
  };
}

export class ChipPlayer implements Player {
  readonly chip: Chip;
  readonly #role: string;
  readonly #footprints: Footprint[] = [];

  /** `table` is that of the target's module, if it has one. */
  constructor(chip: Chip, { role, params, seed, coins = new Uint8Array() }: RoleSetup, table?: Uint8Array) {
    this.chip = chip;
    this.#role = role;
    const items = [encoder.encode(role), encoder.encode(params), seed, coins];
    this.#request(OPERATION.create, table ? [...items, table] : items);
  }

  /** A step's times are cycles at the chip's clock rate. They leave out moving bytes, which is the link's time. */
  call(step: string, inputs: Uint8Array[]): Reply {
    return this.#request(OPERATION.step, [encoder.encode(step), ...inputs], step);
  }

  /** `phaseOfStep` has the phase of each call so far. A building block has no key to save. */
  memoryUse(phaseOfStep: readonly string[]): ChipMemory {
    const ramBytes = this.chip.peakRamBytes();
    const byPhase = groupBy(
      this.#footprints.map((footprint, at) => ({ ...footprint, at })),
      ({ at }) => phaseOfStep[at] ?? "",
    );
    const saved = this.#role === "host" ? undefined : this.#request(OPERATION.save, []).outcome;
    return {
      ramBytes,
      phaseMemory: Object.fromEntries([...byPhase].map(([phase, footprints]) => [phase, memoryOf(footprints)])),
      savedBytes: saved?.accepted ? saved.bytes.length : 0,
      writtenBytes: this.chip.writtenFlashBytes,
    };
  }

  #request(operation: number, items: Uint8Array[], step?: string): Reply {
    const { numberBytes } = this.chip;
    const context = { role: this.#role, step };
    const length = items.reduce((total, item) => total + 4 + item.length, 0);
    const limit = 256 ** numberBytes;
    if (length >= limit) {
      throw roleError("LIMIT", `its inputs take ${length} bytes, and the chip's limit is ${limit / 1024} KiB`, context);
    }
    const body = items.flatMap((item) => [littleEndian(item.length, 4), item]);
    let answer: ChipReply;
    try {
      answer = this.chip.exchange(joinBytes(Uint8Array.of(operation), littleEndian(length, numberBytes), ...body));
    } catch (cause) {
      throw roleError("DEVICE_FAILED", messageOf(cause), { ...context, cause });
    }
    if (step !== undefined && answer.footprint) this.#footprints.push(answer.footprint);

    const reader = new ReplyReader(answer.bytes, numberBytes);
    const laterParts = answer.intervals.slice(1).map(() => reader.text());
    const parts = [reader.text(), ...laterParts];
    const spans = answer.intervals.map((cycles, at) => ({
      name: parts[at] ?? "",
      ms: cyclesToMs(totalCycles(cycles), CHIPS[this.chip.name].clockHz),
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
