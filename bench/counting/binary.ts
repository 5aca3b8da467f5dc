// The numbers and byte strings of WebAssembly's binary format. The engine has validated whatever is read here.

export class Reader {
  readonly bytes: Uint8Array;
  at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.at++] ?? 0;
  }

  /** Reads LEB128. A signed or a longer number is passed over correctly, but its value is then of no use. */
  number(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  /** Reads a length, and gives that many bytes. */
  sized(): Uint8Array {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  rest(): Uint8Array {
    return this.bytes.subarray(this.at);
  }
}

/** Encodes a number that is not negative. A last byte below 64 reads alike with a sign and without. */
export function leb128(value: number): number[] {
  return value < 0x40 ? [value] : [0x80 | (value % 128), ...leb128(Math.floor(value / 128))];
}

export class Writer {
  #bytes = new Uint8Array(256);
  #length = 0;

  add(bytes: ArrayLike<number>): this {
    const end = this.#length + bytes.length;
    if (end > this.#bytes.length) {
      const larger = new Uint8Array(2 * end);
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    this.#bytes.set(bytes, this.#length);
    this.#length = end;
    return this;
  }

  addSized(bytes: ArrayLike<number>): this {
    return this.add(leb128(bytes.length)).add(bytes);
  }

  finish(): Uint8Array<ArrayBuffer> {
    return this.#bytes.slice(0, this.#length);
  }
}
