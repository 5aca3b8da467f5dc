import widthOf from "fast-string-width";
import { wrap } from "../wrap.js";

/** A space of no width makes up for the second column, and lets a line end there. */
const FILLER = "\u200b";

/** Wraps for a terminal, where a character of Chinese or Japanese takes two columns and needs no space to break at. */
export function wrapColumns(text: string, columns: number, cut = false): string[] {
  if (widthOf(text) <= text.length) return wrap(text, columns, cut);
  if (widthOf(text) <= columns) return [text];
  const filled = text.replace(/[^ -~]/gu, (character) =>
    widthOf(character) > character.length ? `${character}${FILLER}` : character,
  );
  // A line may end with a filler beyond its width.
  return wrap(filled, Math.max(2, columns) - 1, cut)
    .map((line) => line.replaceAll(FILLER, ""))
    .filter(Boolean);
}
