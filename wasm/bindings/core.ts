// With probes.ts and list-imports.ts, the only module that touches linear memory. Its counterpart is wasm/src/base/abi.h.
import { AttestlabError, messageOf, roleError, type ErrorCode } from "../../common/errors.js";
import { freshSeed } from "./fresh-seed.js";
import { addValue, decodeValue, storedLength } from "./inspection.js";
import { ListImports } from "./list-imports.js";
import { cannotStart, tableOf } from "./loader.js";
import type { Field, InspectedValue, Outcome, Reply, Span } from "./outcome.js";
import { METER_EXPORT, Probes } from "./probes.js";
import { RoleLists } from "./record-list.js";

/** The inputs of one step share this limit, which leaves most of a role's 16 MiB for the role. */
export const MAX_INPUT_BYTES = 4 * 1024 * 1024;

type EntryPoint = "zk_create" | "zk_step" | "zk_stir" | "zk_save" | "zk_load";

interface Exports extends Record<EntryPoint, (slot: number) => number> {
  memory: WebAssembly.Memory;
  _initialize(): void;
  zk_open(): number;
  zk_request(slot: number, length: number): number;
  zk_destroy(slot: number): void;
  zk_heap_in_use(): number;
  zk_stack_pointer(): number;
  zk_tune_for_javascriptcore(): void;
}

export const STATUS_OK = 0;
export const STATUS_REJECTED = 1;
export const MISUSE_CODES: Record<number, ErrorCode> = {
  2: "OUT_OF_ORDER",
  3: "BAD_ARGUMENT",
  4: "BAD_STATE",
  5: "LIMIT",
  6: "NO_MEMORY",
};

/** Byte offsets in a zk_slot, which abi.c asserts. */
const SLOT = { name: 0, message: 4, messageLength: 8, fields: 16, fieldsLength: 20, part: 28 };
const FIELD_RECORD_BYTES = 8;
const LENGTH_PREFIX_BYTES = 4;

/** Up to here a loop copies faster than a call of `set`. */
const TINY_ITEM_BYTES = 16;

/** Only Safari's engine gives an error its `line`. It wants another Keccak kernel, with the same results. */
const IN_JAVASCRIPTCORE = "line" in new Error();

export interface RoleSetup {
  role: string;
  params: string;
  seed: Uint8Array;
  /** An unseeded role mixes fresh randomness into every step, so that two copies of it never share their coins. */
  isUnseeded?: boolean | undefined;
  /** The role's generator gives out these bytes first, to replay a known answer. */
  coins?: Uint8Array | undefined;
}

/** A slot holds one role inside a core. */
export interface Slot {
  readonly role: string;
  address: number; // 0 once destroyed
  readonly isUnseeded?: boolean | undefined;
  /** The role's members and revocations lie outside the instance's memory. */
  lists?: RoleLists | undefined;
}

export interface MemoryUse {
  linearBytes: number;
  heapBytes: number;
  stackPointer: number;
}

export type StepProgress = (done: number, total: number) => void;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A core is one WebAssembly instance. Whatever it returns is a copy. */
export class Core {
  onProgress: StepProgress | undefined;

  #exports!: Exports;
  #bytes!: Uint8Array;
  #words!: DataView;
  #table: Uint8Array | undefined;
  #trapped = false;
  #isProbed = false;
  #clock = performance;
  #meter: WebAssembly.Global | undefined;
  /** These are the running step's spans that have ended. */
  #spans: Span[] | undefined;
  #values: InspectedValue[] | undefined;
  #partName = "";
  #partStart = 0;
  readonly #texts = new Map<number, string>();
  readonly #stepNames = new Map<string, Uint8Array>();
  readonly #lists = new ListImports({
    bytes: () => this.#bytes,
    words: () => this.#words,
    textAt: (address) => this.#textAt(address),
  });

  private constructor() {
    // Instantiation is asynchronous: use Core.start.
  }

  static async start(module: WebAssembly.Module): Promise<Core> {
    const core = new Core();
    const env = {
      ...core.#lists.functions,
      emscripten_notify_memory_growth: (): void => core.#viewMemory(),
      zk_mark: (part: number, done: number, total: number): void => core.#mark(part, done, total),
      zk_show: (name: number, type: number, data: number, count: number): void => core.#show(name, type, data, count),
      // Only the constant-time test gives these two any work.
      zk_classify(): void {},
      zk_declassify(): void {},
    };
    try {
      const { exports } = await WebAssembly.instantiate(module, { env });
      // V8 keeps the exports as a dictionary, and a plain copy is faster to call through.
      core.#exports = { ...exports } as unknown as Exports;
      core.#table = tableOf(module);
      core.#viewMemory();
      core.#exports._initialize();
      core.#meter = exports[METER_EXPORT] as WebAssembly.Global | undefined;
      // A count must be the same in every engine.
      if (IN_JAVASCRIPTCORE && !core.#meter) core.#exports.zk_tune_for_javascriptcore();
    } catch (cause) {
      cannotStart(cause);
    }
    return core;
  }

  create({ role, params, seed, isUnseeded, coins }: RoleSetup): Slot {
    const address = this.#guard(role, () => this.#exports.zk_open());
    const slot = { role, address, isUnseeded, lists: new RoleLists() };
    if (slot.address === 0) throw roleError("NO_MEMORY", "its memory is full", { role });
    try {
      const items = [encoder.encode(role), encoder.encode(params), seed, coins ?? new Uint8Array()];
      this.#request(slot, "zk_create", this.#table ? [...items, this.#table] : items);
    } catch (error) {
      this.destroy(slot);
      throw error;
    }
    return slot;
  }

  /** Runs a step and times it, with the copies in and out. */
  step(slot: Slot, step: string, inputs: readonly Uint8Array[]): Reply {
    if (slot.isUnseeded) this.#stir(slot, step);
    this.#spans = undefined;
    this.#values = undefined;
    if (this.#meter) this.#meter.value = 0n;
    this.#clock = performance; // in Node the global is a getter, which costs as much as reading the clock
    this.#partStart = this.#clock.now();
    const status = this.#request(slot, "zk_step", inputs, step);
    const outcome = this.#readOutcome(slot, status);
    const spans = this.#endPart("");
    // The first part's name comes from the table of steps.
    if (spans[0]) spans[0].name = this.#textAt(this.#word(slot.address + SLOT.part));
    return { outcome, spans, values: this.#values };
  }

  save(slot: Slot): Uint8Array {
    return this.#lists.save(() => {
      this.#request(slot, "zk_save", []);
      return this.#readMessage(slot);
    });
  }

  /** A state may be larger than a request, as long as that is because of its lists. */
  load(slot: Slot, state: Uint8Array): void {
    const windowBytes = MAX_INPUT_BYTES - LENGTH_PREFIX_BYTES;
    if (this.#lists.load(state, windowBytes, (window) => this.#request(slot, "zk_load", [window]))) return;
    this.destroy(slot);
    throw roleError("BAD_STATE", "the saved state does not decode", { role: slot.role });
  }

  /** Wipes the role. A second call does nothing. */
  destroy(slot: Slot): void {
    const { role, address } = slot;
    slot.address = 0;
    slot.lists?.all.clear();
    if (address === 0) return;
    if (this.#trapped) return void this.#bytes.fill(0); // C cannot be asked any more
    this.#guard(role, () => this.#exports.zk_destroy(address));
    this.wipeStack();
  }

  /** Steps leave copies of secrets on the stack, which lies lowest. A benchmark's probes read its paint there. */
  wipeStack(): void {
    if (!this.#isProbed) this.#bytes.fill(0, 0, this.#exports.zk_stack_pointer());
  }

  memoryUse(): MemoryUse {
    return {
      linearBytes: this.#bytes.length,
      heapBytes: this.#exports.zk_heap_in_use(),
      stackPointer: this.#exports.zk_stack_pointer(),
    };
  }

  /** A benchmark attaches probes before the first step, so that they see the stack at its deepest. */
  attachProbes(): Probes {
    this.#isProbed = true;
    return new Probes(this.#exports, (address) => this.#textAt(address));
  }

  /** Growth detaches every view, so the module reports it. */
  #viewMemory(): void {
    this.#bytes = new Uint8Array(this.#exports.memory.buffer);
    this.#words = new DataView(this.#exports.memory.buffer);
  }

  #word(address: number): number {
    return this.#words.getUint32(address, true);
  }

  /** Names are constants of the module, so an address always means the same text. */
  #textAt(address: number): string {
    let text = this.#texts.get(address);
    if (text === undefined) {
      text = decoder.decode(this.#bytes.subarray(address, this.#bytes.indexOf(0, address)));
      this.#texts.set(address, text);
    }
    return text;
  }

  /** The bytes are drawn anew each time, since a copy of the process would also copy any that were kept ready. */
  #stir(slot: Slot, step: string): void {
    const fresh = freshSeed(slot.role);
    this.#request(slot, "zk_stir", [fresh], step);
    fresh.fill(0);
  }

  #encodeStepName(step: string): Uint8Array {
    let encoded = this.#stepNames.get(step);
    if (!encoded) {
      encoded = encoder.encode(step);
      this.#stepNames.set(step, encoded);
    }
    return encoded;
  }

  #mark(part: number, done: number, total: number): void {
    if (part === 0) this.onProgress?.(done, total);
    else this.#endPart(this.#textAt(part));
  }

  #show(name: number, type: number, data: number, count: number): void {
    const stored = this.#bytes.slice(data, data + storedLength(type, count));
    addValue((this.#values ??= []), this.#textAt(name), decodeValue(type, stored, count));
  }

  #endPart(nextName: string): Span[] {
    const now = this.#clock.now();
    const span: Span = { name: this.#partName, ms: now - this.#partStart };
    if (this.#meter) {
      span.instructions = Number(this.#meter.value);
      this.#meter.value = 0n;
    }
    if (this.#spans) this.#spans.push(span);
    else this.#spans = [span];
    this.#partName = nextName;
    this.#partStart = now;
    return this.#spans;
  }

  #refuseIfTrapped(role: string, step?: string): void {
    if (this.#trapped) throw roleError("TRAPPED", "its WebAssembly instance stopped earlier", { role, step });
  }

  /** An exception that unwinds C leaves its stack and heap in an unknown state. */
  #noteTrap(cause: unknown, role: string, step?: string): AttestlabError {
    this.#trapped = true;
    return roleError("TRAPPED", `its WebAssembly instance stopped (${messageOf(cause)})`, { role, step, cause });
  }

  #guard<T>(role: string, enter: () => T): T {
    this.#refuseIfTrapped(role);
    try {
      return enter();
    } catch (cause) {
      throw this.#noteTrap(cause, role);
    }
  }

  /** A step's name goes before its inputs. Returns STATUS_OK or STATUS_REJECTED, and throws for misuse. */
  #request(
    { role, address, lists }: Slot,
    entryPoint: EntryPoint,
    items: readonly Uint8Array[],
    step?: string,
  ): number {
    if (address === 0) throw roleError("DESTROYED", "it was destroyed", { role, step });
    const name = entryPoint === "zk_step" ? this.#encodeStepName(step ?? "") : undefined;
    let length = name ? LENGTH_PREFIX_BYTES + name.length : 0;
    for (const item of items) length += LENGTH_PREFIX_BYTES + item.length;
    if (length > MAX_INPUT_BYTES) {
      throw roleError("LIMIT", `its inputs take ${length} bytes, and the limit is 4 MiB`, { role, step });
    }

    this.#refuseIfTrapped(role, step);
    if (lists) this.#lists.lists = lists;
    let status: number | undefined;
    try {
      let at = this.#exports.zk_request(address, length);
      if (at !== 0) {
        if (name) at = this.#writeItem(at, name);
        for (const item of items) at = this.#writeItem(at, item);
        // A call by a computed name is slower, and steps are many.
        status = entryPoint === "zk_step" ? this.#exports.zk_step(address) : this.#exports[entryPoint](address);
      }
    } catch (cause) {
      throw this.#noteTrap(cause, role, step);
    }
    if (status === STATUS_OK || status === STATUS_REJECTED) return status;
    if (status === undefined) throw roleError("NO_MEMORY", "its memory is full", { role, step });
    throw roleError(MISUSE_CODES[status] ?? "TRAPPED", this.#textAt(this.#word(address + SLOT.name)), { role, step });
  }

  /** Returns the address after the item. */
  #writeItem(address: number, item: Uint8Array): number {
    const start = address + LENGTH_PREFIX_BYTES;
    const bytes = this.#bytes;
    this.#words.setUint32(address, item.length, true);
    if (item.length > TINY_ITEM_BYTES) bytes.set(item, start);
    else for (let at = 0; at < item.length; at++) bytes[start + at] = item[at] ?? 0;
    return start + item.length;
  }

  #readMessage({ address }: Slot): Uint8Array {
    const start = this.#word(address + SLOT.message);
    return this.#bytes.slice(start, start + this.#word(address + SLOT.messageLength));
  }

  #readOutcome(slot: Slot, status: number): Outcome {
    const name = this.#textAt(this.#word(slot.address + SLOT.name));
    if (status === STATUS_REJECTED) return { accepted: false, failedCheck: name };
    const start = this.#word(slot.address + SLOT.fields);
    const fields = new Array<Field>(this.#word(slot.address + SLOT.fieldsLength) / FIELD_RECORD_BYTES);
    for (let index = 0; index < fields.length; index++) {
      const at = start + index * FIELD_RECORD_BYTES;
      fields[index] = { name: this.#textAt(this.#word(at)), end: this.#word(at + 4) };
    }
    return { accepted: true, name, bytes: this.#readMessage(slot), fields };
  }
}
