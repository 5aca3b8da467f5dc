import type { JSX } from "react";
import { BELOW_RESOLUTION } from "../../bench/results/format.js";
import { ALL_ROLES } from "../../bench/results/results.js";
import type { ResultRow } from "../../bench/results/schema.js";
import { formatBytes, formatMs, plural } from "../../common/format.js";
import { RoleShares } from "../ui/RoleShares.js";
import type { Rows } from "./runs.js";

type Measure = "meanMs" | "sentBytes";

const inOneUse = (rows: Rows, role: string): ResultRow[] => rows.filter((row) => row.repeats && row.role === role);
const sumOf = (rows: Rows, measure: Measure): number => rows.reduce((total, row) => total + row[measure], 0);

function describe(rows: Rows, measure: Measure): string {
  if (measure === "sentBytes") return formatBytes(sumOf(rows, measure));
  return rows.every(({ belowResolution }) => belowResolution) ? BELOW_RESOLUTION : formatMs(sumOf(rows, measure));
}

interface CostProps {
  roles: readonly string[];
  rows: Rows;
  /** The peers are the rows of every target on show. The largest of them fills the bar. */
  peers: Rows[];
}

function Share({ roles, rows, peers, measure, label }: CostProps & { measure: Measure; label: string }): JSX.Element {
  const largest = Math.max(...peers.map((peer) => sumOf(inOneUse(peer, ALL_ROLES), measure)));
  const shares = roles.flatMap((role, lane) => {
    const own = inOneUse(rows, role);
    const style = { width: `${(100 * sumOf(own, measure)) / largest}%` };
    return sumOf(own, measure) > 0 ? { role, lane, style, text: describe(own, measure) } : [];
  });
  return (
    <div>
      <p className="note">
        <strong>{rows.length > 0 ? describe(inOneUse(rows, ALL_ROLES), measure) : "…"}</strong> {label}
      </p>
      <RoleShares shares={shares} />
    </div>
  );
}

/** Splits the time and the bytes of one use, which is the phases that recur, by role. */
export function Cost(props: CostProps): JSX.Element {
  const routes = inOneUse(props.rows, ALL_ROLES).flatMap(({ traffic }) => traffic);
  const messages = Math.round(routes.reduce((total, route) => total + route.messages, 0));
  return (
    <div className="cost tiny-notes">
      <Share {...props} measure="meanMs" label="a use, on average" />
      <Share {...props} measure="sentBytes" label={messages > 0 ? `in ${plural(messages, "message")}` : "sent"} />
    </div>
  );
}
