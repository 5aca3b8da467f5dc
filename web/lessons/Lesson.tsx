import type { MDXContent } from "mdx/types.js";
import { lazy, Suspense, useState, type JSX } from "react";
import { ErrorBoundary } from "../shell/ErrorBoundary.js";
import { Button, Checkbox } from "../ui/controls.js";
import { LessonContext, useCourseLink, useSeed } from "./context.js";
import { LESSONS, type LessonInfo } from "./syllabus.js";

/** Each text is fetched when it is first opened, with its figures and the code for formulas. The list needs none of that. */
const TEXTS = Object.fromEntries(
  Object.entries(import.meta.glob<{ default: MDXContent }>("./text/*.mdx")).map(([path, load]) => [
    path,
    lazy(async () => {
      const [{ LessonText }, text] = await Promise.all([import("./LessonText.js"), load()]);
      return { default: () => <LessonText Text={text.default} /> };
    }),
  ]),
);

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
          <ErrorBoundary>{Text && <Text />}</ErrorBoundary>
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
