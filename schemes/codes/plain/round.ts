// What a round derives from its seeds, for the card and the reader alike.
import type { ByteStream } from "../../shared/script/stream.js";
import type { Code } from "../roles.js";
import type { GaloisField, Vector } from "./field.js";
import { TAG, type Symmetric } from "./symmetric.js";

/** A system is a set together with its field and its hash. */
export interface System extends Code {
  k: number;
  field: GaloisField;
  symmetric: Symmetric;
  /** The label is scheme/set/kind and a zero byte. */
  label: Uint8Array;
}

/** The first `count` entries are distinct numbers below n, in random order. */
export function pick(stream: ByteStream, n: number, count: number): Uint16Array {
  const order = new Uint16Array(n);
  for (let at = 0; at < n; at++) order[at] = at;
  for (let at = 0; at < count; at++) {
    const other = at + stream.below(n - at);
    const chosen = order[other]!;
    order[other] = order[at]!;
    order[at] = chosen;
  }
  return order;
}

/** Shuffles a vector, and over a larger field scales each element too. So it keeps weights. */
class Isometry {
  readonly #field: GaloisField;
  readonly #order: Uint16Array;
  readonly #scales: Vector | undefined;

  constructor({ n, field }: System, stream: ByteStream) {
    this.#field = field;
    this.#order = pick(stream, n, n);
    this.#scales = field.bits > 1 ? this.#order.map(() => field.drawNonzero(stream)) : undefined;
  }

  apply(vector: Vector): Vector {
    const [order, scales] = [this.#order, this.#scales];
    const image = new Uint16Array(order.length);
    for (let at = 0; at < order.length; at++) {
      image[at] = scales ? this.#field.multiply(vector[order[at]!]!, scales[at]!) : vector[order[at]!]!;
    }
    return image;
  }

  undo(image: Vector): Vector {
    const [order, scales] = [this.#order, this.#scales];
    const vector = new Uint16Array(order.length);
    for (let at = 0; at < order.length; at++) {
      vector[order[at]!] = scales ? this.#field.divide(image[at]!, scales[at]!) : image[at]!;
    }
    return vector;
  }
}

/** The salt and the round's number enter every hash, so that equal seeds in two rounds do not show. */
export class Round {
  readonly #system: System;
  readonly #context: Uint8Array[];

  constructor(system: System, salt: Uint8Array, index: number) {
    this.#system = system;
    this.#context = [salt, Uint8Array.of(index, index >> 8)];
  }

  isometry(seed: Uint8Array): Isometry {
    const { n, m, symmetric } = this.#system;
    const wordBytes = m === 1 ? 2 : m <= 12 ? 4 : 6;
    const expected = 1.05 * n * wordBytes; // a few words are rejected
    return new Isometry(this.#system, symmetric.stream(TAG.permutation, expected, ...this.#context, seed));
  }

  mask(seed: Uint8Array, length: number): Vector {
    const { field, symmetric } = this.#system;
    return field.draw(symmetric.stream(TAG.mask, field.bytesFor(length), ...this.#context, seed), length);
  }

  commit(slot: number, opening: Uint8Array, content: Uint8Array[]): Uint8Array {
    return this.#system.symmetric.hash(TAG.commitment, ...this.#context, Uint8Array.of(slot), opening, ...content);
  }
}
