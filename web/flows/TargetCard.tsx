import { useState, type JSX, type ReactNode } from "react";
import type { BenchResults } from "../../bench/results/schema.js";
import { messageOf } from "../../common/errors.js";
import { formatBytes, plural } from "../../common/format.js";
import { formatFacts } from "../../schemes/catalog/describe.js";
import type { Target } from "../../schemes/catalog/targets.js";
import { totalSize } from "../../workers/outline.js";
import { Button } from "../ui/controls.js";
import { download } from "../ui/files.js";
import { Icon } from "../ui/Icon.js";
import { roleName, timingName } from "../ui/labels.js";
import { Problem, Verdict } from "../ui/Notice.js";
import { Powers } from "../ui/Powers.js";
import { StrengthBadge } from "../ui/StrengthBadge.js";
import { TaskStatus, type Task } from "../ui/task.js";
import type { RunProgress, Scene } from "./runs.js";

const EXPORTS = [
  { format: "svg", label: "SVG", ending: "svg" },
  { format: "tikz", label: "TikZ", ending: "tex" },
] as const;

function Strength({ target: { scheme, choice } }: { target: Target }): JSX.Element {
  const strength = scheme.strength(choice);
  const facts = [
    ...formatFacts(scheme.facts?.(choice) ?? {}),
    timingName(scheme.binding.isConstantTime?.(choice) ?? false),
  ];
  return (
    <details className="strength note">
      <summary>
        <Powers>{strength?.warning ?? "Parameters and strength"}</Powers>
      </summary>
      <p>
        <Powers>{facts.join(" · ")}</Powers>
      </p>
      <p>
        {typeof strength?.claimedBits === "number" && `The paper claims ${strength.claimedBits} bits. `}
        <Powers>{strength?.method ?? ""}</Powers>
      </p>
    </details>
  );
}

function RunOutcome({ scene, times }: { scene: Scene; times: BenchResults | undefined }): JSX.Element {
  const { rejection, messages, fingerprint } = scene.transcript;
  const [problem, setProblem] = useState<string>();

  async function save({ format, ending }: (typeof EXPORTS)[number]): Promise<void> {
    try {
      const { drawDiagram } = await import("../../report/diagram/diagram.js");
      download(`${scene.target.name}.${ending}`, drawDiagram(scene.transcript, format, times));
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return (
    <div className="stack ending tiny-notes">
      <Verdict accepted={!rejection} title={rejection ? `Rejected by the ${roleName(rejection.role)}` : "Accepted"}>
        after {plural(messages.length, "message")}, {formatBytes(totalSize(messages))} in all.
        {rejection && ` ${rejection.explanation}`}
        <p className="note">
          Fingerprint <code data-testid="fingerprint">{fingerprint}</code>
        </p>
      </Verdict>
      <div className="row compact exports">
        <span className="note">Save the diagram</span>
        {EXPORTS.map((kind) => (
          <Button key={kind.format} onClick={() => void save(kind)}>
            <Icon name="download" /> {kind.label}
          </Button>
        ))}
      </div>
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}

interface TargetCardProps {
  target: Target;
  run: Task<Scene, RunProgress>;
  times: BenchResults | undefined;
  /** Within a lesson the card adds no heading to the page's outline. */
  isFigure: boolean;
  cost: ReactNode;
  /** The child is the diagram. */
  children: ReactNode;
}

export function TargetCard({ target, run, times, isFigure, cost, children }: TargetCardProps): JSX.Element {
  const { scheme, choice, name } = target;
  const Title = isFigure ? "b" : "h2";
  return (
    <div className="panel card" role="group" aria-label={name}>
      <div>
        <div className="row card-title">
          <Title>{scheme.title}</Title>
          <span className="note">{name}</span>
          <StrengthBadge strength={scheme.strength(choice)} isForgeable={scheme.facts?.(choice).forgeable} />
          {scheme.script && <span className="note">{scheme.script.implementation(choice)}</span>}
        </div>
        {!isFigure && <p className="summary">{scheme.summary}</p>}
      </div>
      <Strength target={target} />
      <div>{cost}</div>
      <div>
        <TaskStatus task={run} label={run.soFar?.label ?? "Starting the roles"} fraction={run.soFar?.fraction} />
        {children}
        {run.value && <RunOutcome scene={run.value} times={times} />}
      </div>
    </div>
  );
}
