// A side's run, in words.
import { groupBy } from "../../common/collections.js";
import { plural } from "../../common/format.js";
import { figures, heading, keys, paragraph, table, words } from "../../common/sheet/blocks.js";
import { oneLine, type Sheet, type Table } from "../../common/sheet/sheet.js";
import { NOTHING_PROVED, type PlayedMessage, type PlayResult } from "../../parties/play/result.js";
import { bytesCell, countCell, describeCheck } from "./cells.js";

const SHORT_ID_DIGITS = 16;

export const shortId = (id: string): string => id.slice(0, SHORT_ID_DIGITS);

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

/** Each kind of message has one row, however many rounds there were. */
function trafficTable(messages: PlayedMessage[]): Table {
  const kindOf = ({ phase, from, to, name }: PlayedMessage): string[] => [phase, `${from} → ${to}`, name];
  const kinds = [...groupBy(messages, (message) => kindOf(message).join()).values()];
  const bytesOf = (own: PlayedMessage[]): number => own.reduce((bytes, { size }) => bytes + size, 0);
  const rows = kinds.map((own) => [...kindOf(own[0]), countCell(own.length), bytesCell(bytesOf(own))]);
  return table("", [...keys("Phase", "Route", "Message"), ...figures("Times", "Bytes")], rows);
}

export function playSheet(result: PlayResult): Sheet {
  const { target, roles, otherRoles, messages, accepted, proved } = result;
  const title = heading(`${target}: the ${roles.join(" and ")}, with the ${otherRoles.join(" and ")}`);
  const verdict = paragraph(describeVerdict(result), accepted ? (proved ? "good" : undefined) : "bad");
  const traffic = messages.length > 0 ? [trafficTable(messages)] : [];
  return { title: "attestlab play", blocks: [title, ...traffic, verdict] };
}

export function membersSheet(members: { id: string; joined: boolean }[]): Sheet {
  const rows = members.map(({ id, joined }) => [id, joined ? "joined" : "admitted"]);
  const count = `${plural(members.length, "member")}, ${members.filter(({ joined }) => joined).length} joined.`;
  const listing = rows.length > 0 ? [{ ...table("", words("Key", "Status"), rows), isBare: true }] : [];
  return { title: "attestlab members", blocks: [...listing, paragraph(count)] };
}
