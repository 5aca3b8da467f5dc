import { useEffect, useRef, type JSX } from "react";

/** Typeset mathematics. KaTeX is fetched on first use, and the source stands in if that fails. */
export function Equation({ tex }: { tex: string }): JSX.Element {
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
