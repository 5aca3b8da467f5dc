import type { JSX } from "react";
import { useViewState } from "../shell/address.js";
import { SeedField } from "../ui/SeedField.js";
import { DEFAULT_SEED, useCourseLink } from "./context.js";
import { HandIn } from "./exercises/HandIn.js";
import { Marking } from "./exercises/Marking.js";
import { solvedIn } from "./exercises/progress-file.js";
import { useProgress } from "./exercises/progress.js";
import { LESSONS, type LessonInfo } from "./syllabus.js";

function Entry({ lesson }: { lesson: LessonInfo }): JSX.Element {
  const link = useCourseLink();
  const solved = solvedIn(useProgress().progress, lesson).length;
  const exercises = Object.keys(lesson.keys).length;
  return (
    <li className="panel">
      <h2>
        <a href={link(lesson.name)}>{lesson.title}</a>
      </h2>
      <p>{lesson.summary}</p>
      <p className="row note">
        {lesson.minutes} minutes
        <span className={solved === exercises ? "push badge accepted" : "push"}>
          {solved} of {exercises} solved
        </span>
      </p>
    </li>
  );
}

export function Contents(): JSX.Element {
  const link = useCourseLink();
  const state = useViewState();
  return (
    <div className="stack contents">
      <h1>Learn</h1>
      <p>
        {LESSONS.length} lessons on proving that you hold a key without showing it, each with the real code running in
        the page. You need linear algebra, modular arithmetic, and to know what hashes and signatures are. Every other
        term is in the <a href={link("glossary")}>glossary</a>.
      </p>
      <ol className="syllabus">
        {LESSONS.map((lesson) => (
          <Entry key={lesson.name} lesson={lesson} />
        ))}
      </ol>
      <div className="row">
        <SeedField state={state} usual={DEFAULT_SEED} />
        <p className="note">Everyone with the same seed gets the same keys and the same random choices.</p>
      </div>
      <HandIn />
      <Marking />
    </div>
  );
}
