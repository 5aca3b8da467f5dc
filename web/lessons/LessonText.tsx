import type { MDXContent } from "mdx/types.js";
import { useLayoutEffect, useRef, useState, type JSX } from "react";
import { Definitions } from "./Glossary.js";
import { PROSE } from "./prose.js";

/** On paper a link leads nowhere, so a handout ends with the entries that its text links to. */
export function LessonText({ Text }: { Text: MDXContent }): JSX.Element {
  const ending = useRef<HTMLDivElement>(null);
  const [terms, setTerms] = useState<string[]>([]);
  useLayoutEffect(() => {
    const links = Array.from(ending.current?.parentElement?.querySelectorAll<HTMLElement>("[data-term]") ?? []);
    setTerms(links.map(({ dataset }) => dataset.term ?? ""));
  }, []);
  return (
    <>
      <Text components={PROSE} />
      <div ref={ending} className="print-only">
        <h2>Terms</h2>
        <Definitions ids={terms} />
      </div>
    </>
  );
}
