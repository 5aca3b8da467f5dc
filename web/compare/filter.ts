// Which rows are on show, as the address says it.
import { narrowRun, type Entry, type Run } from "../../report/runs.js";
import { FAMILY_TITLES } from "../../schemes/catalog/describe.js";
import { allSchemes } from "../../schemes/catalog/registry.js";

export interface Filter {
  text: string;
  /** An empty family stands for all. */
  family: string;
  isStrongOnly: boolean;
}

/** People search for the kind of mathematics, which an assumption's name leaves unsaid. */
const KINDS: [RegExp, string][] = [
  [/LWE|SIS|NTRU/, "lattices lattice-based"],
  [/decoding/, "codes code-based"],
  [/SDH|LRSW/, "pairings pairing-based elliptic curves"],
  [/discrete logarithm/, "elliptic curves"],
];

/** Case, accents and the kind of dash make no difference. */
const plain = (text: string): string =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/\p{Pd}/gu, "-")
    .toLowerCase();

function wordsOf({ target, run }: Entry): string {
  const { id, scheme, family, traits } = target;
  const title = target.title ?? allSchemes().find(({ binding }) => binding.scheme === scheme)?.title;
  const kinds = KINDS.flatMap(([pattern, words]) => (pattern.test(traits?.assumption ?? "") ? words : []));
  const quantum = traits?.postQuantum ? "post-quantum" : "";
  return plain([id, title, FAMILY_TITLES[family], traits?.assumption, ...kinds, quantum, run.name].join(" "));
}

export function filterRuns(runs: Run[], { text, family, isStrongOnly }: Filter): Run[] {
  const words = plain(text).split(/\s+/);
  const matches = (entry: Entry): boolean =>
    words.every((word) => wordsOf(entry).includes(word)) &&
    [entry.target.family, ""].includes(family) &&
    (!isStrongOnly || entry.target.strength?.level === "strong");
  return runs.map((run) => narrowRun(run, matches)).filter(({ entries }) => entries.length > 0);
}
