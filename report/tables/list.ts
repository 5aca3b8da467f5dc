// What `list` prints.
import { groupBy, unique } from "../../common/collections.js";
import { figures, paragraph, words } from "../../common/sheet/blocks.js";
import type { Cell, Sheet } from "../../common/sheet/sheet.js";
import { describeTerms } from "../../schemes/catalog/describe.js";
import { describeTarget, resolveTargetToKeep, type TargetInfo } from "../../schemes/catalog/targets.js";
import type { Terms } from "../../schemes/catalog/terms.js";
import { bytesCell, constantTimeCell, countCell, oddsCell, strengthCell } from "./cells.js";
import { compactTable, groupByFamily } from "./layout.js";
import { warningNotes } from "./notes.js";

const OVERVIEW_NOTES = [
  'A scheme\'s name alone means its first set, but its strongest where keys are kept. "list NAME" shows its targets ' +
    'and their weaknesses, and "list primitive" the building blocks. The pattern "*" shows every target, ' +
    "and --strength 128 each scheme's cheapest at that level.",
];

/** Gives one row for each scheme. */
export function schemesSheet(targets: TargetInfo[]): Sheet {
  const rowOf = ([first, ...others]: [TargetInfo, ...TargetInfo[]]): Cell[] => {
    const { strength } = describeTarget(resolveTargetToKeep(first.scheme));
    return [
      first.target,
      strengthCell({ strength: first.strength }),
      strengthCell({ strength }),
      countCell(1 + others.length),
    ];
  };
  const schemes = [...groupBy(targets, ({ scheme }) => scheme).values()];
  const groups = groupByFamily(schemes, ([{ family }]) => family, rowOf);
  const columns = [...words("Scheme and first set", "Today", "Its strongest"), ...figures("Targets")];
  return { title: "attestlab schemes", blocks: [{ kind: "table", title: "", columns, groups, notes: OVERVIEW_NOTES }] };
}

export function targetsSheet(targets: TargetInfo[], terms?: Terms): Sheet {
  const implementations = unique(targets.map(({ implementation }) => implementation));
  const rowOf = ({ target, strength, facts, traits, implementation }: TargetInfo): Cell[] => [
    target,
    countCell(strength?.claimedBits),
    strengthCell({ strength, facts }),
    constantTimeCell({ traits }),
    countCell(facts.rounds),
    oddsCell(facts),
    bytesCell(facts.publicKeyBytes),
    bytesCell(facts.matrixBytes),
    implementations.length > 1 ? implementation : "",
  ];
  const columns = [
    ...[...words("Target"), ...figures("Claim"), ...words("Today", "CT")],
    ...[...figures("Rounds", "Odds", "Key", "Matrix"), ...words("Implementation")],
  ];
  const groups = groupByFamily(targets, ({ family }) => family, rowOf);
  const listing = compactTable("", columns, groups, [
    "The claim is the paper's, in bits. CT: tested to be constant time. The odds are a cheat's, by luck.",
    implementations.length <= 1 && `Every row is ${implementations.join()}.`,
  ]);
  const notes = [...describeTerms(terms), ...warningNotes(targets)];
  return { title: "attestlab targets", blocks: [listing, ...notes.map((note) => paragraph(note))] };
}
