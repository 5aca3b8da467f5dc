import { readFileSync } from "node:fs";
import { fromRoot } from "../../scripts/lib/paths.mjs";

export const textOf = (lesson) => readFileSync(fromRoot(`web/lessons/text/${lesson}.mdx`), "utf8");

export const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** The source of each exercise of a lesson, by its id. */
export function exercisesOf(lesson) {
  const found = textOf(lesson).matchAll(/<Exercise id="(.+?)">(.+?)<\/Exercise>/gs);
  return Object.fromEntries([...found].map(([, id, source]) => [id, source]));
}
