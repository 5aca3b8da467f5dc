import { distance } from "fastest-levenshtein";
import { AttestlabError } from "./errors.js";

const LONGEST_NAME = 100;
const MOST_SUGGESTIONS = 3;

/** People leave hyphens out, which is no reason to prefer another name. */
const plain = (name: string): string => name.toLowerCase().replaceAll("-", "");

/** `Did you mean "a" or "b"?`, for the names closest to a wrong one. */
export function didYouMean(wrong: string, names: readonly string[]): string {
  const typed = plain(wrong.slice(0, LONGEST_NAME));
  const distances = names.map((name) => distance(typed, plain(name)));
  const least = Math.min(...distances);
  const nearest = names.filter((_, at) => distances[at] === least).slice(0, MOST_SUGGESTIONS);
  return `Did you mean ${nearest.map((name) => `"${name}"`).join(" or ")}?`;
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function checkOptionNames(options: unknown, known: readonly string[]): void {
  if (Object.prototype.toString.call(options) !== "[object Object]") {
    const choice = known.length > 0 ? `with any of ${known.join(", ")}` : "though there are none to give";
    throw new AttestlabError("BAD_ARGUMENT", `The options must be an object, ${choice}.`);
  }
  const unknown = Object.keys(options as object).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    const hint = known.length > 0 ? didYouMean(unknown, known) : "It takes none.";
    throw new AttestlabError("BAD_ARGUMENT", `There is no option "${unknown}". ${hint}`);
  }
}
