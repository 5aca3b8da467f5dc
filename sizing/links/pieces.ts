// A piece is a run of bytes whose fields have names.
import type { Field } from "../../wasm/bindings/outcome.js";

export type Piece = { bytes: Uint8Array; fields: Field[] };
export type Part = [name: string, bytes: Uint8Array | number[]];

/** Lays named parts end to end. Empty ones leave no field. */
export function layOut(parts: Part[]): Piece {
  const bytes = new Uint8Array(parts.reduce((total, [, part]) => total + part.length, 0));
  const fields: Field[] = [];
  let end = 0;
  for (const [name, part] of parts.filter(([, { length }]) => length > 0)) {
    bytes.set(part, end);
    end += part.length;
    fields.push({ name, end });
  }
  return { bytes, fields };
}

/** Gives the parts of a piece that lie from `start` to `end`, under their own names. */
export function partsBetween({ bytes, fields }: Piece, start: number, end: number): Part[] {
  return fields.map(({ name, end: fieldEnd }, at) => {
    const from = Math.max(start, fields[at - 1]?.end ?? 0);
    return [name, bytes.subarray(from, Math.max(from, Math.min(end, fieldEnd)))];
  });
}
