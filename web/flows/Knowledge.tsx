import type { JSX } from "react";
import { unique } from "../../common/collections.js";
import { messagesIn, type Entry } from "../../workers/outline.js";
import type { Message } from "../../workers/transcript.js";
import { colourClass, listed, roleName } from "../ui/labels.js";
import type { Scene } from "./runs.js";
import { latestOf, Values } from "./Values.js";

const MOST_NAMED = 5;

const namesOf = (messages: Message[]): string[] => unique(messages.map(({ name }) => name));

function RoleKnowledge({ scene, role, past }: { scene: Scene; role: string; past: Entry[] }): JSX.Element {
  const { roles, guide } = scene.target.scheme;
  const { messages } = scene.transcript;
  const words = guide?.roles[role];
  const values = latestOf(
    past.flatMap((entry) => (entry.kind === "step" && entry.step.role === role ? (entry.step.values ?? []) : [])),
  );
  const received = namesOf(messagesIn(past).filter(({ to }) => to === role));
  const handled = namesOf(messages.filter(({ from, to }) => from === role || to === role));
  const missed = namesOf(messages).filter((name) => !handled.includes(name));
  return (
    <li className={`knower ${colourClass(roles.indexOf(role))}`}>
      <p>
        <span className="role">{roleName(role)}</span> {words?.about}
      </p>
      <dl className="facts">
        <dt>Received</dt>
        <dd>{received.length > 0 ? listed(received) : "Nothing yet."}</dd>
        {(words !== undefined || missed.length > 0) && (
          <>
            <dt>Never sees</dt>
            <dd>
              {words?.neverSees}{" "}
              {missed.length > 0 && (
                <span className="note">
                  It is not sent{" "}
                  {missed.length > MOST_NAMED ? `the other ${missed.length} kinds of message` : listed(missed)}.
                </span>
              )}
            </dd>
          </>
        )}
      </dl>
      {values.length > 0 && (
        <details open={roles.length <= 2}>
          <summary>Has worked with {values.map(({ name }) => name).join(", ")}</summary>
          <Values values={values} sentences={words?.values} />
        </details>
      )}
    </li>
  );
}

/** Shows what each role knows once the run has reached a position. */
export function Knowledge({ scene, position }: { scene: Scene; position: number }): JSX.Element {
  const past = scene.entries.slice(0, position + 1);
  return (
    <ul className="stack bare">
      {scene.target.scheme.roles.map((role) => (
        <RoleKnowledge key={role} scene={scene} role={role} past={past} />
      ))}
    </ul>
  );
}
