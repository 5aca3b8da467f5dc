/**
 * @typedef {object} Peer
 * @property {string} name
 * @property {string} about
 * @property {() => Promise<() => void>} prepare Gives a function that does the peer's work once.
 */

/**
 * A "speedup" is the peer's time over ours, and must reach its bounds. A "cost" is ours over the peer's,
 * and must stay within them.
 * @typedef {object} Row
 * @property {string} target
 * @property {Record<string, number>} [settings]
 * @property {string[]} phases Their times are added, over all roles.
 * @property {string[]} [steps] If given, only these steps of those phases count.
 * @property {Peer} peer
 * @property {"speedup" | "cost"} kind
 * @property {number} must
 * @property {number} goal
 */

/** A peer that did less than the whole job would make the ratio wrong. @type {(holds: boolean, what: string) => void} */
export function expect(holds, what) {
  if (!holds) throw new Error(`The peer is set up wrongly: ${what}`);
}
