import type { JSX } from "react";
import type { Scene } from "../flows/scene.js";
import { useLongWork } from "../ui/task.js";
import { TaskStatus } from "../ui/TaskStatus.js";
import { roleName } from "../ui/words.js";
import { excuse } from "./Consequence.js";
import { carryOut, type Plan } from "./plan.js";

/** A signature has a thousand fields, but its rounds are alike. */
const MOST_FIELDS = 16;

interface Finding {
  field: string;
  verdict: JSX.Element;
}

/** The same change to each field of a message in turn, with a run for each. */
export function Survey({ scene, plan }: { scene: Scene; plan: Plan }): JSX.Element {
  const all = scene.transcript.messages[plan.index]?.fields ?? [];
  const fields = all.slice(0, MOST_FIELDS);
  const survey = useLongWork<void, Finding[]>(async (signal, report) => {
    let findings: Finding[] = [];
    for (const [field, { name }] of fields.entries()) {
      const attacked = await carryOut({ ...plan, field }, scene, signal);
      const { rejection } = attacked;
      const verdict = rejection ? (
        <>
          the {roleName(rejection.role)}, by <code>{rejection.failedCheck}</code>
        </>
      ) : (
        <>nobody. {excuse(scene, attacked, { ...plan, field })}</>
      );
      report((findings = [...findings, { field: name, verdict }]));
    }
  });
  const findings = survey.soFar ?? [];

  return (
    <>
      <button type="button" className="button" onClick={survey.start}>
        {all.length > MOST_FIELDS ? `Try the first ${MOST_FIELDS} fields` : "Try every field"}
      </button>
      <TaskStatus task={survey} label="A run for each field" fraction={findings.length / fields.length} />
      {findings.length > 0 && (
        <table className="table">
          <thead>
            <tr>
              <th>Field</th>
              <th>Refused by</th>
            </tr>
          </thead>
          <tbody>
            {findings.map(({ field, verdict }, at) => (
              <tr key={at}>
                <th scope="row">{field}</th>
                <td>{verdict}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
