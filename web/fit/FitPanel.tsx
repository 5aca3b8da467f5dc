import { useState, type JSX } from "react";
import { joinFailures } from "../../bench/sampling/failure.js";
import { AttestlabError } from "../../common/errors.js";
import { formatMs } from "../../common/format.js";
import type { Target } from "../../schemes/catalog/targets.js";
import { describeDevice } from "../../sizing/devices/presets.js";
import { measureFit } from "../../sizing/fit/measure.js";
import type { FitMeasurement } from "../../sizing/fit/measurement.js";
import { describeLink } from "../../sizing/links/presets.js";
import { keyOf } from "../flows/runs.js";
import type { ViewState } from "../shell/address.js";
import { TaskStatus, useTask } from "../ui/task.js";
import { FitControls } from "./FitControls.js";
import { FitRows } from "./FitRows.js";
import { readQuestion, type OwnParts, type Scenario } from "./question.js";
import "../styles/fit.css";

interface Measuring {
  measurements: FitMeasurement[];
  label: string;
}

/** Measuring is the slow half, and no slider changes it. */
const measured = new Map<string, FitMeasurement[]>();

async function measureAll(
  targets: readonly Target[],
  signal: AbortSignal,
  report: (soFar: Measuring) => void,
): Promise<void> {
  let measurements: FitMeasurement[] = [];
  const failures: AttestlabError[] = [];
  for (const target of targets) {
    const key = keyOf(target, {});
    report({ measurements, label: `Measuring ${target.name}` });
    try {
      const own = measured.get(key) ?? (await measureFit(target.name, { ...target.choice.settings, signal }));
      measured.set(key, own);
      measurements = [...measurements, ...own];
    } catch (error) {
      if (signal.aborted || !(error instanceof AttestlabError)) throw error;
      failures.push(error);
    }
  }
  report({ measurements, label: "" });
  const failure = joinFailures(failures);
  if (failure) throw failure;
}

interface FitPanelProps {
  scenario: Scenario;
  targets: readonly Target[];
  state: ViewState;
}

export function FitPanel({ scenario, targets, state }: FitPanelProps): JSX.Element {
  const [own, setOwn] = useState<OwnParts>({});
  const question = readQuestion(scenario, state.get, own);
  const { link, device, budgetMs } = question;
  const key = targets.map((target) => keyOf(target, {})).join();
  const task = useTask<void, Measuring>(key, (signal, report) => measureAll(targets, signal, report));
  const { measurements = [], label = "Measuring" } = task.soFar ?? {};

  return (
    <div className="split narrow">
      <FitControls question={question} state={state} onOwnPart={(part) => setOwn({ ...own, ...part })} />
      <div className="panel stack">
        <p className="note">
          {scenario === "tap"
            ? `Mean time of one use. The line is the budget, ${formatMs(budgetMs)}.`
            : "How busy the channel, a receiver's core and one sender are. The line is 100%."}
        </p>
        <FitRows measurements={measurements} question={question} />
        <TaskStatus task={task} label={label} fraction={measurements.length / Math.max(targets.length, 1)} />
        <p className="note">
          <b>Link:</b> {describeLink(link)}. {link.source}
        </p>
        <p className="note">
          <b>Card or TPM:</b> {describeDevice(device)}. {device.source} The other roles are measured in this browser.
        </p>
      </div>
    </div>
  );
}
