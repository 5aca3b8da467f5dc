import { useState, type JSX } from "react";
import type { ForgeryPlan, ForgeryTrial } from "../../../classroom/identity-forgery.js";
import { toHex } from "../../../common/bytes.js";
import type { Outcome } from "../../../wasm/bindings/outcome.js";
import { Button } from "../../ui/controls.js";
import { Problem, Verdict } from "../../ui/Notice.js";
import { useSeed } from "../context.js";
import { useMoves } from "./worker.js";

const MESSAGE = "I am a real TPM";
const SHOWN_BYTES = 10;

const REASONS: Record<string, string> = {
  credential: "The pairing equations do not hold.",
  "not-identity": "A point is the identity O.",
};

function Opinion({ verifier, outcome }: { verifier: string; outcome: Outcome }): JSX.Element {
  return (
    <Verdict
      accepted={outcome.accepted}
      isAlarming={outcome.accepted}
      title={`The ${verifier} verifier ${outcome.accepted ? "accepts" : "refuses"} it.`}
    >
      {outcome.accepted ? "Every check that it makes is met." : REASONS[outcome.failedCheck]}
    </Verdict>
  );
}

function Points({ signature: { fields, bytes } }: ForgeryTrial): JSX.Element {
  return (
    <div className="exchange">
      <dl>
        {fields.slice(0, 4).map(({ name }, at) => (
          <div key={name}>
            <dt>
              forger sends <i>{name}</i>
            </dt>
            <dd>
              <code>{toHex(bytes.subarray(fields[at - 1]?.end).subarray(0, SHOWN_BYTES))}…</code>
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function IdentityForgery(): JSX.Element {
  const seed = useSeed();
  const { move, problem } = useMoves();
  const [trial, setTrial] = useState<ForgeryTrial>();

  function forge(credential: ForgeryPlan["credential"]): void {
    move(async (worker) => setTrial(await worker.call("forgeAttestation", { seed, credential, message: MESSAGE })));
  }

  return (
    <div className="stack">
      <div className="row">
        <Button onClick={() => forge("random")}>Sign with random points</Button>
        <Button onClick={() => forge("identity")}>Sign with O, O, O, O</Button>
      </div>
      {problem && <Problem>{problem}</Problem>}
      {trial && <Points {...trial} />}
      <div role="status" className="side-by-side">
        {trial && <Opinion verifier="careless" outcome={trial.careless} />}
        {trial && <Opinion verifier="real" outcome={trial.real} />}
      </div>
    </div>
  );
}
