// A side's run, in words.
import { NOTHING_PROVED, type PlayedMessage, type PlayResult } from "../../workers/play/result.js";
import { colours, printable, table } from "../cli/terminal.js";

const SHORT_ID_DIGITS = 16;

export const shortId = (id: string): string => id.slice(0, SHORT_ID_DIGITS);

/** A check's sentence says what must hold, so by itself it would read as the opposite of what happened. */
export function describeCheck(name: string, rule: string | undefined): string {
  return `This did not hold (${name})${rule ? `: ${rule}` : "."}`;
}

export function describeVerdict({ rejection, proved, phases, keyId, pseudonym }: PlayResult): string {
  if (rejection?.failedCheck === NOTHING_PROVED.failedCheck) return `Nothing proved: ${phases.join(", ")}.`;
  if (rejection) {
    const { role, phase, failedCheck, explanation } = rejection;
    const cause = role
      ? `by the ${role} in ${phase}. ${describeCheck(failedCheck, explanation)}`
      : `in ${phase}. ${explanation}`;
    return `${colours.red("Rejected")} ${printable(cause.trim())}`;
  }
  const facts = [keyId && `key ${shortId(keyId)}`, pseudonym && `pseudonym ${shortId(pseudonym)}`].filter(Boolean);
  return `${proved ? colours.green("Accepted") : "Done, with no proof"}: ${phases.join(", ")}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}.`;
}

/** A row for each kind of message, however many rounds there were. */
function describeTraffic(messages: PlayedMessage[]): string {
  const kinds = new Map<string, { cells: string[]; times: number; bytes: number }>();
  for (const { phase, from, to, name, size } of messages) {
    const cells = [phase, `${from} → ${to}`, printable(name)];
    const kind = kinds.get(cells.join()) ?? { cells, times: 0, bytes: 0 };
    kinds.set(cells.join(), { cells, times: kind.times + 1, bytes: kind.bytes + size });
  }
  const columns = [
    ...["Phase", "Route", "Message"].map((title) => ({ title })),
    ...["Times", "Bytes"].map((title) => ({ title, numeric: true })),
  ];
  const rows = [...kinds.values()].map(({ cells, times, bytes }) => [...cells, `${times}`, bytes.toLocaleString("en")]);
  return table(columns, rows);
}

export function describePlay(result: PlayResult): string {
  const { target, roles, otherRoles, messages } = result;
  const title = `${colours.bold(target)}: the ${roles.join(" and ")}, with the ${otherRoles.join(" and ")}`;
  return [title, ...(messages.length > 0 ? [describeTraffic(messages)] : []), describeVerdict(result)].join("\n\n");
}
