// What a lesson's text is made of: its Markdown elements, and the components that it may use without importing them.
import katex from "katex";
import "katex/dist/katex.min.css";
import type { MDXComponents } from "mdx/types.js";
import { useEffect, useLayoutEffect, useRef, useState, type ComponentProps, type JSX, type ReactNode } from "react";
import { ErrorBoundary } from "../shell/ErrorBoundary.js";
import { useSeed } from "./context.js";
import { Exercise, Hint, Option, Solution } from "./exercises/Exercise.js";
import { Term } from "./Glossary.js";
import { Computed, MarkLegend, Ours, Paper, Recalled } from "./marks.js";

/** A figure starts when it comes this near to the screen. */
const HEAD_START = "600px";

function Formula({ tex, isDisplay }: { tex: string; isDisplay: boolean }): JSX.Element {
  const element = useRef<HTMLSpanElement>(null);
  // Building nodes, unlike writing HTML, needs no inline styles from a content security policy.
  useLayoutEffect(() => {
    if (element.current) katex.render(tex, element.current, { displayMode: isDisplay });
  }, [tex, isDisplay]);
  return <span ref={element} className="formula" />;
}

/** remark-math hands formulas over as code. */
function Code({ className = "", children }: ComponentProps<"code">): JSX.Element {
  if (!className.includes("language-math") || typeof children !== "string") return <code>{children}</code>;
  return <Formula tex={children} isDisplay={className.includes("math-display")} />;
}

function Link({ href = "", children }: ComponentProps<"a">): JSX.Element {
  const [, term] = /^term:(.+)/.exec(href) ?? [];
  return term ? <Term id={term}>{children}</Term> : <a href={href}>{children}</a>;
}

function Goals({ children }: { children: ReactNode }): JSX.Element {
  return (
    <>
      <div className="goals">
        <p className="eyebrow">After this lesson you can</p>
        {children}
      </div>
      <MarkLegend />
    </>
  );
}

function Figure({ caption, children }: { caption: string; children: ReactNode }): JSX.Element {
  const seed = useSeed();
  const frame = useRef<HTMLElement>(null);
  const [hasStarted, setHasStarted] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && setHasStarted(true),
      { rootMargin: HEAD_START },
    );
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  return (
    <figure ref={frame} className="live">
      <figcaption>
        <span className="print-only">In the app: </span>
        {caption}
      </figcaption>
      <div className="stack screen-only">{hasStarted && <ErrorBoundary key={seed}>{children}</ErrorBoundary>}</div>
    </figure>
  );
}

export const PROSE: MDXComponents = {
  a: Link,
  code: Code,
  pre: (props: ComponentProps<"div">) => <div {...props} />,
  table: (props: ComponentProps<"table">) => <table className="table" {...props} />,
  ...{ Goals, Figure, Exercise, Option, Hint, Solution, Paper, Computed, Recalled, Ours },
};
