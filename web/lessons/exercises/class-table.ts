import { figures, table, words } from "../../../common/sheet/blocks.js";
import type { Cell, Table } from "../../../common/sheet/sheet.js";
import { LESSONS } from "../syllabus.js";
import { solvedIn, studentOf, type Progress } from "./progress-file.js";

const counted = (value: number): Cell => ({ text: `${value}`, value });

interface HandedIn {
  name: string;
  content: Progress;
}

/** A file that is opened twice counts once. Without a student's name, only the file's own tells two students apart. */
function distinct(files: readonly HandedIn[]): HandedIn[] {
  const identities = files.map(({ name, content }) => JSON.stringify([studentOf(content) || name, content.exercises]));
  return files.filter((_, at) => identities.indexOf(identities[at] ?? "") === at);
}

/** Two files under one name may be two students, so both get a row, with the name of the file. */
function labelOf({ name, content }: HandedIn, all: readonly HandedIn[]): string {
  if (studentOf(content) === "") return name;
  const isShared = all.filter((other) => studentOf(other.content) === studentOf(content)).length > 1;
  return content.student.trim() + (isShared ? ` (${name})` : "");
}

function rowOf(label: string, progress: Progress): Cell[] {
  const byLesson = LESSONS.map((lesson) => solvedIn(progress, lesson));
  const solved = byLesson.flat();
  const unaided = solved.filter(({ tries, hints, sawSolution }) => tries === 1 && hints === 0 && !sawSolution);
  const copied = solved.filter(({ sawSolution }) => sawSolution);
  return [label, ...[...byLesson, solved, unaided, copied].map(({ length }) => counted(length))];
}

/** Checks every answer in the class's files again. */
export function classTable(opened: readonly HandedIn[]): Table {
  const files = distinct(opened);
  const sizes = LESSONS.map(({ keys }) => Object.keys(keys).length);
  const titles = [
    ...sizes.map((size, at) => `Lesson ${at + 1}, of ${size}`),
    `All, of ${sizes.reduce((total, size) => total + size)}`,
    "First try, no help",
    "After the worked answer",
  ];
  const rows = files.map((file) => rowOf(labelOf(file, files), file.content));
  return table("Right answers", [...words("Student"), ...figures(...titles)], rows);
}
