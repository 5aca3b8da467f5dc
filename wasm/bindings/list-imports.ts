// What a module imports to reach its lists. Its counterpart is wasm/src/base/list.c.
import { joinBytes } from "../../common/bytes.js";
import { RoleLists, type ListShape, type RecordList } from "./record-list.js";

const DIGEST_BYTES = 32;

export interface LinearMemory {
  bytes(): Uint8Array;
  words(): DataView;
  textAt(address: number): string;
}

export class ListImports {
  /** The lists of the role that is being called. */
  lists = new RoleLists();

  readonly #memory: LinearMemory;
  /** While a state is saved, these records belong at these offsets of it. */
  #insertions: { offset: number; records: Uint8Array }[] = [];
  /** While a state is loaded, this end of it has not yet fitted into memory. */
  #unloaded: Uint8Array = new Uint8Array();

  constructor(memory: LinearMemory) {
    this.#memory = memory;
  }

  readonly functions = {
    zk_list_size: (list: number): number => this.#listAt(list).size,
    zk_list_find: (list: number, key: number, record: number): boolean => {
      const searched = this.#listAt(list);
      const found = searched.find(this.#view(key, searched.shape.keyBytes));
      if (found && record !== 0) this.#memory.bytes().set(found, record);
      return found !== undefined;
    },
    zk_list_read: (list: number, start: number, count: number, records: number): void =>
      this.#memory.bytes().set(this.#listAt(list).view(start, count), records),
    zk_list_replace: (list: number, record: number): void => {
      const changed = this.#listAt(list);
      changed.replace(this.#view(record, changed.shape.recordBytes));
    },
    zk_list_extend: (list: number, records: number, count: number): boolean => {
      const longer = this.#listAt(list);
      longer.append(this.#view(records, count * longer.shape.recordBytes));
      return true;
    },
    zk_list_write_out: (list: number, offset: number): void =>
      void this.#insertions.push({ offset, records: this.#listAt(list).view() }),
    zk_list_read_in: (list: number, saved: number, length: number): boolean => this.#readIn(list, saved, length),
    zk_report_suspect: (digest: number, subject: number, length: number): void => {
      if (!this.lists.onSuspect) throw new Error("nobody searches its revocation list");
      this.lists.onSuspect(this.#view(digest, DIGEST_BYTES).slice(), this.#view(subject, length).slice());
    },
  };

  /** `write` gives the state without the records of its lists. */
  save(write: () => Uint8Array): Uint8Array {
    this.#insertions = [];
    const rest = write();
    let at = 0;
    const pieces = this.#insertions
      .splice(0)
      .flatMap(({ offset, records }) => [rest.subarray(at, (at = offset)), records]);
    const state = joinBytes(...pieces, rest.subarray(at));
    rest.fill(0);
    return state;
  }

  /** `read` is given as much of the state as `windowBytes`. Returns false if C never asked for the rest. */
  load(state: Uint8Array, windowBytes: number, read: (window: Uint8Array) => void): boolean {
    this.#unloaded = state.subarray(windowBytes);
    try {
      read(state.subarray(0, windowBytes));
      return this.#unloaded.length === 0;
    } finally {
      this.#unloaded = new Uint8Array();
    }
  }

  /** `saved` points to the address and the length of what C has not read of the window. */
  #readIn(list: number, saved: number, length: number): boolean {
    const words = this.#memory.words();
    const address = words.getUint32(saved, true);
    const window = this.#view(address, words.getUint32(saved + 4, true));
    if (length > window.length + this.#unloaded.length) return false;
    const inWindow = Math.min(length, window.length);
    this.#listAt(list).append(joinBytes(window.subarray(0, inWindow), this.#unloaded.subarray(0, length - inWindow)));

    // The bytes that follow move up, and the room that the records took is filled from outside.
    const refill = this.#unloaded.subarray(length - inWindow, length);
    window.copyWithin(0, inWindow);
    window.set(refill, window.length - inWindow);
    this.#unloaded = this.#unloaded.subarray(length);
    words.setUint32(saved + 4, window.length - inWindow + refill.length, true);
    return true;
  }

  #view(address: number, length: number): Uint8Array {
    return this.#memory.bytes().subarray(address, address + length);
  }

  #listAt(address: number): RecordList {
    const words = this.#memory.words();
    const word = (index: number): number => words.getUint32(address + 4 * index, true);
    const name = this.#memory.textAt(word(0));
    const known = this.lists.all.get(name);
    if (known) return known;
    const shape: ListShape = {
      name,
      whenFull: this.#memory.textAt(word(1)),
      keyBytes: word(2),
      recordBytes: word(3),
      most: word(4),
    };
    return this.lists.open(shape);
  }
}
