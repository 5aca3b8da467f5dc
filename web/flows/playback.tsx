import { useEffect, useEffectEvent, useState, type JSX } from "react";
import { IconButton } from "../ui/controls.js";

/** A step lasts long enough to read a label and see its arrow travel. */
const STEP_MS = 1100;

export interface Playback {
  cursor: number | undefined;
  count: number;
  isPlaying: boolean;
  /** Pauses, and selects the nearest position, or none. */
  seek: (position: number | undefined) => void;
  move: (by: number) => void;
  toggle: () => void;
}

export function usePlayback(
  cursor: number | undefined,
  count: number,
  select: (position: number | undefined) => void,
): Playback {
  const [wantsToPlay, setWantsToPlay] = useState(false);
  const isPlaying = wantsToPlay && cursor !== undefined && cursor < count - 1;
  const advance = useEffectEvent(() => select((cursor ?? -1) + 1));

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setInterval(advance, STEP_MS);
    return () => clearInterval(timer);
  }, [isPlaying]);

  function seek(position: number | undefined): void {
    setWantsToPlay(false);
    select(position === undefined ? undefined : Math.max(0, Math.min(position, count - 1)));
  }

  function toggle(): void {
    if (!isPlaying && (cursor === undefined || cursor === count - 1)) select(0);
    setWantsToPlay(!isPlaying);
  }

  return { cursor, count, isPlaying, seek, toggle, move: (by) => seek((cursor ?? -1) + by) };
}

/** Acts on a key, unless the focused control has its own use for it. A digit chooses a diagram. */
export function handleKey(event: KeyboardEvent, playback: Playback, switchTo: (card: number) => void): void {
  const { cursor, count, seek, move, toggle } = playback;
  const focused = event.target as Element;
  if (event.altKey || event.ctrlKey || event.metaKey || count === 0) return;
  if (focused.closest("dialog, select, .scroller") || (focused.closest("input") && event.key !== "Escape")) return;
  const isReading = cursor === undefined || focused.closest(".inspector-body") !== null;
  const actions: Record<string, (() => void) | false> = {
    ArrowRight: () => move(1),
    ArrowLeft: () => move(-1),
    Home: !isReading && (() => seek(0)),
    End: !isReading && (() => seek(count - 1)),
    Escape: cursor !== undefined && (() => seek(undefined)),
    p: toggle,
  };
  const action = /^[1-9]$/.test(event.key) ? () => switchTo(Number(event.key) - 1) : actions[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

export function PlaybackControls({ playback, name }: { playback: Playback; name: string }): JSX.Element {
  const { cursor, count, isPlaying, seek, move, toggle } = playback;
  const position = cursor === undefined ? `${count} steps` : `${cursor + 1} of ${count}`;
  return (
    <fieldset className="playback" aria-label="Playback" disabled={count === 0}>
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
          <b>{name}</b> {count > 0 && <span>{position}</span>}
        </p>
        <input
          type="range"
          max={Math.max(count - 1, 0)}
          value={cursor ?? 0}
          aria-label="Step"
          aria-valuetext={position}
          onChange={(event) => seek(event.target.valueAsNumber)}
        />
      </div>
    </fieldset>
  );
}
