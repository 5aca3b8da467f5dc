import type { JSX } from "react";
import { formatBytes, formatFacts, plural } from "../../bench/format.js";
import type { ResultRow } from "../../bench/results.js";
import type { Target } from "../../schemes/targets.js";
import { totalSize } from "../../workers/outline.js";
import type { RunResult } from "../../workers/run.js";
import type { Attempt } from "../experiment.js";
import { Diagram } from "./Diagram.js";
import type { Selection } from "./Inspector.js";
import { StrengthBadge } from "./StrengthBadge.js";

function StrengthNote({ target: { scheme, choice } }: { target: Target }): JSX.Element | null {
  const strength = scheme.strength(choice);
  return (
    strength && (
      <details className="strength">
        <summary>{strength.warning ?? "No known weakness at this size."}</summary>
        <p>
          {strength.claimedBits !== null && `The paper claims ${strength.claimedBits} bits. `}
          {strength.method}
        </p>
      </details>
    )
  );
}

function Verdict({ run: { rejection, messages, fingerprint } }: { run: RunResult }): JSX.Element {
  return (
    <div className={`verdict ${rejection ? "rejected" : "accepted"}`}>
      <p>
        <strong>{rejection ? `Rejected by the ${rejection.role}` : "Accepted"}</strong> after{" "}
        {plural(messages.length, "message")}, {formatBytes(totalSize(messages))} in all.
        {rejection && ` This did not hold: ${rejection.explanation}`}
      </p>
      <p className="note">
        Fingerprint <code data-testid="fingerprint">{fingerprint}</code>
      </p>
    </div>
  );
}

interface TargetCardProps {
  target: Target;
  run: Attempt<RunResult> | undefined;
  rows: ResultRow[];
  onSelect: (selection: Selection) => void;
}

export function TargetCard({ target, run, rows, onSelect }: TargetCardProps): JSX.Element {
  return (
    <section className="panel card" aria-label={target.name} aria-busy={!run}>
      <header>
        <h2>{target.name}</h2>
        <StrengthBadge target={target} />
      </header>
      <p className="note facts">{formatFacts(target.scheme.facts?.(target.choice) ?? {}).join(" · ")}</p>
      <StrengthNote target={target} />
      {!run && <p className="empty">Running…</p>}
      {run?.error && (
        <p role="alert" className="problem">
          {run.error} “Run again” starts new workers.
        </p>
      )}
      {run?.value && (
        <>
          <Diagram target={target} transcript={run.value} rows={rows} onSelect={onSelect} />
          <Verdict run={run.value} />
        </>
      )}
    </section>
  );
}
