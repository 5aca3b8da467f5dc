import type { JSX } from "react";
import { formatBytes } from "../../common/format.js";
import type { Transcript } from "../../workers/transcript.js";
import { Diagram } from "../flows/Diagram.js";
import { keyOf, useScene } from "../flows/runs.js";
import { NO_ROWS, type Scene } from "../flows/scene.js";
import type { Place } from "../shell/address.js";
import { chosenKey, Segments, SelectField } from "../ui/fields.js";
import { useTask } from "../ui/task.js";
import { TaskStatus } from "../ui/TaskStatus.js";
import { roleName } from "../ui/words.js";
import { Consequence } from "./Consequence.js";
import type { ExhibitProps } from "./exhibit.js";
import { CHANGES, usedTwice } from "./interference.js";
import { canAttack, carryOut, readPlan, type Mode, type Plan } from "./plan.js";
import { Survey } from "./Survey.js";
import "../styles/inspector.css";

const MODES: Record<Mode, string> = { alter: "Alter a field", replay: "Replay", swap: "Wrong key" };

const PREMISES: Record<Mode, string> = {
  alter: "You sit on the wire, and change one field of one message as it passes.",
  replay: "You recorded one honest use. In the next, you send the recording in place of the fresh message.",
  swap: "You put in the message of a stranger, who ran the same protocol with other keys.",
};

/** A list of more would be slow to open, and the rounds of a signature are alike. */
const MOST_OFFERED_FIELDS = 300;

function Controls({ scene, plan, place }: { scene: Scene; plan: Plan; place: Place }): JSX.Element {
  const { messages } = scene.transcript;
  const { name = "", from = "", to = "", fields = [] } = messages[plan.index] ?? {};
  const sentence = scene.target.scheme.notes.messages[name]?.fields[fields[plan.field]?.name ?? ""];
  return (
    <>
      <SelectField
        label="Message"
        value={`${plan.index + 1}`}
        onChange={(message) => place.set({ message, field: undefined })}
      >
        {messages.map(
          (message, at) =>
            canAttack(plan.mode, message) && (
              <option key={at} value={at + 1}>
                {at + 1}. {message.name}, {roleName(message.from)} to {roleName(message.to)}
              </option>
            ),
        )}
      </SelectField>
      {plan.mode === "alter" && (
        <div className="pair">
          <SelectField label="Field" value={`${plan.field + 1}`} onChange={(field) => place.set({ field })}>
            {fields.slice(0, Math.max(MOST_OFFERED_FIELDS, plan.field + 1)).map((field, at) => (
              <option key={at} value={at + 1}>
                {field.name} ({formatBytes(field.end - (fields[at - 1]?.end ?? 0))})
              </option>
            ))}
          </SelectField>
          <SelectField label="Change" value={plan.change} onChange={(change) => place.set({ change })}>
            {Object.entries(CHANGES).map(([change, { words }]) => (
              <option key={change} value={change}>
                {words}
              </option>
            ))}
          </SelectField>
          <p className="note">{sentence}</p>
        </div>
      )}
      {plan.mode === "replay" && (
        <label className="check">
          <input
            type="checkbox"
            checked={plan.goesOn}
            onChange={() => place.set({ only: plan.goesOn ? "1" : undefined })}
          />
          And all else that the {roleName(from)} sends the {roleName(to)}
        </label>
      )}
    </>
  );
}

/** Where the refusing step is in the honest diagram, unless the attack changed the course of the run. */
function refusalIn({ entries, transcript }: Scene, attacked: Transcript | undefined): number | undefined {
  if (!attacked?.rejection) return undefined;
  const isOnCourse = attacked.steps.every(({ step }, at) => step === transcript.steps[at]?.step);
  const at = entries.findIndex(({ kind, index }) => kind === "step" && index === attacked.steps.length - 1);
  return isOnCourse && at >= 0 ? at : undefined;
}

export function Tamper({ target, seed, place }: ExhibitProps): JSX.Element {
  const mode = chosenKey(MODES, place.get("mode"));
  const honest = useScene(mode === "replay" ? usedTwice(target) : target, { seed });
  const scene = honest.value;
  const plan = scene && readPlan(mode, scene, place);
  const attack = useTask(plan && keyOf(target, { seed, plan }), (signal) =>
    carryOut(plan as Plan, scene as Scene, signal),
  );
  const refusal = scene && refusalIn(scene, attack.value);

  function select(position: number): void {
    const next = scene?.entries
      .slice(position)
      .find((entry) => entry.kind === "message" && canAttack(mode, entry.message));
    if (next) place.set({ message: `${next.index + 1}`, field: undefined });
  }

  return (
    <div className="split">
      <div className="panel stack pinned">
        <Segments
          label="Attack"
          value={mode}
          choices={MODES}
          onChange={(next) => place.set({ mode: next, message: undefined, field: undefined })}
        />
        <p>{PREMISES[mode]}</p>
        {scene && plan && <Controls scene={scene} plan={plan} place={place} />}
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
