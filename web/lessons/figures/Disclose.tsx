import { useState, type JSX } from "react";
import type { Disclosure, DisclosurePlan } from "../../../classroom/disclosure.js";
import { formatBytes } from "../../../common/format.js";
import { Button, Checkbox } from "../../ui/controls.js";
import { Hex } from "../../ui/Hex.js";
import { Problem, Verdict } from "../../ui/Notice.js";
import { useSeed } from "../context.js";
import { Readings } from "./long-figure.js";
import { useMoves } from "./worker.js";

const LINES = [
  { signed: "serial: 4711", lie: "serial: 1" },
  { signed: "model: door lock", lie: "model: bank safe" },
  { signed: "firmware: 3", lie: "firmware: 9" },
  { signed: "sold in: Norway", lie: "sold in: Chile" },
];

const SHOWN_BYTES = 24;

export function Disclose(): JSX.Element {
  const seed = useSeed();
  const { move, problem } = useMoves();
  const [shown, setShown] = useState(LINES.map((_, at) => at === 1));
  const [trial, setTrial] = useState<Disclosure & Pick<DisclosurePlan, "told">>();

  function prove(version: "signed" | "lie"): void {
    const told = LINES.map((line, at) => (shown[at] ? line[version] : undefined));
    const plan = { seed, signed: LINES.map(({ signed }) => signed), told };
    move(async (worker) => setTrial({ told, ...(await worker.call("disclose", plan)) }));
  }

  const heard = trial?.told.filter((line) => line !== undefined).map((line) => `“${line}”`) ?? [];
  return (
    <div className="stack">
      <div className="side-by-side" role="group" aria-label="The lines to show">
        {LINES.map(({ signed }, line) => (
          <Checkbox
            key={signed}
            checked={shown[line] ?? false}
            onChange={(checked) => setShown(shown.map((was, at) => (at === line ? checked : was)))}
          >
            Show “{signed}”
          </Checkbox>
        ))}
      </div>
      <div className="row">
        <Button className="primary" onClick={() => prove("signed")}>
          Prove it
        </Button>
        <Button disabled={!shown.includes(true)} onClick={() => prove("lie")}>
          Lie about these lines
        </Button>
      </div>
      {problem && <Problem>{problem}</Problem>}
      {trial && (
        <>
          <Readings
            readings={{
              "The signature, which is never sent": formatBytes(trial.signatureBytes),
              "The proof, which starts as below": formatBytes(trial.proof.length),
            }}
          />
          <Hex bytes={trial.proof.subarray(0, SHOWN_BYTES)} />
        </>
      )}
      <div role="status">
        {trial && (
          <Verdict
            accepted={trial.accepted}
            title={`The verifier ${trial.accepted ? "accepts" : "refuses"} the proof.`}
          >
            It was told {heard.length > 0 ? heard.join(", ") : "no line at all"}.
          </Verdict>
        )}
      </div>
    </div>
  );
}
