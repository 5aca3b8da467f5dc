// Finds each target of one file again in another.
import { groupBy } from "../../common/collections.js";
import type { CountedTarget } from "./counts-schema.js";

type Named = Pick<CountedTarget, "id" | "target" | "scheme" | "build">;

export interface Pairing<Target> {
  pairs: [before: Target, after: Target][];
  onlyBefore: string[];
  onlyAfter: string[];
}

/** The closest likeness comes first. A change of settings, or of a set, changes a target's id. */
const LIKENESSES: ((target: Named) => unknown[])[] = [
  ({ id }) => [id],
  ({ target, build }) => [target, build],
  ({ scheme, build }) => [scheme, build],
];

/** Alike targets pair up in order, but only if both files have equally many left, since anything else is a guess. */
export function pairTargets<Target extends Named>(before: Target[], after: Target[]): Pairing<Target> {
  const partners = new Map<Target, Target>();
  let [earlier, later] = [before, after];
  for (const likeness of LIKENESSES) {
    const keyOf = (target: Target): string => JSON.stringify(likeness(target));
    const candidates = groupBy(later, keyOf);
    for (const [key, own] of groupBy(earlier, keyOf)) {
      const others = candidates.get(key);
      if (others?.length === own.length) own.forEach((target, at) => partners.set(target, others[at] as Target));
    }
    const taken = new Set(partners.values());
    earlier = earlier.filter((target) => !partners.has(target));
    later = later.filter((target) => !taken.has(target));
  }
  const pairs = before.flatMap((target): [Target, Target][] => {
    const partner = partners.get(target);
    return partner ? [[target, partner]] : [];
  });
  return { pairs, onlyBefore: earlier.map(({ id }) => id), onlyAfter: later.map(({ id }) => id) };
}

export function describePairs(pairs: [Named, Named][]): string[] {
  return pairs.flatMap(([a, b]) => (a.id === b.id ? [] : `The settings changed: ${a.id} is compared with ${b.id}.`));
}
