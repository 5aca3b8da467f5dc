// What a benchmark learns of an instance beside its times. The counters are those of wasm/src/base/tally.h.

interface ProbedExports {
  memory: WebAssembly.Memory;
  zk_stack_pointer(): number;
}

export interface Operation {
  name: string;
  /** The variant stands for the size of the operands. */
  variant: number;
  /** This is the index of the module's counter, since two may share a name. */
  counter: number;
}

export interface OperationCount extends Operation {
  count: number;
}

export interface MemoryPeaks {
  memoryBytes: number;
  heapBytes: number;
  stackBytes: number;
}

interface Tally {
  name: string;
  address: number;
  repeat(variant: number, times: number): void;
  countsTaken: Uint32Array;
}

type Exported = (...numbers: number[]) => number;

/** A metered module exports its count of instructions under this name, as a 64-bit global. */
export const METER_EXPORT = "attestlab.instructions";

const TALLY_PREFIX = "zk_tally_";
const TALLY_VARIANTS = 8;
const PAINT = 0xa5a5a5a5;
const WORD_BYTES = 4;

export class Probes {
  readonly #exports: ProbedExports;
  readonly #stackTop: number;
  readonly #tallies: Tally[];

  constructor(exports: ProbedExports, textAt: (address: number) => string) {
    this.#exports = exports;
    this.#stackTop = exports.zk_stack_pointer();
    this.#stack().fill(PAINT);
    const keys = Object.keys(exports).filter((key) => key.startsWith(TALLY_PREFIX));
    this.#tallies = keys.map((key) => {
      const address = this.#exported(key)();
      return {
        name: textAt(new DataView(exports.memory.buffer).getUint32(address, true)),
        address,
        repeat: this.#exported(key.replace(TALLY_PREFIX, "zk_repeat_")),
        countsTaken: new Uint32Array(TALLY_VARIANTS),
      };
    });
  }

  peaks(): MemoryPeaks {
    const stack = this.#stack();
    let untouchedWords = 0;
    while (untouchedWords < stack.length && stack[untouchedWords] === PAINT) untouchedWords++;
    return {
      memoryBytes: this.#exports.memory.buffer.byteLength,
      heapBytes: this.#exported("zk_heap_peak")(),
      stackBytes: this.#stackTop - WORD_BYTES * untouchedWords,
    };
  }

  /** Returns the operations since the last call. */
  takeCounts(): OperationCount[] {
    const counts: OperationCount[] = [];
    const words = new DataView(this.#exports.memory.buffer);
    for (const [counter, { name, address, countsTaken }] of this.#tallies.entries()) {
      for (const [at, taken] of countsTaken.entries()) {
        const entry = address + WORD_BYTES * (1 + 2 * at);
        const total = words.getUint32(entry + WORD_BYTES, true);
        if (total !== taken)
          counts.push({ name, counter, variant: words.getUint32(entry, true), count: (total - taken) >>> 0 });
        countsTaken[at] = total;
      }
    }
    return counts;
  }

  /** Repeating adds to the counts and the peaks, so do it on an instance that plays no role. */
  repeat({ counter, variant }: Operation, times: number): void {
    this.#tallies[counter]?.repeat(variant, times);
  }

  /** The stack lies lowest, and grows down to address 0. */
  #stack(): Uint32Array {
    return new Uint32Array(this.#exports.memory.buffer, 0, this.#stackTop / WORD_BYTES);
  }

  #exported(name: string): Exported {
    return Reflect.get(this.#exports, name) as Exported;
  }
}
