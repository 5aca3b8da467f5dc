import type { JSX } from "react";
import { Button } from "../ui/controls.js";
import { roleName } from "../ui/labels.js";
import { Table } from "../ui/Table.js";
import { TaskStatus, useLongWork } from "../ui/task.js";
import { whyAccepted } from "./Consequence.js";
import { runAttack, type PlanProps } from "./plan.js";

/** A signature has a thousand fields, but its rounds are alike. */
const MOST_FIELDS = 16;

type Finding = [field: string, verdict: JSX.Element];

/** Makes the same change to each field of a message in turn, with a run for each. */
export function Survey({ scene, plan }: PlanProps): JSX.Element {
  const all = scene.transcript.messages[plan.index]?.fields ?? [];
  const fields = all.slice(0, MOST_FIELDS);
  const survey = useLongWork<void, Finding[]>(async (signal, report) => {
    let findings: Finding[] = [];
    for (const [field, { name }] of fields.entries()) {
      const attacked = await runAttack({ ...plan, field }, scene, signal);
      const { rejection } = attacked;
      const verdict = rejection ? (
        <>
          the {roleName(rejection.role)}, by <code>{rejection.failedCheck}</code>
        </>
      ) : (
        <>nobody. {whyAccepted(scene, attacked, { ...plan, field })}</>
      );
      report((findings = [...findings, [name, verdict]]));
    }
  });
  const findings = survey.soFar ?? [];

  return (
    <>
      <Button onClick={survey.start}>
        {all.length > MOST_FIELDS ? `Try the first ${MOST_FIELDS} fields` : "Try every field"}
      </Button>
      <TaskStatus task={survey} label="A run for each field" fraction={findings.length / fields.length} />
      {findings.length > 0 && <Table columns={[{ title: "Field" }, { title: "Refused by" }]} rows={findings} />}
    </>
  );
}
