// The view Learn. Its addresses are #/learn, #/learn/LESSON (a name or a number) and #/learn/glossary/TERM.
import { useLayoutEffect, type JSX } from "react";
import { useAddress } from "../shell/address.js";
import { useShownPart } from "../ui/measurement.js";
import { Notice, Problem } from "../ui/Notice.js";
import { UnreadKeys } from "../ui/Unread.js";
import { Contents } from "./Contents.js";
import { useProgress } from "./exercises/progress.js";
import { Glossary } from "./Glossary.js";
import { Lesson } from "./Lesson.js";
import "./styles/course.css";
import "./styles/figures.css";
import "./styles/print.css";
import { LESSONS } from "./syllabus.js";

function Page({ name, term }: { name: string | undefined; term: string | undefined }): JSX.Element {
  const lesson = LESSONS.find((known, at) => name === known.name || name === `${at + 1}`);
  useShownPart(lesson?.name);
  if (lesson) return <Lesson key={lesson.name} lesson={lesson} />;
  if (name === "glossary") return <Glossary current={term} />;
  return (
    <>
      {name !== undefined && <Notice>There is no lesson “{name.slice(0, 40)}”. These are the lessons.</Notice>}
      <Contents />
    </>
  );
}

export default function Course(): JSX.Element {
  const [, name, term] = useAddress().path.map((part) => part.toLowerCase());
  const { trouble } = useProgress();
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [name]);
  return (
    <>
      {trouble && <Problem>{trouble}</Problem>}
      <UnreadKeys known={["seed"]} />
      <Page name={name} term={term} />
    </>
  );
}
