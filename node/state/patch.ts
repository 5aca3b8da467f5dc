// The difference between two versions of an entry, so that a join appends a few bytes and not a page of members.
// It knows no layout: lists grow at their end, and records change in place.
import * as v from "valibot";

/** Differences are found in blocks of this size. */
const BLOCK_BYTES = 64;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

export const patchSchema = v.object({
  /** The new version has this many bytes. */
  length: count,
  /** Its last `tail` bytes are the old version's last. The rest starts as the old version does. */
  tail: count,
  /** Then these bytes, in base 64, go at these offsets. */
  put: v.array(v.tuple([count, v.string()])),
});

export type Patch = v.InferOutput<typeof patchSchema>;

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Measures the shared tail by bisection, which leaves the scanning to memcmp. */
function sharedTail(old: Buffer, now: Buffer): number {
  let [least, most] = [0, Math.min(old.length, now.length)];
  while (least < most) {
    const tried = Math.ceil((least + most) / 2);
    const isSame =
      old.compare(now, now.length - tried, now.length - least, old.length - tried, old.length - least) === 0;
    if (isSame) least = tried;
    else most = tried - 1;
  }
  return least;
}

function addDifferences(ranges: [number, number][], old: Buffer, now: Buffer, start: number, end: number): void {
  if (start === end || (end <= old.length && old.compare(now, start, end, start, end) === 0)) return;
  if (end - start > BLOCK_BYTES && start < old.length) {
    const middle = Math.floor((start + end) / 2);
    addDifferences(ranges, old, now, start, middle);
    return addDifferences(ranges, old, now, middle, end);
  }
  const last = ranges.at(-1);
  if (last?.[1] === start) last[1] = end;
  else ranges.push([start, end]);
}

/** Gives undefined if nothing has changed. */
export function makePatch(before: Uint8Array | undefined, after: Uint8Array): Patch | undefined {
  const [old, now] = [asBuffer(before ?? new Uint8Array()), asBuffer(after)];
  const tail = old.length === now.length ? 0 : sharedTail(old, now);
  const ranges: [number, number][] = [];
  addDifferences(ranges, old, now, 0, now.length - tail);
  if (before && old.length === now.length && ranges.length === 0) return undefined;
  return { length: now.length, tail, put: ranges.map(([start, end]) => [start, now.toString("base64", start, end)]) };
}

/** Applying may change `before`. It throws if the patch does not fit. */
export function applyPatch(before: Uint8Array = new Uint8Array(), { length, tail, put }: Patch): Uint8Array {
  const pieces = put.map(([at, text]) => ({ at, bytes: Buffer.from(text, "base64") }));
  const mostBytes = pieces.reduce((total, { bytes }) => total + bytes.length, 2 * before.length);
  if (length > mostBytes || tail > Math.min(length, before.length)) throw new RangeError("The patch does not fit.");
  let after = before;
  if (length !== before.length) {
    after = new Uint8Array(length);
    after.set(before.subarray(0, length - tail));
    after.set(before.subarray(before.length - tail), length - tail);
  }
  for (const { at, bytes } of pieces) after.set(bytes, at);
  return after;
}
