// Diagrams side by side, with one cursor that steps through one of them.
import { useEffect, useEffectEvent, useRef, type CSSProperties, type JSX } from "react";
import { formatMs } from "../../common/format.js";
import type { Target } from "../../schemes/catalog/targets.js";
import { countWithin, type ViewState } from "../shell/address.js";
import { Problem } from "../ui/Notice.js";
import type { Task } from "../ui/task.js";
import { readTargets } from "../ui/targets.js";
import { UnreadValues } from "../ui/Unread.js";
import { remInPixels, useWidth } from "../ui/width.js";
import { Cost } from "./Cost.js";
import { Diagram } from "./Diagram.js";
import { Inspector, TABS } from "./Inspector.js";
import { Legend } from "./Legend.js";
import { handleKey, PlaybackControls, usePlayback } from "./playback.js";
import { NO_ROWS, useScene, useTimes, type Rows, type RunInputs, type Times } from "./runs.js";
import { TargetCard } from "./TargetCard.js";
import "../styles/flow-viewer.css";
import "../styles/inspector.css";

export const MOST_TARGETS = 4;

/** Below these widths the details go under the diagrams. */
const LEAST_REM = { card: 21, dock: 23 };

interface FlowViewerProps {
  targets: readonly Target[];
  inputs: RunInputs;
  state: ViewState;
  /** A figure is not timed, takes keys only while it has the focus, and never scrolls the page when it appears. */
  isFigure: boolean;
}

function Method({ timing }: { timing: Task<Times, Times> }): JSX.Element | null {
  if (timing.error) return <Problem action={{ label: "Time again", onClick: timing.restart }}>{timing.error}</Problem>;
  const [first] = Object.values(timing.value ?? {});
  if (!first) return timing.status === "running" ? <p className="note">Timing the steps…</p> : null;
  return (
    <p className="note" data-testid="method">
      Times are means of a short benchmark in this browser ({first.environment.build} build, clock tick{" "}
      {formatMs(first.environment.clockTickMs)}). They are this device’s, not a TPM’s or a card’s. A step with no time
      was too quick for the clock.
    </p>
  );
}

const selectedIn = (viewer: HTMLElement | null): HTMLElement | null | undefined =>
  viewer?.querySelector<HTMLElement>('.diagram [aria-current="step"]');

/** Keeps the selected entry in sight, and takes the focus along if a diagram has it. */
function followCursor(viewer: HTMLElement | null): void {
  const selected = selectedIn(viewer);
  if (document.activeElement?.matches(".arrow, .work")) selected?.focus({ preventScroll: true });
  selected?.scrollIntoView({ block: "nearest" });
}

/** Details that close give the focus back to their entry. */
function leaveDetails(viewer: HTMLElement | null): void {
  if (document.activeElement?.closest(".inspector")) selectedIn(viewer)?.focus({ preventScroll: true });
}

export function FlowViewer({ targets, inputs, state, isFigure }: FlowViewerProps): JSX.Element {
  // React needs a fixed number of hooks, so there is one for each of the MOST_TARGETS.
  const runs = [
    useScene(targets[0], inputs),
    useScene(targets[1], inputs),
    useScene(targets[2], inputs),
    useScene(targets[3], inputs),
  ];
  const isTimed = !isFigure && !inputs.isRecorded;
  const isQuiet = runs.every(({ status }) => status !== "running");
  const timing = useTimes(isTimed && isQuiet ? targets.filter((_, at) => runs[at]?.value) : [], inputs);
  const times = timing.soFar ?? {};
  const rowsOf = (target: Target | undefined): Rows => times[target?.name ?? ""]?.results ?? NO_ROWS;
  const costed = runs.flatMap(({ value }) => (value ? { scene: value, rows: rowsOf(value.target) } : []));

  const [on] = readTargets([state.get("on") ?? []].flat(), 1).targets;
  const named = targets.findIndex(({ name }) => name === on?.name);
  const active = Math.max(named, 0);
  const scene = runs[active]?.value;
  const count = scene?.entries.length ?? 0;
  const step = countWithin(state.get("step"), 1, count);
  const cursor = step === undefined ? undefined : step - 1;
  const entry = scene?.entries[cursor ?? -1];
  const select = (card: number, position: number | undefined): void =>
    state.set({
      on: card > 0 ? targets[card]?.name : undefined,
      step: position === undefined ? undefined : `${position + 1}`,
    });
  const viewer = useRef<HTMLDivElement>(null);
  const playback = usePlayback(cursor, count, (position) => {
    if (position === undefined) leaveDetails(viewer.current);
    select(active, position);
  });

  /** The cursor keeps its position, as far as the other run reaches. */
  function switchTo(card: number): void {
    const entries = runs[card]?.value?.entries;
    if (entries) select(card, Math.min(cursor ?? 0, entries.length - 1));
  }

  const [measure, width] = useWidth();
  const isDocked = width / remInPixels() >= targets.length * LEAST_REM.card + LEAST_REM.dock;

  const onKey = useEffectEvent((event: KeyboardEvent) => handleKey(event, playback, switchTo));
  useEffect(() => {
    const scope = isFigure ? viewer.current : document.documentElement;
    scope?.addEventListener("keydown", onKey);
    return () => scope?.removeEventListener("keydown", onKey);
  }, [isFigure]);
  useEffect(() => {
    if (!isFigure || viewer.current?.matches(":focus-within, :hover")) followCursor(viewer.current);
  }, [entry, isFigure]);

  return (
    <div ref={measure} className="stack">
      <UnreadValues
        state={state}
        used={{
          ...(named < 0 && { on: targets[0]?.name }),
          ...(scene && { step }),
          ...(!Object.hasOwn(TABS, state.get("tab") ?? "") && { tab: undefined }),
        }}
      />
      <div ref={viewer} className={`flow-viewer ${isDocked ? "docked" : "stacked"}`}>
        <div className="panel dock" role="group" aria-label="Details">
          <PlaybackControls playback={playback} name={targets[active]?.name ?? ""} />
          {scene && entry ? (
            <Inspector
              scene={scene}
              entry={entry}
              rows={rowsOf(scene.target)}
              state={state}
              onClose={() => playback.seek(undefined)}
            />
          ) : (
            isDocked && <Legend />
          )}
        </div>
        <div className="cards" style={{ "--cards": targets.length } as CSSProperties}>
          {targets.map((target, card) => {
            const run = runs[card];
            const own = card === active ? cursor : undefined;
            const cost = isTimed && run?.value && (
              <Cost own={{ scene: run.value, rows: rowsOf(target) }} peers={costed} />
            );
            return (
              run && (
                <TargetCard
                  key={target.name}
                  target={target}
                  run={run}
                  times={times[target.name]}
                  isFigure={isFigure}
                  cost={cost}
                >
                  {run.value && (
                    <Diagram
                      scene={run.value}
                      rows={rowsOf(target)}
                      cursor={own}
                      reached={playback.isPlaying ? own : undefined}
                      onSelect={(position) => {
                        playback.seek(position);
                        select(card, position);
                      }}
                    />
                  )}
                </TargetCard>
              )
            );
          })}
        </div>
      </div>
      <Method timing={timing} />
    </div>
  );
}
