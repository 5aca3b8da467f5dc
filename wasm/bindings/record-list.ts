// A long list of a role, kept outside its linear memory. Its counterpart is wasm/src/base/list.h.

export interface RecordLayout {
  /** Each record starts with its key. */
  keyBytes: number;
  recordBytes: number;
}

export interface ListShape extends RecordLayout {
  name: string;
  most: number;
  /** This sentence names the limit, for the error when the list is full. */
  whenFull: string;
}

/** A call takes only so many arguments. */
const MOST_CHARACTERS_AT_ONCE = 8192;

/** Turns bytes into a key for a `Map`, at one character each. */
export function keyText(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += MOST_CHARACTERS_AT_ONCE) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + MOST_CHARACTERS_AT_ONCE)) as string;
  }
  return text;
}

export class RecordList {
  readonly shape: RecordLayout;
  #storage: Uint8Array;
  #size: number;
  /** Records enter the index at the next search, so a list that is never searched has an empty one. */
  readonly #index = new Map<string, number>();
  #indexed = 0;

  /** The list takes `records` over, without a copy. */
  constructor(shape: RecordLayout, records: Uint8Array = new Uint8Array()) {
    this.shape = shape;
    this.#storage = records;
    this.#size = records.length / shape.recordBytes;
  }

  get size(): number {
    return this.#size;
  }

  /** The view ends where the list does, and a later change may alter it. */
  view(start = 0, count = this.#size): Uint8Array {
    const { recordBytes } = this.shape;
    return this.#storage.subarray(start * recordBytes, Math.min(start + count, this.#size) * recordBytes);
  }

  /** Takes a key, or a record that starts with it. */
  indexOf(key: Uint8Array): number | undefined {
    this.completeIndex();
    return this.#index.get(keyText(key.subarray(0, this.shape.keyBytes)));
  }

  find(key: Uint8Array): Uint8Array | undefined {
    const index = this.indexOf(key);
    return index === undefined ? undefined : this.view(index, 1);
  }

  completeIndex(): void {
    const { keyBytes, recordBytes } = this.shape;
    for (; this.#indexed < this.#size; this.#indexed++) {
      const start = this.#indexed * recordBytes;
      this.#index.set(keyText(this.#storage.subarray(start, start + keyBytes)), this.#indexed);
    }
  }

  append(records: Uint8Array): void {
    const used = this.#size * this.shape.recordBytes;
    if (used + records.length > this.#storage.length) {
      const larger = new Uint8Array(Math.max(used + records.length, Math.floor(1.5 * used)));
      larger.set(this.view());
      this.#storage = larger;
    }
    this.#storage.set(records, used);
    this.#size += records.length / this.shape.recordBytes;
  }

  replace(record: Uint8Array): void {
    const index = this.indexOf(record);
    if (index !== undefined) this.#storage.set(record, index * this.shape.recordBytes);
  }
}

/** A role keeps its lists by name. */
export class RoleLists {
  readonly all = new Map<string, RecordList>();

  open(shape: ListShape): RecordList {
    let list = this.all.get(shape.name);
    if (!list) this.all.set(shape.name, (list = this.make(shape)));
    return list;
  }

  /** Only a role whose lists are lent reports a pseudonym, and its lender searches for it. */
  onSuspect?(digest: Uint8Array, subject: Uint8Array): void;

  protected make(shape: ListShape): RecordList {
    return new RecordList(shape);
  }
}
