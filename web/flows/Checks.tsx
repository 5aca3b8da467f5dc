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

interface ChecksProps {
  equations: SchemeEquation[];
  /** These say what it means if a check fails. */
  refusals?: Record<string, string>;
}

/** Groups the equations by their check. */
export function Checks({ equations, refusals }: ChecksProps): JSX.Element {
  return (
    <ul className="checks bare tiny-notes">
      {[...groupBy(equations, ({ check }) => check)].map(([check, own]) => {
        const label = own.find(({ when }) => when)?.when?.label;
        return (
          <li key={check}>
            {label && <b className="note">{label}</b>}
            {own.map(({ tex }) => (
              <Equation key={tex} tex={tex} />
            ))}
            {refusals && (
              <p className="note">
                <b>If not, it refuses:</b> {refusals[check]}
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}
