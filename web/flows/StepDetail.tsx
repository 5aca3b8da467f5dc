import type { JSX } from "react";
import { BELOW_RESOLUTION } from "../../bench/results/format.js";
import { formatCount, formatMs } from "../../common/format.js";
import { partsOf, type TimedPart } from "../../report/diagram/parts.js";
import type { StepRecord } from "../../workers/conductor.js";
import { colourClass } from "../ui/colours.js";
import type { Rows, Scene } from "./scene.js";
import { Values } from "./Values.js";

function describeTime({ time, timing }: TimedPart): string {
  if (!timing) return "";
  if (!time) return BELOW_RESOLUTION;
  const count = Math.round(timing.timesPerRun);
  return count > 1 ? `${time} each, ${formatMs(timing.meanMs)} for all ${formatCount(count)}` : time;
}

export function StepDetail({ scene, step, rows }: { scene: Scene; step: StepRecord; rows: Rows }): JSX.Element {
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
