import type { JSX } from "react";
import { BELOW_RESOLUTION } from "../../bench/results/format.js";
import { ALL_ROLES } from "../../bench/results/results.js";
import { formatBytes, formatMs, plural } from "../../common/format.js";
import { totalSize } from "../../workers/outline.js";
import type { Message } from "../../workers/transcript.js";
import { RoleShares } from "../ui/RoleShares.js";
import type { Rows, Scene } from "./runs.js";

/** The scene gives the sizes of the drawn run. The rows give mean times, since one run is too short to time. */
export interface Costed {
  scene: Scene;
  rows: Rows;
}

type Measure = (costed: Costed, role: string) => { amount: number; text: string };

const time: Measure = ({ rows }, role) => {
  const own = rows.filter((row) => row.repeats && row.role === role);
  const amount = own.reduce((total, { meanMs }) => total + meanMs, 0);
  if (own.length === 0) return { amount, text: "…" };
  return { amount, text: own.every(({ belowResolution }) => belowResolution) ? BELOW_RESOLUTION : formatMs(amount) };
};

function messagesOfUse({ target, transcript }: Scene): Message[] {
  const ofUse = target.phases.filter(({ repeats, alternative }) => repeats && !alternative).map(({ name }) => name);
  return transcript.messages.filter(({ phase }) => ofUse.includes(phase));
}

const size: Measure = ({ scene }, role) => {
  const amount = totalSize(messagesOfUse(scene).filter(({ from }) => role === ALL_ROLES || from === role));
  return { amount, text: formatBytes(amount) };
};

/** A scheme that retries, or whose answers vary, sends other bytes in each run. */
function describeTraffic({ scene, rows }: Costed): string {
  const messages = messagesOfUse(scene);
  const means = rows.filter(({ repeats, role }) => repeats && role === ALL_ROLES);
  const mean = formatBytes(means.reduce((total, { sentBytes }) => total + sentBytes, 0));
  const varies = means.length > 0 && mean !== formatBytes(totalSize(messages));
  return `${plural(messages.length, "message")}.${varies ? ` The mean of the timed runs is ${mean}.` : ""}`;
}

interface CostProps {
  own: Costed;
  /** The peers are all the targets on show. The largest of them fills the bar. */
  peers: Costed[];
}

interface ShareProps extends CostProps {
  measure: Measure;
  label: string;
  remark?: string;
}

function Share({ own, peers, measure, label, remark }: ShareProps): JSX.Element {
  const largest = Math.max(...peers.map((peer) => measure(peer, ALL_ROLES).amount));
  const shares = own.scene.target.scheme.roles.flatMap((role, lane) => {
    const { amount, text } = measure(own, role);
    return amount > 0 ? { role, lane, style: { width: `${(100 * amount) / largest}%` }, text } : [];
  });
  return (
    <div>
      <p className="note">
        <strong>{measure(own, ALL_ROLES).text}</strong> {label}
      </p>
      <RoleShares shares={shares} />
      {remark && <p className="note">{remark}</p>}
    </div>
  );
}

/** Splits the time and the bytes of one use, which is the phases that recur, by role. */
export function Cost(props: CostProps): JSX.Element {
  return (
    <div className="cost tiny-notes">
      <Share {...props} measure={time} label="a use, on average" />
      <Share {...props} measure={size} label="in this use" remark={describeTraffic(props.own)} />
    </div>
  );
}
