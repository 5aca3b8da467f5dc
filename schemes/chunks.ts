import { CHUNK_BYTES } from "../wasm/bindings/bytes.js";

let filler: Uint8Array | undefined;

/** A message of `length` counting bytes, in chunks, without ever holding it whole. */
export function* fillerChunks(length: number): Generator<Uint8Array> {
  filler ??= Uint8Array.from({ length: CHUNK_BYTES }, (_, at) => at);
  for (let left = length; left > 0; left -= CHUNK_BYTES) yield filler.subarray(0, Math.min(left, CHUNK_BYTES));
}
