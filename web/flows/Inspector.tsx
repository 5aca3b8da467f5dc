import { lazy, Suspense, type JSX } from "react";
import { formatBytes } from "../../common/format.js";
import type { Entry } from "../../workers/outline.js";
import type { Place } from "../shell/address.js";
import { ErrorBoundary } from "../shell/ErrorBoundary.js";
import { chosenKey, Segments } from "../ui/fields.js";
import { IconButton } from "../ui/Icon.js";
import { roleName } from "../ui/words.js";
import { Knowledge } from "./Knowledge.js";
import { MessageDetail } from "./MessageDetail.js";
import { phaseOf, roundOf, type Rows, type Scene } from "./scene.js";
import { StepDetail } from "./StepDetail.js";

const Frames = lazy(() => import("./Frames.js"));

const ROLES_TAB = "Who knows what";

interface InspectorProps {
  scene: Scene;
  entry: Entry;
  rows: Rows;
  place: Place;
  onClose: () => void;
}

function headings(entry: Entry): [title: string, route: string] {
  if (entry.kind === "step") return [`Inside the ${roleName(entry.step.role)}`, "local work"];
  const { name, from, to, size } = entry.message;
  return [name, `${roleName(from)} to ${roleName(to)} · ${formatBytes(size)}`];
}

/** Everything about the selected message or step. */
export function Inspector({ scene, entry, rows, place, onClose }: InspectorProps): JSX.Element {
  const position = scene.positions.get(entry) ?? 0;
  const [title, route] = headings(entry);
  const tabs =
    entry.kind === "message"
      ? { detail: "Message", frames: "On a link", roles: ROLES_TAB }
      : { detail: "Step", roles: ROLES_TAB };
  const tab = chosenKey(tabs, place.get("tab"));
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
          onChange={(next) => place.set({ tab: next === "detail" ? undefined : next })}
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
              <Frames scene={scene} message={entry.message} place={place} />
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
