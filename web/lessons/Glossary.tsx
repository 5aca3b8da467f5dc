import { useEffect, useState, type JSX, type MouseEvent, type ReactNode } from "react";
import { useCourseLink } from "./context.js";
import { GLOSSARY } from "./terms.js";

/** A plain click on a term opens its entry in place, so that the lesson's figures keep their state. */
export function Term({ id, children }: { id: string; children: ReactNode }): JSX.Element {
  const href = useCourseLink()("glossary", id);
  const [isOpen, setIsOpen] = useState(false);
  const [term, meaning] = (Object.hasOwn(GLOSSARY, id) && GLOSSARY[id]) || [];

  function toggle(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    setIsOpen(!isOpen);
  }

  return (
    <>
      <a className="term" data-term={id} href={href} aria-expanded={isOpen} onClick={toggle}>
        {children}
      </a>
      {isOpen && (
        <span className="definition screen-only">
          <b>{term}.</b> {meaning} <a href={href}>Glossary</a>
        </span>
      )}
    </>
  );
}

export function Definitions({ ids, current }: { ids: string[]; current?: string | undefined }): JSX.Element {
  const entries = Object.entries(GLOSSARY).filter(([id]) => ids.includes(id));
  entries.sort(([, [one]], [, [other]]) => one.localeCompare(other, "en"));
  return (
    <dl className="glossary">
      {entries.map(([id, [term, meaning]]) => (
        <div key={id} id={`term-${id}`} aria-current={id === current || undefined}>
          <dt>{term}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Glossary({ current }: { current: string | undefined }): JSX.Element {
  const link = useCourseLink();
  useEffect(() => {
    document.getElementById(`term-${current}`)?.scrollIntoView({ block: "center" });
  }, [current]);
  return (
    <article className="lesson">
      <p className="eyebrow">
        <a href={link()}>All lessons</a>
      </p>
      <h1>Glossary</h1>
      <Definitions ids={Object.keys(GLOSSARY)} current={current} />
    </article>
  );
}
