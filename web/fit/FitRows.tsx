import type { CSSProperties, JSX, ReactNode } from "react";
import { messageOf } from "../../common/errors.js";
import { formatBytes, formatCount, formatLoad, formatMs, formatPercentage, plural } from "../../common/format.js";
import type { Device } from "../../sizing/devices/device.js";
import type { FitMeasurement } from "../../sizing/fit/measurement.js";
import { describeEnds, LINK_PART, modelFit, neverRuns, type FitResult, type Verdict } from "../../sizing/fit/model.js";
import { LOAD_NAMES, modelVehicles } from "../../sizing/fit/vehicles.js";
import { formatLineBytes } from "../../sizing/links/presets.js";
import { colourClass, roleName } from "../ui/labels.js";
import { StrengthBadge } from "../ui/StrengthBadge.js";
import type { Question } from "./question.js";

/** Every bar has room for this many budgets. A longer one keeps its shares, and says how long it is. */
const BUDGETS_IN_A_BAR = 4;

const TONES: Record<Verdict, string> = {
  fits: "strong",
  misses: "broken",
  "cannot run": "broken",
  "too large": "broken",
  "no figure": "unknown",
};

interface Piece {
  className: string;
  /** The length is counted in budgets. */
  length: number;
}

function BudgetBar({ pieces }: { pieces: Piece[] }): JSX.Element {
  const total = pieces.reduce((sum, { length }) => sum + length, 0);
  const budgets = Math.max(total, BUDGETS_IN_A_BAR);
  return (
    <div className="budget-bar" style={{ "--budgets": BUDGETS_IN_A_BAR } as CSSProperties} aria-hidden="true">
      <div className="bar">
        {pieces.map(({ className, length }, at) => (
          <span key={at} className={className} style={{ width: `${(100 * length) / budgets}%` }} />
        ))}
      </div>
      <span className="note">{total > BUDGETS_IN_A_BAR && `▸ ×${formatCount(total)}`}</span>
    </div>
  );
}

interface RowProps {
  result: Pick<FitResult, "target" | "strength" | "verdict" | "reason" | "ramBytes">;
  device: Device;
  headline: string;
  children: ReactNode;
}

function Row({ result, device, headline, children }: RowProps): JSX.Element {
  const { target, strength, verdict, reason, ramBytes } = result;
  return (
    <li aria-label={target}>
      <div className="row">
        <b>{target}</b> <StrengthBadge strength={strength} />
        <span className="row push">
          <b>{!neverRuns(result) && headline}</b>
          <span className={`outcome ${TONES[verdict]}`}>{verdict}</span>
        </span>
      </div>
      {!neverRuns(result) && children}
      {ramBytes !== null && (
        <p className="note">
          It needs <b>{formatBytes(ramBytes)}</b> of RAM
          {device.ramBytes !== null && `, of ${formatBytes(device.ramBytes)}`}.
        </p>
      )}
      {reason && <p className="note">{reason.replace(/^[a-z]/, (first) => first.toUpperCase())}.</p>}
    </li>
  );
}

function tapRow(measurement: FitMeasurement, { link, device, budgetMs }: Question): JSX.Element {
  const result = modelFit(measurement, { link, device, budgetMs });
  const { parts, totalMs, dominant, missChance, meanAttempts, pointMultiplications, traffic } = result;
  const classOf = (name: string): string =>
    name === LINK_PART ? "of-link" : colourClass(measurement.roles.indexOf(name));
  const isPartly = dominant !== null && missChance !== null && missChance > 0 && missChance < 1;
  return (
    <Row
      key={result.target}
      result={result}
      device={device}
      headline={`${dominant === null ? "≥ " : ""}${formatMs(totalMs)}`}
    >
      <BudgetBar
        pieces={parts.flatMap(({ name, ms }) =>
          ms === null ? [] : { className: classOf(name), length: ms / budgetMs },
        )}
      />
      <ul className="legend">
        {parts.map(({ name, ms, origin }) => {
          const Name = name === dominant ? "b" : "span";
          return (
            <li key={name} className={classOf(name)}>
              <Name>
                {roleName(name)} {ms === null ? "unknown" : formatMs(ms)}
              </Name>{" "}
              {origin}
              {name === LINK_PART && `, ${formatLineBytes(link, traffic.lineBytes)} between ${describeEnds(result)}`}
              {name === "tpm" &&
                pointMultiplications !== null &&
                `, ${plural(pointMultiplications, "point multiplication")}`}
            </li>
          );
        })}
      </ul>
      {isPartly && (
        <p className="note">
          {formatPercentage(missChance)} of runs are over the budget
          {meanAttempts > 1 && `, at ${meanAttempts.toFixed(1)} attempts on average`}.
        </p>
      )}
    </Row>
  );
}

function vehicleRow(measurement: FitMeasurement, { link, device, senders, messagesPerSecond }: Question): JSX.Element {
  const result = modelVehicles(measurement, { link, device, senders, messagesPerSecond });
  const { signatureBytes, certificateBytes } = result;
  const isSignerTooSlow = (result.signer.load ?? 0) > 1;
  const headline = isSignerTooSlow
    ? "the signer cannot keep up"
    : `room for ${result.signer.load === null ? "at most " : ""}${plural(result.mostSenders, "vehicle")}`;
  return (
    <Row key={result.target} result={result} device={device} headline={headline}>
      {LOAD_NAMES.map((name, at) => {
        const { load, origin } = result[name];
        const className = ["of-link", colourClass(3), colourClass(0)][at] ?? "";
        return (
          <div key={name} className="load">
            <span className="note">
              {name} <b>{load === null ? "unknown" : formatLoad(load)}</b> {origin}
            </span>
            <BudgetBar pieces={load === null ? [] : [{ className, length: load }]} />
          </div>
        );
      })}
      <p className="note">
        A signature has {formatBytes(signatureBytes)}
        {certificateBytes > 0 && `, and a certificate, sent once a second, ${formatBytes(certificateBytes)}`}.
      </p>
    </Row>
  );
}

export function FitRows({
  measurements,
  question,
}: {
  measurements: FitMeasurement[];
  question: Question;
}): JSX.Element {
  function rowOf(measurement: FitMeasurement): JSX.Element {
    try {
      return (question.scenario === "vehicles" ? vehicleRow : tapRow)(measurement, question);
    } catch (error) {
      return (
        <li key={measurement.target}>
          <b>{measurement.target}</b> <p className="note">{messageOf(error)}</p>
        </li>
      );
    }
  }
  return <ul className="bare fits tiny-notes">{measurements.map(rowOf)}</ul>;
}
