import type { JSX } from "react";
import type { Scheme } from "../../schemes/shared/definition.js";
import type { Equation as SchemeEquation } from "../../schemes/shared/guide.js";
import type { Message } from "../../workers/transcript.js";
import { Equation } from "../ui/Equation.js";

/** What the receiver of the message at `index` checks. Of several cases, only the one that applies. */
export function equationsFor({ guide }: Scheme, messages: readonly Message[], index: number): SchemeEquation[] {
  const { name, to } = messages[index] ?? {};
  const own = guide?.equations.filter(({ message, by }) => message === name && by === to) ?? [];
  return own.filter(({ when }) => when?.applies(messages, index) ?? true);
}

/** Equations under the sentence of the check that they belong to. */
export function Checks({ scheme, equations }: { scheme: Scheme; equations: SchemeEquation[] }): JSX.Element {
  const checks = [...new Set(equations.map(({ check }) => check))];
  return (
    <ul className="checks bare">
      {checks.map((check) => {
        const own = equations.filter((equation) => equation.check === check);
        const label = own.find(({ when }) => when)?.when?.label;
        return (
          <li key={check}>
            {own.map(({ tex }) => (
              <Equation key={tex} tex={tex} />
            ))}
            <p className="note">
              {label && <b>{label}: </b>}
              {scheme.notes.checks[check]}
            </p>
          </li>
        );
      })}
    </ul>
  );
}
