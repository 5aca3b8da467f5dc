// Turns what zk_show hands out into plain values. The types are those of zk_value_type in call.h.
import { toHex } from "../../common/bytes.js";
import type { InspectedValue } from "./outcome.js";

const [BYTES, TEXT, BITS] = [0, 1, 2];

const NUMBER_ARRAYS = [Uint8Array, Uint16Array, Int16Array, Uint32Array, Int32Array];
const numberArrayOf = (type: number): (typeof NUMBER_ARRAYS)[number] => NUMBER_ARRAYS[type - BITS - 1] ?? Uint8Array;

export function storedLength(type: number, count: number): number {
  return type === BITS ? Math.ceil(count / 8) : count * numberArrayOf(type).BYTES_PER_ELEMENT;
}

export function decodeValue(type: number, stored: Uint8Array<ArrayBuffer>, count: number): string | number[] {
  if (type === BYTES) return toHex(stored);
  if (type === TEXT) return new TextDecoder().decode(stored);
  if (type === BITS) return Array.from({ length: count }, (_, at) => ((stored[at >> 3] ?? 0) >> (at & 7)) & 1);
  return Array.from(new (numberArrayOf(type))(stored.buffer));
}

/** Numbers that follow others under the same name become a further row of that value. */
export function addValue(values: InspectedValue[], name: string, value: string | number[]): void {
  const last = values.at(-1);
  if (last?.name !== name || typeof last.value === "string" || typeof value === "string") values.push({ name, value });
  else if (Array.isArray(last.value[0])) (last.value as number[][]).push(value);
  else last.value = [last.value as number[], value];
}
