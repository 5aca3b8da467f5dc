// Which rows may be ranked together: those with one job, one class of strength and one language.
import type { MeasuredTarget } from "../bench/results/schema.js";
import { groupBy, unique } from "../common/collections.js";
import { FAMILY_TITLES } from "../schemes/catalog/describe.js";
import { STRONG_FROM_BITS } from "../schemes/shared/strength.js";
import type { Entry } from "./runs.js";

/** An implementation starts with its language, as in "C in WebAssembly" or "TypeScript, js-sha3". */
export const languageOf = ({ implementation }: MeasuredTarget): string => implementation.replace(/(,| in ).*/s, "");

/** The best comes first. */
const CLASSES = [`${STRONG_FROM_BITS} bits or more`, "weak or broken, each in its own way", "no estimate"];

function classOf({ strength, facts }: MeasuredTarget): number {
  if (!strength || strength.level === "unknown") return 2;
  return ["strong", "unreviewed"].includes(strength.level) && !facts.forgeable ? 0 : 1;
}

function titleOf(target: MeasuredTarget): string {
  const terms = [target.strength && CLASSES[classOf(target)], `in ${languageOf(target)}`];
  return `${FAMILY_TITLES[target.family]}: ${terms.filter(Boolean).join(", ")}`;
}

export const areAlike = (targets: MeasuredTarget[]): boolean => unique(targets.map(titleOf)).length <= 1;

/** Gives a titled group for each job and terms. Within a job, the strong rows come first. */
export function groupAlike(entries: Entry[]): [title: string, entries: Entry[]][] {
  const placeOf = ({ target }: Entry): number =>
    Object.keys(FAMILY_TITLES).indexOf(target.family) * CLASSES.length + classOf(target);
  return [
    ...groupBy(
      entries.toSorted((a, b) => placeOf(a) - placeOf(b)),
      ({ target }) => titleOf(target),
    ),
  ];
}

/** Gives the strong entries that none of their like in the same run beats in both costs. One that is alone is not among them. */
export function bestTradeOffs(entries: Entry[], costsOf: (entry: Entry) => readonly [number, number]): Entry[] {
  const strong = entries.filter(({ target }) => classOf(target) === 0);
  const groups = groupBy(strong, ({ run, target }) => `${run.name} ${titleOf(target)}`).values();
  function beats(one: Entry, other: Entry): boolean {
    const [[a, b], [c, d]] = [costsOf(one), costsOf(other)];
    return a <= c && b <= d && (a < c || b < d);
  }
  return [...groups].flatMap((alike) =>
    alike.length > 1 ? alike.filter((entry) => !alike.some((other) => beats(other, entry))) : [],
  );
}
