// The tables that a paper prints: time and size for each family, and what each target rests on.
import { sum } from "simple-statistics";
import { ALL_ROLES, PEAKS, TRAFFIC } from "../../bench/results/results.js";
import type { MeasuredTarget, ResultRow } from "../../bench/results/schema.js";
import { groupBy, unique } from "../../common/collections.js";
import { details, figures, words } from "../../common/sheet/blocks.js";
import type { Cell, Table } from "../../common/sheet/sheet.js";
import { FAMILY_TITLES } from "../../schemes/catalog/describe.js";
import { areAlike } from "../alike.js";
import { totalTraffic, trafficOfUse, type Entry } from "../runs.js";
import {
  bytesCell,
  constantTimeCell,
  countCell,
  meanCell,
  oddsCell,
  postQuantumCell,
  spreadCells,
  strengthCell,
} from "./cells.js";
import { compactTable, entryTable, quantitiesIn, type Layout } from "./layout.js";
import { warningNotes } from "./notes.js";

function byFamily(name: string, entries: Entry[], layOut: (members: Entry[]) => Layout): Table[] {
  return [...groupBy(entries, ({ target }) => target.family)].map(([family, members]) => {
    const layout = layOut(members);
    const table = entryTable(members, { ...layout, title: `${FAMILY_TITLES[family]}: ${layout.title}` });
    return { ...table, name: `${name} ${family}` };
  });
}

/** The title names the phases of most rows. A note names each row that adds up others. */
function describeUse(entries: Entry[]): { title: string; notes: string[] } {
  const byUse = groupBy(entries, ({ usePhases }) => usePhases.join(" + "));
  const [usual, ...others] = [...byUse].sort(([, a], [, b]) => b.length - a.length);
  if (others.length === 0) return { title: `one ${usual?.[0]}`, notes: [] };
  const idsOf = (own: Entry[]): string => unique(own.map(({ name }) => name)).join(", ");
  const exceptions = others.map(([use, own]) => `For ${idsOf(own)} it is ${use}.`);
  return { title: "one use", notes: [`One use is ${usual?.[0]}. ${exceptions.join(" ")}`] };
}

export function attemptsCell(rows: ResultRow[]): Cell {
  const retried = rows.flatMap(({ attempts }) => attempts ?? []);
  return retried.map(({ mean, max }) => `${mean.toFixed(2)} (${max})`).join(" + ");
}

/** A count of rounds is whole, so the odds that were asked for are overshot by up to one round's worth. */
export function oddsDiffer(entries: Entry[]): boolean {
  const ranges = entries.flatMap(({ target: { family, facts } }) => {
    const { soundnessBits: bits, rounds = 1 } = facts;
    return family === "identification" && bits !== undefined
      ? [{ least: rounds > 1 ? bits - bits / rounds : bits, most: bits }]
      : [];
  });
  const lowest = ranges.reduce((bits, { most }) => Math.min(bits, most), Infinity);
  return ranges.some(({ least }) => least > lowest);
}

function timeLayout(entries: Entry[]): Layout {
  const roles = unique(entries.flatMap(({ target, use }) => target.roles.filter((role) => use.has(role))));
  const columnRoles = [...(roles.length > 1 ? roles : []), ALL_ROLES];
  const implementations = unique(entries.map(({ target }) => target.implementation));
  const retries = entries.some(({ useRows }) => attemptsCell(useRows) !== "");
  const use = describeUse(entries);
  const notes = [
    ...use.notes,
    implementations.length === 1 && `Every row is ${implementations[0]}.`,
    retries && "Attempts are the mean, and in brackets the most that one run took. The times include every attempt.",
    !areAlike(entries.map(({ target }) => target)) &&
      "These rows differ in strength or language, so they rank nothing.",
    oddsDiffer(entries) && "These rows leave a cheat different odds, so their costs do not compare directly.",
  ];
  return {
    title: `measured time of ${use.title}, mean ± 95% interval (lower is faster)`,
    columns: [
      ...figures("Cheat's odds").map((column) => ({ ...column, isDetail: !oddsDiffer(entries) })),
      ...figures(...columnRoles),
      ...details(figures("Median", "p95", "p99")),
      ...figures("Attempts"),
      ...words("Implementation"),
    ],
    rowsOf: ({ target, use: times, useRows }) => [
      [
        oddsCell(target.facts),
        ...columnRoles.map((role) => meanCell(times.get(role))),
        ...spreadCells(times.get(ALL_ROLES)),
        attemptsCell(useRows),
        implementations.length > 1 ? target.implementation : "",
      ],
    ],
    notes,
  };
}

export const timeTables = (entries: Entry[]): Table[] => byFamily("time", entries, timeLayout);

function bytesByDirection({ useRows }: Entry): Map<string, number> {
  const directions = groupBy(
    useRows.flatMap(({ traffic }) => traffic),
    ({ from, to }) => `${from} → ${to}`,
  );
  return new Map([...directions].map(([name, parts]) => [name, sum(parts.map(({ bytes }) => bytes))]));
}

function sizeLayout(entries: Entry[]): Layout {
  const directions = unique(entries.flatMap((entry) => [...bytesByDirection(entry).keys()]));
  const use = describeUse(entries);
  const hasTpm = entries.some((entry) => trafficOfUse(entry).tpmBytes > 0);
  const [traffic, peaks] = [quantitiesIn("size", TRAFFIC), quantitiesIn("size", PEAKS)];
  return {
    title: `measured mean size of ${use.title}`,
    columns: [
      ...details(figures("Rounds")),
      ...figures("Public key"),
      ...figures(...directions).map((column) => ({ ...column, isDetail: hasTpm })),
      ...figures("Network"),
      ...traffic.columns,
      ...peaks.columns.map((column) => ({ ...column, isDetail: column.title === PEAKS.stackBytes.title })),
    ],
    rowsOf(entry) {
      const bytes = bytesByDirection(entry);
      const row = [
        countCell(entry.target.facts.rounds),
        bytesCell(entry.target.publicKeyBytes),
        ...directions.map((direction) => bytesCell(bytes.get(direction))),
        bytesCell(hasTpm ? trafficOfUse(entry).bytes : null),
        ...traffic.cells((key) => totalTraffic(entry.useRows, key)),
        ...peaks.cells((key) => entry.useRows[0]?.[key]),
      ];
      return [row];
    },
    notes: [
      ...use.notes,
      "Bytes are those of the messages as sent, without framing. Heap and stack are the largest of any role in any phase.",
      hasTpm && "The network carries all but what passes between a TPM and its host, which the other columns include.",
    ],
  };
}

const isProtocol = ({ target }: Entry): boolean => target.family !== "primitive";

export const sizeTables = (entries: Entry[]): Table[] => byFamily("size", entries.filter(isProtocol), sizeLayout);

function securityRow(measured: MeasuredTarget): Cell[] {
  const { target, traits, strength } = measured;
  return [
    target,
    traits?.assumption ?? "",
    postQuantumCell(measured),
    traits?.zeroKnowledge ?? "",
    constantTimeCell(measured),
    typeof strength?.claimedBits === "number" ? `${strength.claimedBits} bits` : "",
    strengthCell(measured),
  ];
}

/** Security does not depend on the machine, so a report has this table once. */
export function securityTables(entries: Entry[]): Table[] {
  const sets = groupBy(entries.filter(isProtocol), ({ target }) => JSON.stringify([target.id, target.strength]));
  const targets = [...sets.values()].map(([{ target, name }]) => ({ ...target, target: name }));
  const groups = [...groupBy(targets, ({ family }) => family)].map(([family, members]) => ({
    title: FAMILY_TITLES[family],
    rows: members.map(securityRow),
  }));
  const columns = [
    ...words("Target", "Assumption", "Post-quantum", "Zero knowledge", "Constant time"),
    ...details(words("Its paper claims")),
    ...words("Estimate today"),
  ];
  const table = compactTable("What each target rests on", columns, groups, warningNotes(targets));
  return groups.length > 0 ? [{ ...table, name: "security" }] : [];
}
