import type { JSX } from "react";
import { BELOW_RESOLUTION, formatBytes, formatMs, plural } from "../../bench/format.js";
import { ALL_ROLES, type BenchResults, type ResultRow } from "../../bench/results.js";
import type { Target } from "../../schemes/targets.js";
import { colourClass } from "../colours.js";
import type { Findings } from "../experiment.js";
import { StrengthBadge } from "./StrengthBadge.js";

interface Share {
  role: string;
  position: number;
  amount: number;
  text: string;
}

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);
const totalOf = (shares: Share[]): number => sum(shares.map(({ amount }) => amount));

function sharesOf(
  target: Target,
  rows: ResultRow[],
  amountOf: (row: ResultRow) => number,
  text: (amount: number, rows: ResultRow[]) => string,
): Share[] {
  return target.scheme.roles.flatMap((role, position) => {
    const own = rows.filter((row) => row.role === role);
    const amount = sum(own.map(amountOf));
    return amount > 0 ? [{ role, position, amount, text: text(amount, own) }] : [];
  });
}

const timeText = (ms: number, rows: ResultRow[]): string =>
  rows.every(({ belowResolution }) => belowResolution) ? BELOW_RESOLUTION : formatMs(ms);

/** One use of a target: the phases that recur. */
function oneUse(
  target: Target,
  results: BenchResults | undefined,
): { target: Target; whole: ResultRow[]; time: Share[]; size: Share[] } {
  const rows = results?.results.filter((row) => row.target === target.name && row.repeats) ?? [];
  return {
    target,
    whole: rows.filter(({ role }) => role === ALL_ROLES),
    time: sharesOf(target, rows, ({ meanMs }) => meanMs, timeText),
    size: sharesOf(target, rows, ({ sentBytes }) => sentBytes, formatBytes),
  };
}

interface BarProps {
  label: string;
  total: string;
  shares: Share[];
  longest: number;
}

function Bar({ label, total, shares, longest }: BarProps): JSX.Element {
  return (
    <div className="measure">
      <div className="figure">
        <strong>{shares.length > 0 ? total : "…"}</strong> {label}
      </div>
      <div className="bar" aria-hidden="true">
        {shares.map(({ role, position, amount }) => (
          <span key={role} className={colourClass(position)} style={{ width: `${(100 * amount) / longest}%` }} />
        ))}
      </div>
      <ul className="legend">
        {shares.map(({ role, position, text }) => (
          <li key={role} className={colourClass(position)}>
            {role} {text}
          </li>
        ))}
      </ul>
    </div>
  );
}

function Method({ results: { environment, settings } }: { results: BenchResults }): JSX.Element {
  return (
    <p className="note" data-testid="method">
      Means, measured in this browser for {settings.seconds} s a target after warming up ({environment.build} build,
      clock tick {formatMs(environment.clockTickMs)}). They are this device’s times, not a TPM’s or a card’s.
    </p>
  );
}

export function Comparison({ targets, findings }: { targets: Target[]; findings: Findings }): JSX.Element {
  const { timings, runs } = findings;
  const uses = targets.filter(({ name }) => !runs[name]?.error).map((target) => oneUse(target, timings?.value));
  const longestTime = Math.max(...uses.map(({ time }) => totalOf(time)));
  const longestSize = Math.max(...uses.map(({ size }) => totalOf(size)));

  return (
    <section className="panel comparison" aria-labelledby="comparison-title">
      <h2 id="comparison-title">What one use costs</h2>
      {uses.map(({ target, whole, time, size }) => {
        const messages = sum(whole.flatMap(({ traffic }) => traffic.map((route) => route.messages)));
        const phases = target.phases.filter(({ repeats }) => repeats).map(({ name }) => name);
        return (
          <div key={target.name} className="use">
            <div>
              <h3>{target.name}</h3>
              <StrengthBadge target={target} /> <span className="note">{phases.join(" + ")}</span>
            </div>
            <Bar label="of computing" total={timeText(totalOf(time), whole)} shares={time} longest={longestTime} />
            <Bar
              label={messages > 0 ? `in ${plural(messages, "message")}` : "sent"}
              total={formatBytes(totalOf(size))}
              shares={size}
              longest={longestSize}
            />
          </div>
        );
      })}
      {timings?.value && <Method results={timings.value} />}
      {timings?.error && (
        <p role="alert" className="problem">
          {timings.error}
        </p>
      )}
    </section>
  );
}
