import { useState, type JSX } from "react";
import { formatCount } from "../../common/format.js";
import { Fields } from "../flows/MessageDetail.js";
import { keyOf } from "../flows/runs.js";
import { Values } from "../flows/Values.js";
import { Button } from "../ui/controls.js";
import { Hex } from "../ui/Hex.js";
import { Verdict } from "../ui/Notice.js";
import { TaskStatus, useTask } from "../ui/task.js";
import type { Extraction } from "./attack-worker.js";
import { withAttacker, type AttackProps } from "./attacker.js";

function Result({ extraction: { recovered, actual } }: { extraction: Extraction }): JSX.Element {
  const matching = actual.filter((element, at) => element === recovered[at]).length;
  const isExact = matching === actual.length;
  return (
    <div className="stack colour-2" aria-live="polite">
      <Verdict accepted={isExact} title={isExact ? "The key drops out." : "That is not the key."}>
        {formatCount(matching)} of its {formatCount(actual.length)} places match the card’s own secret.
      </Verdict>
      <Values
        values={[
          { name: "Recovered", value: recovered },
          { name: "The card’s s", value: actual },
        ]}
        sentences={{
          Recovered: "The second answer's shuffled secret, put back in order with the first answer's seed.",
        }}
      />
    </div>
  );
}

export function Extract({ target, seed }: AttackProps): JSX.Element {
  const [isRewound, setRewound] = useState(false);
  const task = useTask(keyOf(target, { seed }), (signal) =>
    withAttacker(signal, (attacker) => attacker.call("extract", target.name, seed)),
  );
  const extraction = task.value;
  const sentences = target.scheme.notes.messages;

  return (
    <div className="split">
      <div className="panel stack">
        <p>
          One answer to a commitment does not give the key away. Here you can do what no reader can: put the honest card
          back as it was, so that it commits to the same values, and ask it something else.
        </p>
        <p>
          Two answers of an honest card give its key, so it must never repeat its coins. Answers to every challenge give
          a key whoever made them, and that is why the proof convinces.
        </p>
        <Button className="primary" aria-pressed={isRewound} onClick={() => setRewound(!isRewound)}>
          {isRewound ? "Back to one answer" : "Rewind the card and ask again"}
        </Button>
        <TaskStatus task={task} label="Playing the card" />
        {extraction && isRewound && <Result extraction={extraction} />}
      </div>
      {extraction && (
        <div className="panel stack colour-0">
          <p className="eyebrow">The card commits{isRewound && ", to the same bytes both times"}</p>
          <Hex bytes={extraction.commitments.bytes} />
          <div className="answers">
            {extraction.answers.slice(0, isRewound ? 2 : 1).map(({ challenge, response }) => (
              <div key={challenge} className="stack">
                <p className="eyebrow">Its answer to the challenge {challenge}</p>
                <Fields message={response} sentences={sentences[response.name]?.fields ?? {}} />
              </div>
            ))}
          </div>
        </div>
      )}
    </div>
  );
}
