import wordWrap from "word-wrap";

/** Breaks a line between words. A word that is longer than a line stays whole, unless it may be `cut`. */
export function wrap(text: string, width: number, cut = false): string[] {
  if (text.length <= width) return [text];
  const lines = wordWrap(text, { width: Math.floor(width), indent: "", trim: true, cut: false }).split("\n");
  return cut ? lines.flatMap((line) => wordWrap(line, { width, indent: "", cut }).split("\n")) : lines;
}
