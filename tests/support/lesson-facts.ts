// Where the lessons' numbers come from: real runs, the definitions, and the papers' tables.
import { readFileSync } from "node:fs";
import { list, run } from "attestlab";
import { mean, sum } from "simple-statistics";
import { fromRoot } from "../../scripts/lib/paths.mjs";

export const infoOf = (target) => list(target)[0];

export async function sizesOf(target, options = {}) {
  const { messages } = await run(target, { seed: "sizes", ...options });
  return messages;
}

export const sizeOf = (messages, wanted) => messages.findLast(({ name }) => name === wanted).size;

/** Adds up the fields of a message that have this name. */
export const fieldBytes = ({ fields }, wanted) =>
  sum(fields.map(({ name, end }, at) => (name === wanted ? end - (fields[at - 1]?.end ?? 0) : 0)));

/** The bytes of a code-based identification, averaged over the challenges. */
export async function meanCodeBytes(target) {
  const messages = (await sizesOf(target)).filter(({ phase }) => phase === "identify");
  const asked = messages.flatMap(({ fields, bytes }, at) =>
    fields[0].name === "b" ? [[bytes[0], messages[at + 1]]] : [],
  );
  // A response ends where the next round's commitments begin.
  const ownSize = ({ fields }) => fields.findLast(({ name }) => !/^C\d$/.test(name)).end;
  const byChallenge = new Map(asked.map(([b, response]) => [b, ownSize(response)]));
  const fixed = sum(messages.map(({ size }) => size)) - sum(asked.map(([, response]) => ownSize(response)));
  return fixed + asked.length * mean([...byChallenge.values()]);
}

export async function meanRetryingBytes(target, attempts) {
  const messages = await sizesOf(target);
  return attempts * (sizeOf(messages, "commitment") + sizeOf(messages, "challenge")) + sizeOf(messages, "response");
}

/** The sum, in ms, of a paper's printed times that match. Upper bounds such as "< 0.01 s" are left out. */
export function quotedMs(paper, pattern) {
  const rows = JSON.parse(readFileSync(fromRoot(`report/papers/published/${paper}.json`), "utf8"));
  const found = rows.filter(
    (row) => !row.bound && pattern.test([row.scheme, row.operation, row.role, row.platform].join("|")),
  );
  if (found.length === 0) throw new Error(`${paper} has no row that matches ${pattern}`);
  return sum(found.map(({ value, unit }) => value * { ms: 1, s: 1000 }[unit]));
}
