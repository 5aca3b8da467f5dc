import type { JSX, ReactNode } from "react";
import { BELOW_RESOLUTION, formatMargin, formatMean } from "../../bench/results/format.js";
import { ALL_ROLES } from "../../bench/results/results.js";
import { groupBy } from "../../common/collections.js";
import { formatBytes, formatCount, formatMs } from "../../common/format.js";
import { groupAlike } from "../../report/alike.js";
import { instructionsOfUse, trafficOfUse, type Entry } from "../../report/runs.js";
import { labelOf } from "../../report/tables/notes.js";
import type { ViewState } from "../shell/address.js";
import { timingName } from "../ui/labels.js";
import { usePage } from "../ui/Pager.js";
import { Powers } from "../ui/Powers.js";
import { RoleShares } from "../ui/RoleShares.js";
import { StrengthBadge } from "../ui/StrengthBadge.js";
import { UnreadValues } from "../ui/Unread.js";
import { costOf } from "./TradeOffs.js";

const ROWS_PER_PAGE = 40;

interface Column {
  key: string;
  title: string;
  isNumeric?: boolean;
  /** The column sorts by this value, and rows without one go last. */
  sortValue?: (entry: Entry) => number | string | null | undefined;
  cell: (entry: Entry) => ReactNode;
}

function Strength({ target: { strength, facts } }: Entry): JSX.Element {
  const warning = strength?.warning?.replace(/\. .*/s, "."); // its first sentence
  return (
    <>
      <StrengthBadge strength={strength} isForgeable={facts.forgeable} />
      {warning && (
        <small className="warning">
          <Powers>{warning}</Powers>
        </small>
      )}
    </>
  );
}

function Time({ use, usePhases }: Entry): JSX.Element {
  const timing = use.get(ALL_ROLES);
  if (!timing || timing.belowResolution) return <small>{timing ? BELOW_RESOLUTION : "not reached"}</small>;
  return (
    <>
      <b>{formatMs(timing.meanMs)}</b> {formatMargin(timing) || "±?"}
      <small className="phases">{usePhases.join(" + ")}</small>
    </>
  );
}

function Shares({ target, use }: Entry): JSX.Element {
  const shares = target.roles.flatMap((role, lane) => {
    const timing = use.get(role);
    return timing ? { role, lane, style: { flex: `${1e6 * timing.meanMs}` }, text: formatMean(timing) } : [];
  });
  return (
    <div className="shares">
      <RoleShares shares={shares} />
    </div>
  );
}

function Bytes(entry: Entry): JSX.Element {
  const { bytes, tpmBytes } = trafficOfUse(entry);
  return (
    <>
      {formatBytes(bytes)}
      {tpmBytes > 0 && <small>TPM–host: {formatBytes(tpmBytes)}</small>}
    </>
  );
}

function counted(
  key: string,
  title: string,
  sortValue: (entry: Entry) => number | null,
  format: (value: number) => string,
): Column {
  const cell = (entry: Entry): string => {
    const value = sortValue(entry);
    return value === null ? "" : format(value);
  };
  return { key, title, isNumeric: true, sortValue, cell };
}

const COLUMNS: Column[] = [
  {
    key: "target",
    title: "Target",
    sortValue: labelOf,
    cell: (entry) => (
      <>
        <b>{labelOf(entry)}</b>
        <small>
          {[entry.target.implementation, timingName(entry.target.traits?.constantTime)].filter(Boolean).join(", ")}
        </small>
      </>
    ),
  },
  {
    key: "time",
    title: "Time of one use",
    isNumeric: true,
    sortValue: ({ use }) => use.get(ALL_ROLES)?.meanMs,
    cell: Time,
  },
  counted("instructions", "Instructions", instructionsOfUse, formatCount),
  { key: "strength", title: "Strength", sortValue: ({ target }) => target.strength?.estimatedBits, cell: Strength },
  {
    key: "run",
    title: "Run",
    sortValue: ({ run }) => run.name,
    cell: ({ run }) => <span className="run">{run.name}</span>,
  },
  { key: "roles", title: "By role", cell: Shares },
  { key: "bytes", title: "Network", isNumeric: true, sortValue: (entry) => trafficOfUse(entry).bytes, cell: Bytes },
  counted("messages", "Messages", (entry) => trafficOfUse(entry).passes, formatCount),
  counted("key", "Public key", ({ target }) => target.publicKeyBytes, formatBytes),
];

function sorted(entries: Entry[], { sortValue }: Column, direction: 1 | -1): Entry[] {
  return [...entries].sort((one, other) => {
    const [a = null, b = null] = [sortValue?.(one), sortValue?.(other)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return direction * (typeof a === "string" ? a.localeCompare(String(b)) : a - Number(b));
  });
}

/** The address keeps the order as a column's key, with a minus if it descends. */
export function ResultsTable({ entries, state }: { entries: Entry[]; state: ViewState }): JSX.Element {
  const columns = COLUMNS.filter(({ key }) => key !== "instructions" || costOf(state) === key);
  const asked = state.get("sort") ?? "";
  const columnFor = (text: string): Column | undefined =>
    COLUMNS.find(({ key, sortValue }) => sortValue && key === text.replace(/^-/, ""));
  const order = columnFor(asked) ? asked : costOf(state);
  const direction = order.startsWith("-") ? -1 : 1;
  const by = columnFor(order) as Column;
  const { start, end, pager } = usePage(entries.length, ROWS_PER_PAGE, "rows");
  // Rows are ranked only among their like.
  const ranked = groupAlike(entries).flatMap(([title, alike]) =>
    sorted(alike, by, direction).map((entry) => ({ title, entry })),
  );
  const groups = [...groupBy(ranked.slice(start, end), ({ title }) => title)];
  const sense = direction > 0 ? "ascending" : "descending";
  const sortBy = ({ key }: Column): void => state.set({ sort: order === key ? `-${key}` : key });
  return (
    <>
      <UnreadValues state={state} used={{ sort: order }} />
      <div className="scroller" role="group" aria-label="Results">
        <table className="table results">
          <thead>
            <tr>
              {columns.map((column) => (
                <th
                  key={column.key}
                  scope="col"
                  className={column.isNumeric ? "numeric" : undefined}
                  aria-sort={column === by ? sense : undefined}
                >
                  {column.sortValue ? (
                    <button type="button" onClick={() => sortBy(column)}>
                      {column.title}
                    </button>
                  ) : (
                    column.title
                  )}
                </th>
              ))}
            </tr>
          </thead>
          {groups.map(([title, rows]) => (
            <tbody key={title}>
              <tr>
                <th scope="rowgroup" colSpan={columns.length}>
                  {title}
                </th>
              </tr>
              {rows.map(({ entry }) => (
                <tr key={`${entry.run.name} ${entry.target.id}`}>
                  {columns.map(({ key, isNumeric, cell }) => (
                    <td key={key} className={isNumeric ? "numeric" : undefined}>
                      {cell(entry)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      </div>
      {pager}
    </>
  );
}
