// What `play` adds to a run.
import { figures, table, words } from "../../common/sheet/blocks.js";
import type { Table } from "../../common/sheet/sheet.js";
import type { Strength } from "../../schemes/shared/definition.js";
import { bytesCell, countCell, strengthCell, timeCell } from "./cells.js";

export interface LoopbackCost {
  target: string;
  rounds: number | null;
  strength: Strength | null;
  runs: number;
  /** Both times are means of all the time that passes, since a flow that retries has no typical run. */
  directMs: number;
  loopbackMs: number;
  /** So many messages cross the wire in a run. `wireBytes` adds all framing on the socket to their bytes. */
  messages: number;
  messageBytes: number;
  wireBytes: number;
}

export function loopbackTable(costs: LoopbackCost[]): Table {
  const rows = costs.map((cost) => [
    cost.target,
    strengthCell(cost),
    countCell(cost.rounds),
    ...[cost.directMs, cost.loopbackMs].map(timeCell),
    (cost.loopbackMs / cost.directMs).toFixed(2),
    countCell(cost.messages),
    ...[cost.messageBytes, cost.wireBytes].map(bytesCell),
    countCell(cost.runs),
  ]);
  const columns = [
    ...words("Target", "Strength"),
    ...figures("Rounds", "Direct", "Loopback", "Ratio", "Messages", "Bytes", "With framing", "Runs"),
  ];
  return table("One use with play over loopback, beside the direct run", columns, rows, [
    "Measured: means of the time that passes, with both sides in one thread and no state file.",
    "Each run over loopback opens a TCP connection and exchanges hellos.",
  ]);
}
