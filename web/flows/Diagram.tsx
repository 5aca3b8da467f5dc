// A sequence diagram of a transcript. It knows nothing of the scheme but the order of its roles.
import { useState, type CSSProperties, type JSX } from "react";
import { formatBytes, formatMs } from "../../common/format.js";
import { rowOfPhase } from "../../report/diagram/parts.js";
import { messagesIn, totalSize, type PhaseOutline } from "../../workers/outline.js";
import { Icon } from "../ui/Icon.js";
import { colourClass, roleName } from "../ui/labels.js";
import { Entries, type Drawing } from "./Entries.js";
import { Fold } from "./Fold.js";
import { phaseOf } from "./runs.js";
import "../styles/diagram.css";

function Phase({ outline: { phase, stretches }, drawing }: { outline: PhaseOutline; drawing: Drawing }): JSX.Element {
  const { scene, rows, cursor } = drawing;
  const last = stretches.at(-1)?.rounds.at(-1)?.at(-1);
  const isEarlier = last !== undefined && (scene.positions.get(last) ?? 0) < (cursor ?? 0);
  const [isFolded, setFolded] = useState(isEarlier && drawing.isAttacked === true);
  const selected = scene.entries[cursor ?? -1];
  const isOpen = !isFolded || (selected !== undefined && phaseOf(selected) === phase);
  const size = totalSize(messagesIn(stretches.flatMap(({ rounds }) => rounds.flat())));
  const timing = rowOfPhase(rows, phase);
  const { repeats, alternative } = scene.target.phases.find(({ name }) => name === phase) ?? {};
  const occasion = alternative ? "an alternative" : repeats ? "each use" : "once";
  const totals = [
    size > 0 && formatBytes(size),
    timing?.belowResolution === false && `mean ${formatMs(timing.meanMs)}`,
  ];
  return (
    <div className="phase">
      <button type="button" className="phase-title tiny-notes" aria-expanded={isOpen} onClick={() => setFolded(isOpen)}>
        <Icon name="next" />
        <b>{phase}</b> <span className="note">{occasion}</span>{" "}
        <span className="totals">{totals.filter(Boolean).join(" · ")}</span>
      </button>
      {isOpen && (
        <div className="lanes">
          {stretches.map((stretch, at) =>
            stretch.rounds.length > 1 ? (
              <Fold key={at} stretch={stretch} drawing={drawing} />
            ) : (
              <Entries key={at} entries={stretch.rounds.flat()} drawing={drawing} />
            ),
          )}
        </div>
      )}
    </div>
  );
}

export function Diagram(drawing: Drawing): JSX.Element {
  const { roles } = drawing.scene.target.scheme;
  return (
    <div className="diagram" style={{ "--roles": roles.length } as CSSProperties}>
      <ul className="roles" aria-label="Roles">
        {roles.map((role, lane) => (
          <li key={role} className={colourClass(lane)}>
            <span>{roleName(role)}</span>
          </li>
        ))}
      </ul>
      {drawing.scene.phases.map((phase) => (
        <Phase key={phase.phase} outline={phase} drawing={drawing} />
      ))}
    </div>
  );
}
