import { useEffect, useEffectEvent, useState, type JSX } from "react";
import type { BootPlan, BootTrial } from "../../../classroom/boot-log.js";
import recording from "../../data/swtpm.json" with { type: "json" };
import { Button, Checkbox } from "../../ui/controls.js";
import { inWords } from "../../ui/Hex.js";
import { Problem, Verdict } from "../../ui/Notice.js";
import { useMoves } from "./worker.js";

const SOFTWARE = ["the signed kernel", "an old kernel", "a rootkit"];
const MOST_ENTRIES = 5;
const SHOWN_DIGITS = 16;
const SWITCHED_ON: BootPlan = { log: [], isReplayed: false };

const REASONS: Record<string, string> = {
  "pcr-values": "The quote is genuine, but the TPM's register holds another value than this list gives.",
  "signature-proof": "The TPM signed for another nonce.",
};

function Register({ log, values }: { log: string[]; values: string[] }): JSX.Element {
  return (
    <div className="exchange">
      <dl>
        {values.map((value, at) => (
          <div key={at}>
            <dt>{at === 0 ? "At power-on" : `After ${log[at - 1]}`}</dt>
            <dd>
              <code>{inWords(value.slice(0, SHOWN_DIGITS))}…</code>
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function BootLog(): JSX.Element {
  const { move, problem } = useMoves();
  const [plan, setPlan] = useState(SWITCHED_ON);
  const [trial, setTrial] = useState<BootTrial & BootPlan>();

  const judge = useEffectEvent((asked: BootPlan) =>
    move(async (worker) => setTrial({ ...asked, ...(await worker.call("judgeBoot", recording.run, asked)) })),
  );
  useEffect(() => judge(plan), [plan]);

  const { log, isReplayed } = plan;
  const outcome = trial?.outcome;
  return (
    <div className="stack">
      <div className="row">
        {SOFTWARE.map((software) => (
          <Button
            key={software}
            disabled={log.length === MOST_ENTRIES}
            onClick={() => setPlan({ ...plan, log: [...log, software] })}
          >
            Add {software}
          </Button>
        ))}
        <Button onClick={() => setPlan({ ...plan, log: [] })}>Empty the list</Button>
      </div>
      {trial && <Register log={trial.log} values={trial.values} />}
      <Checkbox checked={isReplayed} onChange={(checked) => setPlan({ ...plan, isReplayed: checked })}>
        The verifier asks again, and gets the same quote
      </Checkbox>
      {problem && <Problem>{problem}</Problem>}
      <div role="status">
        {outcome && (
          <Verdict
            accepted={outcome.accepted}
            title={`The verifier ${outcome.accepted ? "accepts" : "refuses"} the quote.`}
          >
            {outcome.accepted ? "Some member's TPM held the last of these values." : REASONS[outcome.failedCheck]}
          </Verdict>
        )}
      </div>
    </div>
  );
}
