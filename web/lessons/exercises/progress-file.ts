// A student's work: what the browser keeps, and the file that is handed in. It holds answers and no marks, so
// whoever reads it checks them again.
import * as v from "valibot";
import type { FileKind } from "../../../common/user-file.js";
import { exerciseId, type LessonInfo } from "../syllabus.js";
import { isSavedRight, type Key } from "./judge.js";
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
    return work && isSavedRight(key, work.answer) ? [work] : [];
  });
}

/** No count falls. The answer that stays is a right one, or else the one that came after more tries. */
function mergeWork(key: Key, own: Work, added: Work): Work {
  const isAddedLater = isSavedRight(key, added.answer) || added.tries > own.tries;
  return {
    answer: isAddedLater && !isSavedRight(key, own.answer) ? added.answer : own.answer,
    tries: Math.max(own.tries, added.tries),
    hints: Math.max(own.hints, added.hints),
    sawSolution: own.sawSolution || added.sawSolution,
  };
}

/** Adds a file's work on these lessons to this browser's. */
export function mergeProgress(own: Progress, added: Progress, lessons: readonly LessonInfo[]): Progress {
  const exercises = { ...own.exercises };
  for (const lesson of lessons) {
    for (const [name, key] of Object.entries(lesson.keys)) {
      const id = exerciseId(lesson, name);
      const work = added.exercises[id];
      if (work) exercises[id] = mergeWork(key, own.exercises[id] ?? UNTOUCHED, work);
    }
  }
  return { student: own.student.trim() ? own.student : added.student, exercises };
}

/** Names are the same whatever their case and spacing. */
export const studentOf = ({ student }: Progress): string =>
  student.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** Says whether adding the file could mix the work of two people. */
export function mayBeAnothers(own: Progress, added: Progress): boolean {
  const isBlank = studentOf(own) === "" && Object.keys(own.exercises).length === 0;
  return !isBlank && studentOf(own) !== studentOf(added);
}
