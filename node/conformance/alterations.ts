// The ways in which a run's messages are altered, one at a time.
import { joinBytes } from "../../common/bytes.js";
import type { Scheme } from "../../schemes/shared/definition.js";
import { cutIntoFields, type Message } from "../../workers/transcript.js";

export interface Alteration {
  label: string;
  /** These bytes replace the message at this index. */
  index: number;
  bytes: Uint8Array;
  /** A flip names the field that it is in, and its bit of the message. */
  flip?: { field: string; bit: number };
}

const routeOf = ({ from, to, name }: Message): string => `${name} from ${from} to ${to}`;

function firstAndLast<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const keys = items.map(keyOf);
  return items.filter((item, at) => at === keys.indexOf(keyOf(item)) || at === keys.lastIndexOf(keyOf(item)));
}

export function withBitFlipped(bytes: Uint8Array, bit: number): Uint8Array {
  return bytes.map((byte, at) => (at === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte));
}

/** One bit of each field, in its first and last occurrence, among the fields that are exempt or among the others. */
export function flips(
  { exemptions = [] }: Scheme,
  messages: Message[],
  { bit, exempt }: { bit: "first" | "last"; exempt: boolean },
): Alteration[] {
  const fields = messages.flatMap((message, index) =>
    cutIntoFields(message)
      .filter(({ bytes }) => bytes.length > 0)
      .filter(({ name }) => exemptions.some((each) => each.applies(messages, index, name)) === exempt)
      .map((field) => ({ label: `${field.name} of ${routeOf(message)}`, index, message, field })),
  );
  return firstAndLast(fields, ({ label }) => label).map(({ label, index, message, field: { name, start, bytes } }) => {
    const flip = { field: name, bit: bit === "first" ? 8 * start : 8 * (start + bytes.length) - 1 };
    return { label, index, bytes: withBitFlipped(message.bytes, flip.bit), flip };
  });
}

/**
 * A flipped challenge can make a card abort an attempt that it would have answered, or the other way round. The flip
 * is then exempt in one of the two runs only, and how the altered one ends says nothing.
 */
export function isInconclusive(
  { exemptions = [] }: Scheme,
  honest: Message[],
  altered: Message[],
  { index, flip }: Alteration,
): boolean {
  if (!flip || altered.every(({ name }, at) => name === honest[at]?.name)) return false;
  const isExemptIn = (messages: Message[]): boolean =>
    exemptions.some((each) => each.applies(messages, index, flip.field));
  return isExemptIn(honest) !== isExemptIn(altered);
}

/** Each kind of message a byte short, empty, a byte long and much too long. */
export function wrongLengths(messages: Message[]): Alteration[] {
  return firstAndLast([...messages.entries()], ([, message]) => routeOf(message)).flatMap(([index, message]) => {
    const { bytes } = message;
    const shorter = bytes.length > 0 ? [bytes.slice(0, -1), new Uint8Array()] : [];
    const longer = [1, 5000].map((extra) => joinBytes(bytes, new Uint8Array(extra)));
    return [...shorter, ...longer].map((altered) => ({
      label: `${routeOf(message)}, ${altered.length} B`,
      index,
      bytes: altered,
    }));
  });
}
