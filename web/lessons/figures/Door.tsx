import { useState, type JSX } from "react";
import type { Door as DoorKind, Visit } from "../../../classroom/door.js";
import { Button, Checkbox } from "../../ui/controls.js";
import { Problem, Verdict } from "../../ui/Notice.js";
import { useSeed } from "../context.js";
import { useMoves } from "./worker.js";

const SHOWN_CHARACTERS = 20;

function Exchange({ title, speaker, visit }: { title: string; speaker: string; visit: Visit }): JSX.Element {
  return (
    <div className="stack exchange">
      <p className="eyebrow">{title}</p>
      <dl>
        {visit.lines.map(({ fromDoor, name, text }) => (
          <div key={name}>
            <dt>
              {fromDoor ? "reader" : speaker} sends <i>{name}</i>
            </dt>
            <dd>
              <code>{text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text}</code>
            </dd>
          </div>
        ))}
      </dl>
      <Verdict
        accepted={visit.opened}
        isAlarming={visit.opened && speaker === "thief"}
        title={visit.opened ? `The door opens for the ${speaker}.` : "The door stays shut."}
      >
        {!visit.opened && "The answer does not fit this question."}
      </Verdict>
    </div>
  );
}

export function Door({ door: firstDoor }: { door: DoorKind }): JSX.Element {
  const seed = useSeed();
  const { move, problem } = useMoves();
  const [door, setDoor] = useState(firstDoor);
  const [recording, setRecording] = useState<Visit>();
  const [later, setLater] = useState<{ number: number; byThief: boolean; visit: Visit }>();

  function record(): void {
    move(async (worker) => setRecording(await worker.call("knock", { seed, door, visit: 0, byThief: false })));
  }
  function visitAgain(byThief: boolean): void {
    const number = (later?.number ?? 0) + 1;
    move(async (worker) =>
      setLater({ number, byThief, visit: await worker.call("knock", { seed, door, visit: number, byThief }) }),
    );
  }
  function changeDoor(asksTheSame: boolean): void {
    setDoor(asksTheSame ? "same-challenge" : "fresh-challenge");
    setRecording(undefined);
    setLater(undefined);
  }

  return (
    <div className="stack">
      <div className="row">
        <Button className="primary" onClick={record}>
          Record the owner
        </Button>
        <Button disabled={!recording} onClick={() => visitAgain(true)}>
          Replay it
        </Button>
        <Button disabled={!recording} onClick={() => visitAgain(false)}>
          The owner returns
        </Button>
      </div>
      {door !== "password" && (
        <Checkbox checked={door === "same-challenge"} onChange={changeDoor}>
          The reader always asks the same question
        </Checkbox>
      )}
      {problem && <Problem>{problem}</Problem>}
      <div role="status" className="side-by-side">
        {recording && <Exchange title="Visit 1, recorded" speaker="card" visit={recording} />}
        {later && (
          <Exchange
            title={`Visit ${later.number + 1}`}
            speaker={later.byThief ? "thief" : "card"}
            visit={later.visit}
          />
        )}
      </div>
    </div>
  );
}
