// What someone on the wire can do to a run. Each is a `tamper` for the real roles, which then decide.
import { joinBytes } from "../../common/bytes.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { Delivery, RecordingOptions } from "../../workers/conductor.js";
import { cutIntoFields, type Message } from "../../workers/transcript.js";

export type TamperHook = NonNullable<RecordingOptions["tamper"]>;

const flipping = (at: (length: number) => number, bit: number) => (bytes: Uint8Array) =>
  bytes.map((byte, index) => (index === at(bytes.length) ? byte ^ bit : byte));

export const CHANGES = {
  last: { words: "Flip its last bit", apply: flipping((length) => length - 1, 0x01) },
  middle: { words: "Flip a bit in the middle", apply: flipping((length) => length >> 1, 0x01) },
  first: { words: "Flip its first bit", apply: flipping(() => 0, 0x80) },
  zeros: { words: "Fill it with zeros", apply: (bytes: Uint8Array) => bytes.map(() => 0) },
  ones: { words: "Fill it with ones", apply: (bytes: Uint8Array) => bytes.map(() => 0xff) },
  cut: { words: "Cut it out", apply: () => new Uint8Array() },
} satisfies Record<string, { words: string; apply: (bytes: Uint8Array) => Uint8Array }>;

export type Change = keyof typeof CHANGES;

export function altering(index: number, field: number, change: Change): TamperHook {
  return (delivery, at) => {
    if (at !== index) return undefined;
    const pieces = cutIntoFields(delivery).map(({ bytes }, position) =>
      position === field ? CHANGES[change].apply(bytes) : bytes,
    );
    return joinBytes(...pieces);
  };
}

export const sameRoute = (one: Delivery, other: Delivery): boolean => one.from === other.from && one.to === other.to;

/** Finds the message of `recording` that stands where `message` does after `earlier`, or else its last namesake. */
function counterpart(
  recording: readonly Message[],
  earlier: readonly Delivery[],
  message: Delivery,
): Uint8Array | undefined {
  const isNamesake = (other: Delivery): boolean => sameRoute(other, message) && other.name === message.name;
  const namesakes = recording.filter(isNamesake);
  return (namesakes[earlier.filter(isNamesake).length] ?? namesakes.at(-1))?.bytes;
}

/** Puts the matching message of a run with other keys in place of one. */
export function swapping(index: number, honest: readonly Message[], stranger: readonly Message[]): TamperHook {
  return (delivery, at) => (at === index ? counterpart(stranger, honest.slice(0, index), delivery) : undefined);
}

const AGAIN = " again";

export const isSecondUse = ({ phase }: Delivery): boolean => phase.endsWith(AGAIN);

/** The target's recurring phases are played twice, so that there is something to record. */
export function usedTwice(target: Target): Target {
  const once = target.phases.slice(0, target.phases.findLastIndex(({ repeats }) => repeats) + 1);
  const again = once.filter(({ repeats }) => repeats).map((phase) => ({ ...phase, name: phase.name + AGAIN }));
  return { ...target, phases: [...once, ...again] };
}

/** Repeats a message of the first use in the second, and if `goesOn` all later ones that take its route. */
export function replaying(index: number, goesOn: boolean, honest: readonly Message[]): TamperHook {
  const phases = honest.filter(isSecondUse).map(({ phase }) => phase);
  const recording = honest.filter(({ phase }) => phases.includes(phase + AGAIN));
  const chosen = honest[index];
  const earlier: Delivery[] = [];
  return (delivery, at) => {
    const isReplaced = at === index || (goesOn && at > index && chosen !== undefined && sameRoute(delivery, chosen));
    const bytes = isReplaced ? counterpart(recording, earlier, delivery) : undefined;
    if (isSecondUse(delivery)) earlier.push(delivery);
    return bytes;
  };
}

/** Returns the first offset at which two messages differ, or undefined if they are the same. */
export function firstDifference(one: Uint8Array, other: Uint8Array): number | undefined {
  const at = one.findIndex((byte, index) => byte !== other[index]);
  if (at >= 0) return at;
  return one.length === other.length ? undefined : one.length;
}
