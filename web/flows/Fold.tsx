import { useState, type JSX } from "react";
import { formatBytes, plural } from "../../common/format.js";
import { messagesIn, totalSize, type Entry, type Stretch } from "../../workers/outline.js";
import { IconButton } from "../ui/controls.js";
import { Entries, type Drawing } from "./Entries.js";

const bytesIn = (rounds: Entry[][]): string => formatBytes(totalSize(messagesIn(rounds.flat())));

interface AttemptStripProps {
  attempts: Entry[][];
  shown: number;
  onShow: (attempt: number) => void;
}

/** Each attempt has a button, so that the aborted ones show at a glance. */
function AttemptStrip({ attempts, shown, onShow }: AttemptStripProps): JSX.Element {
  return (
    <div className="attempts">
      {attempts.map((_, at) => (
        <button
          key={at}
          type="button"
          className={at < attempts.length - 1 ? "aborted" : undefined}
          aria-label={`Attempt ${at + 1}${at < attempts.length - 1 ? ", aborted" : ""}`}
          aria-pressed={at === shown}
          onClick={() => onShow(at)}
        >
          {at + 1}
        </button>
      ))}
    </div>
  );
}

/** Shows one of many rounds or attempts at a time: the one that holds the refusal or else the cursor, if one does. */
export function Fold({ stretch: { unit, rounds }, drawing }: { stretch: Stretch; drawing: Drawing }): JSX.Element {
  const { scene, cursor, refusal, isAttacked, onSelect } = drawing;
  const [browsed, setBrowsed] = useState({ at: unit === "attempt" ? Infinity : 0, cursor: -1 });
  const selected = scene.entries[cursor ?? -1];
  const roundWith = (entry: Entry | undefined): number => rounds.findIndex((round) => entry && round.includes(entry));
  const holding = Math.max(roundWith(selected), roundWith(scene.entries[refusal ?? -1]));
  const follows = holding >= 0 && !(isAttacked && browsed.cursor === cursor);
  const shown = follows ? holding : Math.min(browsed.at, rounds.length - 1);
  const entries = rounds[shown] ?? [];
  const aborted = unit === "attempt" ? rounds.slice(0, -1) : [];

  function show(wanted: number): void {
    const at = (wanted + rounds.length) % rounds.length;
    const round = rounds[at] ?? [];
    setBrowsed({ at, cursor: cursor ?? -1 });
    const twin = !isAttacked && holding >= 0 && selected && (round[entries.indexOf(selected)] ?? round.at(-1));
    if (twin) onSelect(scene.positions.get(twin) ?? 0);
  }

  return (
    <div className="fold" role="group" aria-label={plural(rounds.length, unit)}>
      <div className="stepper compact">
        <IconButton icon="previous" label={`Previous ${unit}`} onClick={() => show(shown - 1)} />
        <span>
          {unit === "round" ? "Round" : "Attempt"} {shown + 1} of {rounds.length}
          {aborted.includes(entries) && ", aborted"}
        </span>
        <IconButton icon="next" label={`Next ${unit}`} onClick={() => show(shown + 1)} />
      </div>
      {aborted.length > 0 && <AttemptStrip attempts={rounds} shown={shown} onShow={show} />}
      <Entries entries={entries} drawing={drawing} />
      <p className="tally">
        {aborted.length > 0
          ? `${plural(aborted.length, "aborted attempt")}: ${bytesIn(aborted)}`
          : `${plural(rounds.length, unit)}: ${bytesIn(rounds)}`}
      </p>
    </div>
  );
}
