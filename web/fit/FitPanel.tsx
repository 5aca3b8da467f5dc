import type { JSX } from "react";
import { formatMs } from "../../common/format.js";
import type { Target } from "../../schemes/catalog/targets.js";
import { chipBehind } from "../../sizing/devices/ability.js";
import { describeDevice } from "../../sizing/devices/presets.js";
import { answerBudget, answerVehicles, type FitReport, type VehicleReport } from "../../sizing/fit/fit.js";
import type { FitMeasurement } from "../../sizing/fit/measurement.js";
import { describeLink } from "../../sizing/links/presets.js";
import type { ViewState } from "../shell/address.js";
import { Exporter, SHEET_EXPORTS, type Export } from "../ui/Exporter.js";
import { TaskStatus, useTask } from "../ui/task.js";
import { FitControls } from "./FitControls.js";
import { FitRows } from "./FitRows.js";
import { keyOfWanted, measureAll, type Measuring } from "./measuring.js";
import type { Question } from "./question.js";
import "../styles/fit.css";

/** The page for a decision comes first. */
function exportsOf(answer: () => FitReport | VehicleReport): Export[] {
  const formats = SHEET_EXPORTS.toSorted(([one], [other]) => Number(other === "html") - Number(one === "html"));
  return formats.map(([format, title, ending]) => ({
    title: format === "html" ? "One A4 page, as HTML" : title,
    file: `attestlab-fit.${ending}`,
    async make() {
      const [{ fitSheetFor }, { renderSheet }] = await Promise.all([
        import("../../report/fit.js"),
        import("../../common/sheet/render.js"),
      ]);
      return renderSheet(await fitSheetFor(answer(), format), format);
    },
  }));
}

const answerTo = (question: Question, measurements: FitMeasurement[]): FitReport | VehicleReport =>
  (question.scenario === "vehicles" ? answerVehicles : answerBudget)(measurements, question);

interface FitPanelProps {
  question: Question;
  targets: readonly Target[];
  lacksBasename: boolean;
  state: ViewState;
}

export function FitPanel({ question, targets, lacksBasename, state }: FitPanelProps): JSX.Element {
  const { scenario, link, device, budgetMs } = question;
  const wanted = { targets, lacksBasename, chip: chipBehind(device) };
  const task = useTask<void, Measuring>(keyOfWanted(wanted), (signal, report) => measureAll(wanted, signal, report));
  const { measurements = [], label = "Measuring", fraction = 0 } = task.soFar ?? {};

  return (
    <div className="split narrow">
      <FitControls question={question} state={state} />
      <div className="panel stack">
        <p className="note">
          {scenario !== "vehicles"
            ? `Mean time of one use. The line is the budget, ${formatMs(budgetMs)}.`
            : "How busy the channel, a receiver's core and one sender are. The line is 100%."}
        </p>
        <FitRows measurements={measurements} question={question} />
        <TaskStatus task={task} label={label} fraction={fraction} />
        {task.status === "done" && measurements.length > 0 && (
          <Exporter exports={exportsOf(() => answerTo(question, measurements))} />
        )}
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
