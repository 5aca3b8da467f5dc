import { figures, table, words } from "../../../common/sheet/blocks.js";
import type { Cell, Table } from "../../../common/sheet/sheet.js";
import { LESSONS } from "../syllabus.js";
import { solvedIn, type Progress } from "./progress-file.js";

const counted = (value: number): Cell => ({ text: `${value}`, value });

function rowOf(fileName: string, progress: Progress): Cell[] {
  const byLesson = LESSONS.map((lesson) => solvedIn(progress, lesson));
  const solved = byLesson.flat();
  const unaided = solved.filter(({ tries, hints, sawSolution }) => tries === 1 && hints === 0 && !sawSolution);
  const copied = solved.filter(({ sawSolution }) => sawSolution);
  return [
    progress.student.trim() || fileName,
    ...[...byLesson, solved, unaided, copied].map(({ length }) => counted(length)),
  ];
}

/** Checks every answer in the class's files again. */
export function classTable(files: readonly { name: string; content: Progress }[]): Table {
  const sizes = LESSONS.map(({ keys }) => Object.keys(keys).length);
  const titles = [
    ...sizes.map((size, at) => `Lesson ${at + 1}, of ${size}`),
    `All, of ${sizes.reduce((total, size) => total + size)}`,
    "First try, no help",
    "After the worked answer",
  ];
  const rows = files.map(({ name, content }) => rowOf(name, content));
  return table("Right answers", [...words("Student"), ...figures(...titles)], rows);
}
