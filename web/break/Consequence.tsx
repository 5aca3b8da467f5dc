import type { JSX } from "react";
import { toHex } from "../../common/bytes.js";
import { formatCount, plural } from "../../common/format.js";
import type { Message, Transcript } from "../../workers/transcript.js";
import { Checks, equationsFor } from "../flows/Checks.js";
import type { Scene } from "../flows/runs.js";
import { roleName } from "../ui/labels.js";
import { Verdict } from "../ui/Notice.js";
import { firstDifference } from "./interference.js";
import type { Plan, PlanProps } from "./plan.js";

const WINDOW = { before: 4, length: 10 };

/** Shows both versions of a message around the first byte that differs. */
function Difference({ sent, arrived, at }: { sent: Uint8Array; arrived: Uint8Array; at: number }): JSX.Element {
  const start = Math.max(0, Math.min(at - WINDOW.before, sent.length - WINDOW.length));
  const line = (bytes: Uint8Array, other: Uint8Array): JSX.Element[] =>
    Array.from(bytes.subarray(start, start + WINDOW.length), (byte, offset) => {
      const Byte = byte === other[start + offset] ? "span" : "mark";
      return <Byte key={offset}>{toHex(Uint8Array.of(byte))}</Byte>;
    });
  return (
    <div>
      <p className="eyebrow">From byte {formatCount(start)}</p>
      <dl className="difference">
        <dt>Sent</dt>
        <dd>{line(sent, arrived)}</dd>
        <dt>Arrived</dt>
        <dd>{line(arrived, sent)}</dd>
      </dl>
    </div>
  );
}

/** A run can rightly be accepted in spite of the attack. */
export function whyAccepted(scene: Scene, attacked: Transcript, { mode, index, field }: Plan): string {
  const [sent, arrived] = [scene.transcript.messages[index], attacked.messages[index]] as [Message, Message];
  if (attacked.fingerprint === scene.transcript.fingerprint) return "The bytes were like that already.";
  const touched = mode === "alter" ? sent.fields.slice(field, field + 1) : arrived.fields;
  const exemption = scene.target.scheme.exemptions?.find((one) =>
    touched.every(({ name }) => one.applies(attacked.messages, index, name)),
  );
  if (exemption) return exemption.reason;
  return mode === "replay"
    ? "Nothing ties these bytes to one occasion, so the old ones serve as well as the new."
    : "No later check of this run depends on these bytes.";
}

export function Consequence({ scene, plan, attacked }: PlanProps & { attacked: Transcript }): JSX.Element {
  const { scheme } = scene.target;
  const { rejection, messages } = attacked;
  const [sent, arrived] = [scene.transcript.messages[plan.index]?.bytes, messages[plan.index]?.bytes];
  const at = sent && arrived && firstDifference(sent, arrived);
  const later = messages.length - 1 - plan.index;
  const broken = equationsFor(scheme, messages, messages.length - 1).filter(
    ({ check }) => check === rejection?.failedCheck,
  );
  return (
    <>
      {rejection ? (
        <Verdict accepted={false} title={`The ${roleName(rejection.role)} refuses`}>
          {later > 0 ? `${plural(later, "message")} later` : "at once"}, by the check{" "}
          <code>{rejection.failedCheck}</code>.<p>{rejection.explanation}</p>
          {plan.mode === "replay" && <p>The recording belongs to another occasion, with other random values.</p>}
        </Verdict>
      ) : (
        <Verdict accepted title="Accepted.">
          {whyAccepted(scene, attacked, plan)}
        </Verdict>
      )}
      {broken.length > 0 && (
        <div>
          <p className="eyebrow">What it had to find</p>
          <Checks equations={broken} />
        </div>
      )}
      {sent && arrived && at !== undefined && <Difference sent={sent} arrived={arrived} at={at} />}
    </>
  );
}
