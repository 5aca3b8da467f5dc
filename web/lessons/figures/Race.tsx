import { useState, type JSX } from "react";
import { formatMs } from "../../../common/format.js";
import { editDevice, resolveDevice } from "../../../sizing/devices/presets.js";
import { measureFit } from "../../../sizing/fit/measure.js";
import type { FitMeasurement } from "../../../sizing/fit/measurement.js";
import { LINK_PART, modelFit, type FitPart } from "../../../sizing/fit/model.js";
import { resolveLink } from "../../../sizing/links/presets.js";
import { Segments } from "../../ui/controls.js";
import { inTurn } from "../../ui/measurement.js";
import { StrengthBadge } from "../../ui/StrengthBadge.js";
import { useLongWork } from "../../ui/task.js";
import { Starter } from "./long-figure.js";

const TARGETS = [
  "stern/paper-768+qc",
  "cve/paper-144+qc",
  "glp",
  "glp+hashed",
  "bliss",
  "dousti-jalili",
  "dousti-jalili/exact",
];
const BUDGET_MS = 500;

const BUDGETS_IN_A_BAR = 4;

const SCOPES = { laptop: "This device alone", link: "Add the link", chip: "Add the chip" };
type Scope = keyof typeof SCOPES;

function partsAt(scope: Scope, measurement: FitMeasurement): FitPart[] {
  const device = scope === "chip" ? editDevice(resolveDevice("avr"), { clock: "32 MHz" }) : resolveDevice("software");
  const { parts } = modelFit(measurement, { link: resolveLink("contactless"), device, budgetMs: BUDGET_MS });
  return parts.filter(({ name }) => scope !== "laptop" || name !== LINK_PART);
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
              style={{ width: `${(100 * (ms ?? 0)) / (BUDGETS_IN_A_BAR * BUDGET_MS)}%` }}
            />
          ))}
        </div>
        <span className="gate" style={{ left: `${100 / BUDGETS_IN_A_BAR}%` }} />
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
  const [scope, setScope] = useState<Scope>("laptop");
  const work = useLongWork<FitMeasurement[], number>((signal, report) =>
    inTurn(signal, () => measureFit(TARGETS, { signal, onProgress: ({ fraction }) => report(fraction) })),
  );
  if (!work.value) return <Starter work={work} action="Start the race" label="Measuring…" fraction={work.soFar} />;
  return (
    <div className="stack">
      <Segments label="What counts" value={scope} choices={SCOPES} onChange={setScope} />
      <ul className="stack bare">
        {work.value.map((measurement) => (
          <Lane key={measurement.target} measurement={measurement} parts={partsAt(scope, measurement)} />
        ))}
      </ul>
      <p className="note">
        Mean times. The upright line is the gate at {BUDGET_MS} ms, and bars are cut off at{" "}
        {(BUDGETS_IN_A_BAR * BUDGET_MS) / 1000} s. The chip is an ATmega1284P, rated for 20 MHz and scaled here to the
        32 MHz of the paper&apos;s chip. With +qc the matrix is made of shifted rows, so that it fits the chip&apos;s
        memory.
      </p>
    </div>
  );
}
