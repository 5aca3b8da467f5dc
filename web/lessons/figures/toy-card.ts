// The card of the lesson on timing, which adds a door's number to its key and raises a base to that power.

export type Routine = "variable" | "constant";

export const KEY_BITS = 8;

/** The leading 1 lies above any carry, so that every exponent has the same length. */
export const exponentOf = (key: number, door: number): number => 2 ** (KEY_BITS + 1) + key + door;
