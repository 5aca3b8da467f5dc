import type { MDXContent } from "mdx/types.js";
import { lazy, Suspense, useLayoutEffect, useRef, useState, type JSX } from "react";
import { Button, Checkbox } from "../ui/controls.js";
import { LessonContext, useCourseLink, useSeed } from "./context.js";
import { Definitions } from "./Glossary.js";
import { PROSE } from "./prose.js";
import { LESSONS, type LessonInfo } from "./syllabus.js";

/** Each text is fetched when it is first opened, with the figures that it imports. */
const TEXTS = Object.fromEntries(
  Object.entries(import.meta.glob<{ default: MDXContent }>("./text/*.mdx")).map(([path, load]) => [path, lazy(load)]),
);

/** On paper a link leads nowhere, so a handout ends with the entries that its text links to. */
function TextWithTerms({ Text }: { Text: (typeof TEXTS)[string] }): JSX.Element {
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

export function Lesson({ lesson }: { lesson: LessonInfo }): JSX.Element {
  const link = useCourseLink();
  const seed = useSeed();
  const [printsAnswers, setPrintsAnswers] = useState(false);
  const number = LESSONS.indexOf(lesson) + 1;
  const next = LESSONS[number];
  const Text = TEXTS[`./text/${lesson.name}.mdx`];
  return (
    <article className={printsAnswers ? "lesson prints-answers" : "lesson"}>
      <p className="row note">
        <a className="screen-only" href={link()}>
          All lessons
        </a>
        <span>
          Lesson {number} of {LESSONS.length} · about {lesson.minutes} minutes
          <span className="screen-only"> · seed “{seed}”</span>
        </span>
      </p>
      <h1>{lesson.title}</h1>
      <LessonContext value={lesson}>
        <Suspense fallback={<p className="empty">Loading…</p>}>
          {Text && <TextWithTerms Text={Text} />}
          <div className="row lesson-ending screen-only">
            <Button onClick={() => window.print()}>Print</Button>
            <Checkbox checked={printsAnswers} onChange={setPrintsAnswers}>
              with the worked answers
            </Checkbox>
            <a className="button primary push" href={next ? link(next.name) : link()}>
              {next ? `Next: ${next.title}` : "Hand in your answers"}
            </a>
          </div>
        </Suspense>
      </LessonContext>
    </article>
  );
}
