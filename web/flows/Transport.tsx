import type { JSX } from "react";
import { IconButton } from "../ui/Icon.js";
import type { Playback } from "./playback.js";

export function Transport({ playback, name }: { playback: Playback; name: string }): JSX.Element {
  const { cursor, count, isPlaying, seek, move, toggle } = playback;
  const place = cursor === undefined ? `${count} steps` : `${cursor + 1} of ${count}`;
  return (
    <fieldset className="transport" aria-label="Playback" disabled={count === 0}>
      <IconButton icon="previous" label="Previous step" onClick={() => move(-1)} />
      <IconButton
        icon={isPlaying ? "pause" : "play"}
        label={isPlaying ? "Pause" : "Play"}
        className="primary"
        onClick={toggle}
      />
      <IconButton icon="next" label="Next step" onClick={() => move(1)} />
      <div className="scrubber">
        <p>
          <b>{name}</b> {count > 0 && <span>{place}</span>}
        </p>
        <input
          type="range"
          max={Math.max(count - 1, 0)}
          value={cursor ?? 0}
          aria-label="Step"
          aria-valuetext={place}
          onChange={(event) => seek(event.target.valueAsNumber)}
        />
      </div>
    </fieldset>
  );
}
