// A sequence diagram of a transcript. It knows nothing of the scheme but the order of its roles.
import { useState, type CSSProperties, type JSX } from "react";
import { BELOW_RESOLUTION, formatBytes, formatMean, formatMs, plural } from "../../bench/format.js";
import { ALL_ROLES, type ResultRow } from "../../bench/results.js";
import type { Target } from "../../schemes/targets.js";
import type { StepRecord } from "../../workers/conductor.js";
import {
  messagesIn,
  outline,
  totalSize,
  wasAborted,
  type Entry,
  type PhaseOutline,
  type Stretch,
} from "../../workers/outline.js";
import type { Message, Transcript } from "../../workers/transcript.js";
import { colourClass } from "../colours.js";
import type { Selection } from "./Inspector.js";

interface Context {
  target: Target;
  /** The benchmark's rows. A diagram never shows the times of the one live run. */
  rows: ResultRow[];
  onSelect: (selection: Selection) => void;
}

/** From 1.5 px for a byte to 6 px for 4 KB. */
const strokeOf = (size: number): number => Math.min(1.5 + Math.sqrt(size) / 14, 6);

function Arrow({ message, context: { target, onSelect } }: { message: Message; context: Context }): JSX.Element {
  const { from, to, name, size } = message;
  const [start, end] = [target.scheme.roles.indexOf(from), target.scheme.roles.indexOf(to)];
  const placement = {
    "--first": Math.min(start, end),
    "--span": Math.abs(end - start),
    "--stroke": `${strokeOf(size)}px`,
  };
  return (
    <button
      type="button"
      className={`arrow ${end > start ? "rightward" : "leftward"} ${colourClass(start)}${size === 0 ? " silent" : ""}`}
      style={placement as CSSProperties}
      aria-label={`${name} from ${from} to ${to}, ${formatBytes(size)}`}
      onClick={() => onSelect({ kind: "message", target, message })}
    >
      <span className="label">
        {name} <b>{formatBytes(size)}</b>
      </span>
      <span className="shaft" />
    </button>
  );
}

function Work({ step, context: { target, rows, onSelect } }: { step: StepRecord; context: Context }): JSX.Element {
  const position = target.scheme.roles.indexOf(step.role);
  const timings = rows.find(({ phase, role }) => phase === step.phase && role === step.role)?.steps ?? [];
  const parts = step.spans.map(({ name }) => ({ name, timing: timings.find((timing) => timing.name === name) }));
  return (
    <button
      type="button"
      className={`work ${colourClass(position)}`}
      style={{ "--first": position } as CSSProperties}
      onClick={() => onSelect({ kind: "step", target, role: step.role, parts })}
    >
      {parts.map(({ name, timing }, at) => (
        <span key={at} className="part">
          <span>{name}</span> {timing?.belowResolution && <small>{BELOW_RESOLUTION}</small>}
          {timing?.belowResolution === false && <b>{formatMs(timing.meanMs / timing.timesPerRun)}</b>}
        </span>
      ))}
    </button>
  );
}

function Entries({ entries, context }: { entries: Entry[]; context: Context }): JSX.Element[] {
  return entries.map((entry, at) =>
    entry.kind === "message" ? (
      <Arrow key={at} message={entry.message} context={context} />
    ) : (
      <Work key={at} step={entry.step} context={context} />
    ),
  );
}

function Rounds({ rounds, context }: { rounds: Entry[][]; context: Context }): JSX.Element {
  const [shown, setShown] = useState(0);
  const move = (by: number): void => setShown((shown + by + rounds.length) % rounds.length);
  return (
    <div className="rounds" role="group" aria-label={`${rounds.length} rounds`}>
      <div className="stepper">
        <button type="button" aria-label="Previous round" onClick={() => move(-1)}>
          ‹
        </button>
        <span aria-live="polite">
          Round {shown + 1} of {rounds.length}
        </span>
        <button type="button" aria-label="Next round" onClick={() => move(1)}>
          ›
        </button>
      </div>
      <Entries entries={rounds[shown] ?? []} context={context} />
    </div>
  );
}

/** One button for each attempt, so that the aborted ones show at a glance. It opens on the last. */
function Attempts({ attempts, context }: { attempts: Entry[][]; context: Context }): JSX.Element {
  const [chosen, setChosen] = useState<number>();
  const shown = Math.min(chosen ?? Infinity, attempts.length - 1);
  const entries = attempts[shown] ?? [];
  const aborted = attempts.filter(wasAborted);
  const wasted = formatBytes(totalSize(messagesIn(aborted.flat())));
  return (
    <div className="rounds" role="group" aria-label={plural(attempts.length, "attempt")}>
      <div className="stepper" aria-live="polite">
        Attempt {shown + 1} of {attempts.length}
        {wasAborted(entries) && ", aborted"}
      </div>
      {aborted.length > 0 && (
        <div className="attempts">
          {attempts.map((attempt, at) => (
            <button
              key={at}
              type="button"
              className={wasAborted(attempt) ? "aborted" : undefined}
              aria-label={`Attempt ${at + 1}${wasAborted(attempt) ? ", aborted" : ""}`}
              aria-pressed={at === shown}
              onClick={() => setChosen(at)}
            >
              {at + 1}
            </button>
          ))}
          <p className="note">
            {plural(aborted.length, "aborted attempt")}, {wasted}
          </p>
        </div>
      )}
      <Entries entries={entries} context={context} />
    </div>
  );
}

function StretchView({ stretch: { unit, rounds }, context }: { stretch: Stretch; context: Context }): JSX.Element {
  if (unit === "attempt") return <Attempts attempts={rounds} context={context} />;
  if (rounds.length > 1) return <Rounds rounds={rounds} context={context} />;
  return <Entries entries={rounds.flat()} context={context} />;
}

function Phase({ outline: { phase, stretches }, context }: { outline: PhaseOutline; context: Context }): JSX.Element {
  const size = totalSize(messagesIn(stretches.flatMap(({ rounds }) => rounds.flat())));
  const timing = context.rows.find((row) => row.phase === phase && row.role === ALL_ROLES);
  const repeats = context.target.phases.some(({ name, repeats }) => name === phase && repeats);
  return (
    <details className="phase" open>
      <summary>
        <h3>{phase}</h3>
        <span className="note">{repeats ? "each use" : "once"}</span>
        <span className="totals">
          {[size > 0 && formatBytes(size), timing && formatMean(timing)].filter(Boolean).join(" · ")}
        </span>
      </summary>
      <div className="lanes">
        {stretches.map((stretch, at) => (
          <StretchView key={at} stretch={stretch} context={context} />
        ))}
      </div>
    </details>
  );
}

export function Diagram({ transcript, ...context }: Context & { transcript: Transcript }): JSX.Element {
  const { roles } = context.target.scheme;
  return (
    <div className="diagram" style={{ "--roles": roles.length } as CSSProperties}>
      <ul className="roles" aria-label="Roles">
        {roles.map((role, position) => (
          <li key={role} className={colourClass(position)}>
            <span>{role}</span>
          </li>
        ))}
      </ul>
      {outline(transcript, context.target.phases).map((phase) => (
        <Phase key={phase.phase} outline={phase} context={context} />
      ))}
    </div>
  );
}
