import { lazy, Suspense, type JSX } from "react";
import { BELOW_RESOLUTION } from "../../bench/results/format.js";
import { formatBytes, formatCount, formatMs } from "../../common/format.js";
import { partsOf, type TimedPart } from "../../report/diagram/parts.js";
import type { StepRecord } from "../../workers/conductor.js";
import type { Entry } from "../../workers/outline.js";
import type { ViewState } from "../shell/address.js";
import { ErrorBoundary } from "../shell/ErrorBoundary.js";
import { chosenKey, IconButton, Segments } from "../ui/controls.js";
import { colourClass, roleName, routeOf } from "../ui/labels.js";
import { Knowledge } from "./Knowledge.js";
import { MessageDetail } from "./MessageDetail.js";
import { phaseOf, roundOf, type Rows, type Scene } from "./runs.js";
import { Values } from "./Values.js";

const Frames = lazy(() => import("./Frames.js"));

export const TABS = { detail: "Message", frames: "On a link", roles: "Who knows what" };

function describeTime({ time, timing }: TimedPart): string {
  if (!timing) return "";
  if (!time) return BELOW_RESOLUTION;
  const count = Math.round(timing.timesPerRun);
  return count > 1 ? `${time} each, ${formatMs(timing.meanMs)} for all ${formatCount(count)}` : time;
}

function StepDetail({ scene, step, rows }: { scene: Scene; step: StepRecord; rows: Rows }): JSX.Element {
  const { roles, notes, guide } = scene.target.scheme;
  const { role, values = [] } = step;
  return (
    <div className={`stack ${colourClass(roles.indexOf(role))}`}>
      <dl className="items">
        {partsOf(step, rows).map((part) => (
          <div key={part.name}>
            <dt>
              <b>{part.name}</b> <span className="note">{describeTime(part)}</span>
            </dt>
            <dd>{notes.parts[part.name]}</dd>
          </div>
        ))}
      </dl>
      {values.length > 0 && (
        <>
          <p className="eyebrow">What it works with</p>
          <Values values={values} sentences={guide?.roles[role]?.values} />
        </>
      )}
    </div>
  );
}

interface InspectorProps {
  scene: Scene;
  entry: Entry;
  rows: Rows;
  state: ViewState;
  onClose: () => void;
}

function headings(entry: Entry): [title: string, route: string] {
  if (entry.kind === "step") return [`Inside the ${roleName(entry.step.role)}`, "local work"];
  return [entry.message.name, `${routeOf(entry.message)} · ${formatBytes(entry.message.size)}`];
}

/** Shows the details of the selected message or step. */
export function Inspector({ scene, entry, rows, state, onClose }: InspectorProps): JSX.Element {
  const position = scene.positions.get(entry) ?? 0;
  const [title, route] = headings(entry);
  const tabs: Partial<typeof TABS> = entry.kind === "message" ? TABS : { detail: "Step", roles: TABS.roles };
  const tab = chosenKey(tabs, state.get("tab"));
  return (
    <div className="inspector">
      <div className="inspector-head">
        <div aria-live="polite">
          <p className="inspector-title">{title}</p>
          <p className="note">{[route, phaseOf(entry), roundOf(scene, entry)].filter(Boolean).join(" · ")}</p>
        </div>
        <IconButton icon="close" label="Close the details" onClick={onClose} />
        <Segments
          label="Details"
          value={tab}
          choices={tabs}
          onChange={(next) => state.set({ tab: next === "detail" ? undefined : next })}
        />
      </div>
      {/* It scrolls, so the keyboard must be able to reach it. */}
      <div
        key={tab === "roles" ? tab : `${tab} ${position}`}
        className="inspector-body stack"
        role="group"
        aria-label={tabs[tab]}
        tabIndex={0}
      >
        {tab === "frames" && entry.kind === "message" && (
          <ErrorBoundary>
            <Suspense>
              <Frames scene={scene} message={entry.message} state={state} />
            </Suspense>
          </ErrorBoundary>
        )}
        {tab === "roles" && <Knowledge scene={scene} position={position} />}
        {tab === "detail" && entry.kind === "message" && <MessageDetail scene={scene} {...entry} />}
        {tab === "detail" && entry.kind === "step" && <StepDetail scene={scene} step={entry.step} rows={rows} />}
      </div>
    </div>
  );
}
