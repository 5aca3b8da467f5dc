import { useEffect, useRef, type JSX } from "react";
import { groupBy } from "../../common/collections.js";
import type { Scheme } from "../../schemes/shared/definition.js";
import type { Equation as SchemeEquation } from "../../schemes/shared/guide.js";
import type { Message } from "../../workers/transcript.js";

/** KaTeX is fetched on first use, and the source stands in if that fails. */
function Equation({ tex }: { tex: string }): JSX.Element {
  const element = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const target = element.current;
    if (!target) return;
    // Building nodes, unlike writing HTML, needs no inline styles from a content security policy.
    Promise.all([import("katex"), import("katex/dist/katex.min.css")])
      .then(([katex]) => katex.default.render(tex, target))
      .catch(() => (target.textContent = tex));
  }, [tex]);
  return <span ref={element} className="equation" />;
}

/** Returns what the receiver of the message at `index` checks, without the cases that do not apply. */
export function equationsFor({ guide }: Scheme, messages: readonly Message[], index: number): SchemeEquation[] {
  const { name, to } = messages[index] ?? {};
  const own = guide?.equations.filter(({ message, by }) => message === name && by === to) ?? [];
  return own.filter(({ when }) => when?.applies(messages, index) ?? true);
}

/** Groups the equations by their check, each group with that check's sentence. */
export function Checks({ scheme, equations }: { scheme: Scheme; equations: SchemeEquation[] }): JSX.Element {
  return (
    <ul className="checks bare tiny-notes">
      {[...groupBy(equations, ({ check }) => check)].map(([check, own]) => {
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
