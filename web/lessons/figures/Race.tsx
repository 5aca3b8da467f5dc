import { useState, type JSX } from "react";
import { formatMs } from "../../../common/format.js";
import { resolveDevice } from "../../../sizing/devices/presets.js";
import { measureFit } from "../../../sizing/fit/measure.js";
import type { FitMeasurement } from "../../../sizing/fit/measurement.js";
import { LINK_PART, modelFit, type FitPart } from "../../../sizing/fit/model.js";
import { resolveLink } from "../../../sizing/links/presets.js";
import { Segments } from "../../ui/fields.js";
import { StrengthBadge } from "../../ui/StrengthBadge.js";
import { useLongWork } from "../../ui/task.js";
import { Starter } from "./long-figure.js";

const RUNNERS = [
  "stern/paper-768+qc",
  "cve/paper-144+qc",
  "glp",
  "glp+hashed",
  "bliss",
  "dousti-jalili",
  "dousti-jalili/exact",
];
const BUDGET_MS = 500;

/** A lane is this many budgets long. */
const LANE = 4;

const STAGES = { laptop: "This device alone", link: "Add the link", chip: "Add the chip" };
type Stage = keyof typeof STAGES;

function partsAt(stage: Stage, measurement: FitMeasurement): FitPart[] {
  const device = resolveDevice(stage === "chip" ? "avr" : "software");
  const { parts } = modelFit(measurement, { link: resolveLink("contactless"), device, budgetMs: BUDGET_MS });
  return parts.filter(({ name }) => stage !== "laptop" || name !== LINK_PART);
}

const colourOf = (part: string): string => `colour-${["card", LINK_PART, "reader"].indexOf(part)}`;

function Lane({ measurement, parts }: { measurement: FitMeasurement; parts: FitPart[] }): JSX.Element {
  const totalMs = parts.reduce((total, { ms }) => total + (ms ?? 0), 0);
  const isInTime = totalMs <= BUDGET_MS && parts.every(({ ms }) => ms !== null);
  return (
    <li className="lane">
      <div className="row">
        <b>{measurement.target}</b>
        <StrengthBadge strength={measurement.strength} />
        <span className={`push badge ${isInTime ? "accepted" : "rejected"}`}>
          {formatMs(totalMs)}, {isInTime ? "in time" : "too late"}
        </span>
      </div>
      <div className="track">
        <div className="bar">
          {parts.map(({ name, ms }) => (
            <span
              key={name}
              className={colourOf(name)}
              style={{ width: `${(100 * (ms ?? 0)) / (LANE * BUDGET_MS)}%` }}
            />
          ))}
        </div>
        <span className="gate" style={{ left: `${100 / LANE}%` }} />
      </div>
      <ul className="legend">
        {parts.map(({ name, ms, origin }) => (
          <li key={name} className={colourOf(name)}>
            {name} {ms === null ? "does not fit the chip" : `${formatMs(ms)} ${origin}`}
          </li>
        ))}
      </ul>
    </li>
  );
}

export function Race(): JSX.Element {
  const [stage, setStage] = useState<Stage>("laptop");
  const work = useLongWork<FitMeasurement[], number>((signal, report) =>
    measureFit(RUNNERS, { signal, onProgress: ({ fraction }) => report(fraction) }),
  );
  if (!work.value) return <Starter work={work} action="Start the race" label="Measuring…" fraction={work.soFar} />;
  return (
    <div className="stack">
      <Segments label="What counts" value={stage} choices={STAGES} onChange={setStage} />
      <ul className="stack bare">
        {work.value.map((measurement) => (
          <Lane key={measurement.target} measurement={measurement} parts={partsAt(stage, measurement)} />
        ))}
      </ul>
      <p className="note">
        Mean times. The upright line is the gate at {BUDGET_MS} ms, and bars are cut off at {(LANE * BUDGET_MS) / 1000}{" "}
        s. The chip is an ATmega1284P, scaled to 32 MHz. With +qc the matrix is made of shifted rows, so that it fits
        the chip&apos;s memory.
      </p>
    </div>
  );
}
