// A student's work: what the browser keeps, and the file that is handed in. It holds answers and no marks, so
// whoever reads it checks them again.
import * as v from "valibot";
import type { FileKind } from "../../../common/user-file.js";
import { exerciseId, type LessonInfo } from "../syllabus.js";
import { judge } from "./judge.js";
import { MOST_TYPED_CHARACTERS } from "./typed.js";

const COUNT = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const TYPED = v.pipe(v.string(), v.maxLength(MOST_TYPED_CHARACTERS));

const WORK = v.object({
  /** Only the last answer is kept, as it was typed. */
  answer: TYPED,
  tries: COUNT,
  /** Hints and the solution count only if they were opened before the answer was right. */
  hints: COUNT,
  sawSolution: v.boolean(),
});

const PROGRESS = v.object({ student: TYPED, exercises: v.record(v.string(), WORK) });

export type Work = v.InferOutput<typeof WORK>;
export type Progress = v.InferOutput<typeof PROGRESS>;

export const UNTOUCHED: Work = { answer: "", tries: 0, hints: 0, sawSolution: false };
export const NO_PROGRESS: Progress = { student: "", exercises: {} };

export const PROGRESS_FILE: FileKind<Progress> = {
  noun: "progress file",
  format: "attestlab-progress/1",
  limitBytes: 64 * 1024,
  schema: PROGRESS,
};

export function serialiseProgress(progress: Progress): string {
  return `${JSON.stringify({ format: PROGRESS_FILE.format, ...progress }, null, 2)}\n`;
}

/** Returns the work on each of a lesson's exercises that has the right answer. */
export function solvedIn(progress: Progress, lesson: LessonInfo): Work[] {
  return Object.entries(lesson.keys).flatMap(([name, key]) => {
    const work = progress.exercises[exerciseId(lesson, name)];
    return work && judge(key, work.answer).verdict === "right" ? [work] : [];
  });
}

/** Adds a file's work to this browser's, and never replaces a right answer. */
export function mergeProgress(own: Progress, added: Progress, lessons: readonly LessonInfo[]): Progress {
  const solved = new Set(lessons.flatMap((lesson) => solvedIn(own, lesson)));
  const known = lessons.flatMap((lesson) => Object.keys(lesson.keys).map((name) => exerciseId(lesson, name)));
  const exercises = { ...own.exercises };
  for (const id of known) {
    const [before, after] = [own.exercises[id], added.exercises[id]];
    if (after && !(before && solved.has(before))) exercises[id] = after;
  }
  return { student: own.student || added.student, exercises };
}
