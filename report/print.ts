// What a report for a paper does differently: it names schemes by their titles, and sets the method aside.
import type { MeasuredTarget } from "../bench/results/schema.js";
import { groupBy, unique } from "../common/collections.js";
import { formatOdds } from "../common/format.js";
import type { Prose } from "../common/sheet/sheet.js";
import { allSchemes } from "../schemes/catalog/registry.js";
import type { Run } from "./runs.js";
import { methodWithoutWarnings, warningsOf } from "./tables/results.js";

/** A file may be older than its titles. The building blocks share one title, so each keeps its id. */
function titleOf({ id, family, scheme, title }: MeasuredTarget): string {
  if (family === "primitive") return id;
  return title ?? allSchemes().find(({ binding }) => binding.scheme === scheme)?.title ?? scheme;
}

/** A title that several targets share is followed by the rest of each one's id. */
export function nameByTitles(runs: Run[]): void {
  const entries = runs.flatMap((run) => run.entries);
  for (const [title, own] of groupBy(entries, ({ target }) => titleOf(target))) {
    const isAlike = (key: "id" | "scheme"): boolean => own.every(({ target }) => target[key] === own[0].target[key]);
    const [isOne, isOneScheme] = [isAlike("id"), isAlike("scheme")];
    for (const entry of own) {
      const { id, scheme } = entry.target;
      entry.name = isOne ? title : `${title} (${isOneScheme ? id.replace(`${scheme}/`, "") : id})`;
    }
  }
}

/** The method also says which targets the titles stand for, and gives the odds that the tables leave out. */
export function asidesOf(runs: Run[]): Prose[] {
  return runs.flatMap((run) => {
    const aside = (kind: Prose["aside"], texts: string[]): Prose[] => {
      const text = [...(runs.length > 1 ? [`${run.name}:`] : []), ...texts].join(" ");
      return texts.length > 0 ? [{ kind: "paragraph", text, aside: kind }] : [];
    };
    const ids = unique(run.entries.map(({ target }) => target.id)).join(", ");
    const odds = run.entries.flatMap(({ target }) =>
      target.family === "identification" ? (target.facts.soundnessBits ?? []) : [],
    );
    const worst =
      odds.length > 0
        ? [`Where they are known, an impersonator's odds are at most ${formatOdds(Math.min(...odds))}.`]
        : [];
    return [
      ...aside("Method", [methodWithoutWarnings(run), `The targets are ${ids}.`, ...worst]),
      ...aside("Warnings", warningsOf(run)),
    ];
  });
}
