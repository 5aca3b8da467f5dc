import { useMemo, type JSX } from "react";
import { formatBytes } from "../../common/format.js";
import { messagesIn } from "../../workers/outline.js";
import type { RunResult } from "../../workers/run.js";
import { Diagram } from "../flows/Diagram.js";
import { keyOf, makeScene, NO_ROWS, useScene, type Scene } from "../flows/runs.js";
import type { ViewState } from "../shell/address.js";
import { Checkbox, chosenKey, Segments, SelectField, type Choice } from "../ui/controls.js";
import { roleName, routeOf } from "../ui/labels.js";
import { TaskStatus, useTask } from "../ui/task.js";
import { UnreadValues } from "../ui/Unread.js";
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

/** Draws the run as it happened. One that was refused on the honest run's course is followed by what it never reached. */
function sceneOfAttack({ target, transcript: honest }: Scene, attacked: RunResult): Scene {
  const taken = attacked.steps.length;
  const isOnCourse = attacked.steps.every(({ step }, at) => step === honest.steps[at]?.step);
  if (!attacked.rejection || !isOnCourse) return makeScene(target, attacked);
  return makeScene(target, {
    ...attacked,
    steps: [...attacked.steps, ...honest.steps.slice(taken)],
    messages: [...attacked.messages, ...honest.messages.filter(({ receivedBy }) => receivedBy >= taken)],
  });
}

function positionIn({ entries }: Scene, kind: "message" | "step", index: number): number | undefined {
  const at = entries.findIndex((entry) => entry.kind === kind && entry.index === index);
  return at >= 0 ? at : undefined;
}

export function Tamper({ target, seed, state }: AttackProps): JSX.Element {
  const mode = chosenKey(MODES, state.get("mode"));
  const honest = useScene(mode === "replay" ? usedTwice(target) : target, { seed });
  const scene = honest.value;
  const plan = scene && readPlan(mode, scene, state);
  const attack = useTask(plan && keyOf(target, { seed, plan }), (signal) =>
    runAttack(plan as Plan, scene as Scene, signal),
  );
  const attacked = attack.value;
  const drawn = useMemo(() => (scene && attacked ? sceneOfAttack(scene, attacked) : scene), [scene, attacked]);
  const refusal = drawn && attacked?.rejection ? positionIn(drawn, "step", attacked.steps.length - 1) : undefined;

  /** An attack starts from the honest run. An arrow that this run lacks stands for its last namesake there. */
  function select(position: number): void {
    const arrow = messagesIn(drawn?.entries.slice(position) ?? []).find((message) => canAttack(mode, message));
    const upTo = arrow ? (drawn?.transcript.messages.indexOf(arrow) ?? 0) + 1 : 0;
    const earlier = scene?.transcript.messages.slice(0, upTo) ?? [];
    const index = earlier.findLastIndex(({ name, phase }) => name === arrow?.name && phase === arrow.phase);
    if (index >= 0) state.set({ message: `${index + 1}`, field: undefined });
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
        <UnreadValues
          state={state}
          used={{ mode, ...(plan && { message: plan.index + 1, field: plan.field + 1, change: plan.change }) }}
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
      {drawn && plan && (
        <div className="panel">
          <p className="note">
            This is the {attacked ? "run under attack" : "honest run"}. Select an arrow to attack it. What is grey never
            happens.
          </p>
          <Diagram
            key={mode}
            isAttacked
            scene={drawn}
            rows={NO_ROWS}
            cursor={positionIn(drawn, "message", plan.index)}
            reached={refusal}
            refusal={refusal}
            onSelect={select}
          />
        </div>
      )}
    </div>
  );
}
