// A side's run, in words.
import { plural } from "../../common/format.js";
import {
  figures,
  heading,
  keys,
  oneLine,
  paragraph,
  table,
  words,
  type Sheet,
  type Table,
} from "../../common/sheet/sheet.js";
import { NOTHING_PROVED, type PlayedMessage, type PlayResult } from "../../parties/play/result.js";
import { bytesCell, countCell } from "./cells.js";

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
    return `Rejected ${oneLine(cause.trim())}`;
  }
  const facts = [keyId && `key ${shortId(keyId)}`, pseudonym && `pseudonym ${shortId(pseudonym)}`].filter(Boolean);
  return `${proved ? "Accepted" : "Done, with no proof"}: ${phases.join(", ")}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}.`;
}

/** A row for each kind of message, however many rounds there were. */
function trafficTable(messages: PlayedMessage[]): Table {
  const kinds = new Map<string, { cells: string[]; times: number; bytes: number }>();
  for (const { phase, from, to, name, size } of messages) {
    const cells = [phase, `${from} → ${to}`, name];
    const kind = kinds.get(cells.join()) ?? { cells, times: 0, bytes: 0 };
    kinds.set(cells.join(), { cells, times: kind.times + 1, bytes: kind.bytes + size });
  }
  const rows = [...kinds.values()].map(({ cells, times, bytes }) => [...cells, countCell(times), bytesCell(bytes)]);
  return table("", [...keys("Phase", "Route", "Message"), ...figures("Times", "Bytes")], rows);
}

export function playSheet(result: PlayResult): Sheet {
  const { target, roles, otherRoles, messages, accepted, proved } = result;
  const title = heading(`${target}: the ${roles.join(" and ")}, with the ${otherRoles.join(" and ")}`);
  const verdict = paragraph(describeVerdict(result), accepted ? (proved ? "good" : undefined) : "bad");
  return {
    title: "attestlab play",
    blocks: [title, ...(messages.length > 0 ? [trafficTable(messages)] : []), verdict],
  };
}

export function membersSheet(members: { id: string; joined: boolean }[]): Sheet {
  const rows = members.map(({ id, joined }) => [id, joined ? "joined" : "admitted"]);
  const count = `${plural(members.length, "member")}, ${members.filter(({ joined }) => joined).length} joined.`;
  return {
    title: "attestlab members",
    blocks: [
      ...(rows.length > 0 ? [{ ...table("", words("Key", "Status"), rows), isBare: true }] : []),
      paragraph(count),
    ],
  };
}
