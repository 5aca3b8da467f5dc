import { useState, type JSX } from "react";
import { makeTarget, targetsOf, type Target } from "../../schemes/catalog/targets.js";
import type { Scheme } from "../../schemes/shared/definition.js";
import type { Outcome, Rejected } from "../../wasm/bindings/outcome.js";
import { keyOf, sceneOf } from "../flows/runs.js";
import { Button } from "../ui/controls.js";
import { Verdict } from "../ui/Notice.js";
import { StrengthBadge } from "../ui/StrengthBadge.js";
import { TaskStatus, useTask } from "../ui/task.js";
import { withAttacker, type AttackProps } from "./attacker.js";

const strongestOf = (scheme: Scheme): Target => makeTarget(scheme, scheme.binding.strongest);

/** A forgery is worth showing on the first target that is not the strongest. */
export const weakerOf = (scheme: Scheme): Target =>
  targetsOf(scheme).find(({ name }) => name !== strongestOf(scheme).name) ?? strongestOf(scheme);

export function ForgeryResult({
  scheme,
  outcome,
}: {
  scheme: Scheme;
  outcome: { accepted: true } | Rejected | undefined;
}): JSX.Element {
  if (!outcome) return <p className="untried note">Not tried yet</p>;
  if (outcome.accepted) {
    return (
      <Verdict accepted isAlarming title="Forged.">
        The real verifier accepts it.
      </Verdict>
    );
  }
  return (
    <Verdict accepted={false} isAlarming={false} title="Refused">
      by <code>{outcome.failedCheck}</code>. {scheme.notes.checks[outcome.failedCheck]}
    </Verdict>
  );
}

/** Tries each of a scheme's forgeries against the given set, and against its strongest. */
export function CredentialForgery({ target, seed }: AttackProps): JSX.Element {
  const { scheme } = target;
  const forgeries = scheme.guide?.forgeries ?? [];
  const strongest = strongestOf(scheme);
  const targets = [target.name === strongest.name ? weakerOf(scheme) : target, strongest];

  const [isStarted, setStarted] = useState(false);
  const forging = useTask<void, Outcome[]>(isStarted ? keyOf(target, { seed }) : undefined, (signal, report) =>
    withAttacker(signal, async (attacker) => {
      let outcomes: Outcome[] = [];
      for (const victim of targets) {
        const { messages } = (await sceneOf(victim, { seed }, signal)).transcript;
        const overheard = messages
          .filter(({ to }) => to === "verifier")
          .map(({ name, bytes, fields }) => ({ name, bytes, fields }));
        for (const index of forgeries.keys()) {
          outcomes = [...outcomes, await attacker.call("forgeCredential", victim.name, index, overheard, seed)];
          report(outcomes);
        }
      }
    }),
  );
  const outcomes = forging.soFar ?? [];

  return (
    <div className="panel stack">
      <div className="row">
        <p className="premise">
          The forger has never joined, and knows only what a verifier is sent. It tries the same things against two
          parameter sets of one design.
        </p>
        <Button className="primary push" onClick={isStarted ? forging.restart : () => setStarted(true)}>
          Try the forgeries
        </Button>
      </div>
      <TaskStatus task={forging} label="Forging" fraction={outcomes.length / (targets.length * forgeries.length)} />
      <ul className="bare forgeries">
        {forgeries.map(({ title, about }, row) => (
          <li key={title}>
            <p>
              <b>{title}</b> <span className="note">{about}</span>
            </p>
            {targets.map(({ name, choice }, column) => (
              <div key={name} role="group" aria-label={`${title} on ${name}`}>
                <p className="note">
                  <b>{name}</b> <StrengthBadge strength={scheme.strength(choice)} />
                </p>
                <ForgeryResult scheme={scheme} outcome={outcomes[column * forgeries.length + row]} />
              </div>
            ))}
          </li>
        ))}
      </ul>
    </div>
  );
}
