import type { JSX } from "react";
import { formatBytes } from "../../common/format.js";
import type { Transcript } from "../../workers/transcript.js";
import { Diagram } from "../flows/Diagram.js";
import { keyOf, NO_ROWS, useScene, type Scene } from "../flows/runs.js";
import type { ViewState } from "../shell/address.js";
import { Checkbox, chosenKey, Segments, SelectField, type Choice } from "../ui/controls.js";
import { roleName, routeOf } from "../ui/labels.js";
import { TaskStatus, useTask } from "../ui/task.js";
import type { AttackProps } from "./attacker.js";
import { Consequence } from "./Consequence.js";
import { CHANGES, usedTwice } from "./interference.js";
import { canAttack, readPlan, runAttack, type Mode, type Plan, type PlanProps } from "./plan.js";
import { Survey } from "./Survey.js";
import "../styles/inspector.css";

const MODES: Record<Mode, string> = { alter: "Alter a field", replay: "Replay", swap: "Wrong key" };

const PREMISES: Record<Mode, string> = {
  alter: "You sit on the wire, and change one field of one message as it passes.",
  replay: "You recorded one honest use. In the next, you send the recording in place of the fresh message.",
  swap: "You put in the message of a stranger, who ran the same protocol with other keys.",
};

const CHANGE_CHOICES = Object.entries(CHANGES).map(([change, { words }]): Choice => [change, words]);

/** A list of more fields would be slow to open, and the rounds of a signature are alike. */
const MOST_OFFERED_FIELDS = 300;

function Controls({ scene, plan, state }: PlanProps & { state: ViewState }): JSX.Element {
  const { messages } = scene.transcript;
  const { name = "", from = "", to = "", fields = [] } = messages[plan.index] ?? {};
  const sentence = scene.target.scheme.notes.messages[name]?.fields[fields[plan.field]?.name ?? ""];
  const messageChoices = messages.flatMap((one, at): Choice[] =>
    canAttack(plan.mode, one) ? [[`${at + 1}`, `${at + 1}. ${one.name}, ${routeOf(one)}`]] : [],
  );
  const fieldChoices = fields
    .slice(0, Math.max(MOST_OFFERED_FIELDS, plan.field + 1))
    .map(({ name, end }, at): Choice => [`${at + 1}`, `${name} (${formatBytes(end - (fields[at - 1]?.end ?? 0))})`]);
  const chooseMessage = (message: string): void => state.set({ message, field: undefined });
  return (
    <>
      <SelectField label="Message" value={`${plan.index + 1}`} choices={messageChoices} onChange={chooseMessage} />
      {plan.mode === "alter" && (
        <div className="pair">
          <SelectField
            label="Field"
            value={`${plan.field + 1}`}
            choices={fieldChoices}
            onChange={(field) => state.set({ field })}
          />
          <SelectField
            label="Change"
            value={plan.change}
            choices={CHANGE_CHOICES}
            onChange={(change) => state.set({ change })}
          />
          <p className="note">{sentence}</p>
        </div>
      )}
      {plan.mode === "replay" && (
        <Checkbox checked={plan.goesOn} onChange={(goesOn) => state.set({ only: goesOn ? undefined : "1" })}>
          And all else that the {roleName(from)} sends the {roleName(to)}
        </Checkbox>
      )}
    </>
  );
}

/** Finds the refusing step in the honest diagram, unless the attack changed the course of the run. */
function refusalIn({ entries, transcript }: Scene, attacked: Transcript | undefined): number | undefined {
  if (!attacked?.rejection) return undefined;
  const isOnCourse = attacked.steps.every(({ step }, at) => step === transcript.steps[at]?.step);
  const at = entries.findIndex(({ kind, index }) => kind === "step" && index === attacked.steps.length - 1);
  return isOnCourse && at >= 0 ? at : undefined;
}

export function Tamper({ target, seed, state }: AttackProps): JSX.Element {
  const mode = chosenKey(MODES, state.get("mode"));
  const honest = useScene(mode === "replay" ? usedTwice(target) : target, { seed });
  const scene = honest.value;
  const plan = scene && readPlan(mode, scene, state);
  const attack = useTask(plan && keyOf(target, { seed, plan }), (signal) =>
    runAttack(plan as Plan, scene as Scene, signal),
  );
  const refusal = scene && refusalIn(scene, attack.value);

  function select(position: number): void {
    const next = scene?.entries
      .slice(position)
      .find((entry) => entry.kind === "message" && canAttack(mode, entry.message));
    if (next) state.set({ message: `${next.index + 1}`, field: undefined });
  }

  return (
    <div className="split">
      <div className="panel stack pinned">
        <Segments
          label="Attack"
          value={mode}
          choices={MODES}
          onChange={(next) => state.set({ mode: next, message: undefined, field: undefined })}
        />
        <p>{PREMISES[mode]}</p>
        {scene && plan && <Controls scene={scene} plan={plan} state={state} />}
        <TaskStatus task={scene ? attack : honest} label={scene ? "Running under attack" : "Running honestly first"} />
        <div className="stack" aria-live="polite">
          {scene && plan && attack.value && <Consequence scene={scene} attacked={attack.value} plan={plan} />}
        </div>
        {scene && plan?.mode === "alter" && (
          <Survey key={keyOf(target, [seed, plan.index, plan.change])} scene={scene} plan={plan} />
        )}
      </div>
      {scene && plan && (
        <div className="panel">
          <p className="note">Select an arrow to attack it. What is grey never happens.</p>
          <Diagram
            key={mode}
            foldsEarlier
            scene={scene}
            rows={NO_ROWS}
            cursor={scene.entries.findIndex(({ kind, index }) => kind === "message" && index === plan.index)}
            reached={refusal}
            refusal={refusal}
            onSelect={select}
          />
        </div>
      )}
    </div>
  );
}
