// A plug-in may be plain JavaScript, so nothing about it is taken on trust.
import * as v from "valibot";
import { didYouMean } from "../../../common/spelling.js";

const MOST_ROLES = 8;

const pattern = (form: RegExp, rule: string): v.GenericSchema<string> => v.pipe(v.string(), v.regex(form, rule));
const name = pattern(/^[a-z0-9][a-z0-9-]{0,39}$/, "up to 40 lower-case letters, digits and hyphens");
const line = pattern(/^\P{Cc}{1,80}$/u, "one line of up to 80 characters");
const prose = v.pipe(v.string(), v.maxLength(1000, "up to 1,000 characters"));
const amount = v.pipe(v.number(), v.finite(), v.minValue(0));
const sentences = v.record(v.string(), v.string());

/** The row for all roles, and the sum of the phases that recur, go under these names. */
const unreserved = (reserved: string): v.GenericSchema<string> =>
  v.pipe(name, v.notValue(reserved, `another name than "${reserved}", which results use`));

function strict<Entries extends v.ObjectEntries>(entries: Entries): v.GenericSchema {
  return v.strictObject(entries, (issue) => {
    if (issue.expected === "never")
      return `is not a known key. ${didYouMean(String(issue.input), Object.keys(entries))}`;
    return issue.input === undefined ? "is missing." : "an object";
  });
}

/** The values that a plug-in may also give as a function of a set. */
export const BY_SET = {
  oddsOfOneRound: v.pipe(v.number(), v.gtValue(0), v.ltValue(1)),
  traits: strict({
    assumption: line,
    postQuantum: v.boolean(),
    constantTime: v.optional(v.literal(false)),
    zeroKnowledge: v.nullable(v.picklist(["yes", "honest-verifier", "no"])),
  }),
  facts: strict({
    rounds: v.optional(amount),
    soundnessBits: v.optional(amount),
    publicKeyBytes: v.optional(amount),
    matrixBytes: v.optional(amount),
    forgeable: v.optional(v.boolean()),
  }),
  strength: strict({
    level: v.picklist(["strong", "unreviewed", "weak", "broken"]),
    claimedBits: v.nullable(amount),
    estimatedBits: amount,
    method: prose,
    warning: v.nullable(prose),
  }),
};

const bySet = (schema: v.GenericSchema): v.GenericSchema =>
  v.optional(v.lazy((input) => (typeof input === "function" ? v.function() : schema)));

const params = v.record(
  pattern(/^[a-z]\w{0,19}$/i, "named with up to 20 letters and digits"),
  v.union([v.number(), v.string(), v.boolean()]),
);

const phase = strict({
  name: unreserved("use"),
  repeats: v.boolean(),
  attemptOpensWith: v.optional(v.string()),
  flow: v.function(),
});

export const PLUGIN = strict({
  name,
  family: v.picklist(["identification", "signature", "daa"]),
  implementation: line,
  title: v.optional(line),
  summary: v.optional(prose),
  sets: v.optional(v.pipe(v.record(name, params), v.minEntries(1, "at least one set"))),
  prepare: v.optional(v.function()),
  roles: v.pipe(
    v.custom<unknown>((input) => !Array.isArray(input), "an object with a function for each role"),
    v.record(unreserved("all"), v.function()),
    v.minEntries(1, "at least one role"),
    v.maxEntries(MOST_ROLES, `at most ${MOST_ROLES} roles`),
  ),
  phases: v.pipe(
    v.array(phase as v.GenericSchema<{ name: string; repeats: boolean }>),
    v.check((phases) => phases.some(({ repeats }) => repeats), "a list in which at least one phase repeats"),
    v.check((phases) => new Set(phases.map((each) => each.name)).size === phases.length, "of different names"),
    v.check(
      (phases) => phases.filter(({ repeats }, at) => repeats && !phases[at - 1]?.repeats).length <= 1,
      "a list in which the phases that repeat stand together",
    ),
  ),
  inputs: v.optional(v.array(v.picklist(["message", "basename"]))),
  ...Object.fromEntries(Object.entries(BY_SET).map(([key, schema]) => [key, bySet(schema)])),
  notes: v.optional(
    strict({
      parts: v.optional(sentences),
      messages: v.optional(v.record(v.string(), strict({ about: v.string(), fields: sentences }))),
      checks: v.optional(sentences),
    }),
  ),
  exemptions: v.optional(v.array(strict({ reason: v.string(), applies: v.function() }))),
});

/** Throws an error that says which key is wrong, and how. `place` is the key of the value itself. */
export function checkShape(schema: v.GenericSchema, value: unknown, place?: string): void {
  const [issue] = v.safeParse(schema, value, { abortEarly: true }).issues ?? [];
  if (!issue) return;
  const path = [place, v.getDotPath(issue)].filter(Boolean).join(".");
  const subject = path === "" ? "its default export" : `"${path}"`;
  if (issue.message.startsWith("is ")) throw new Error(`${subject} ${issue.message}`);
  if (!issue.message.startsWith("Invalid ")) throw new Error(`${subject} must be ${issue.message}`);
  throw new Error(`${subject} must be ${issue.expected ?? issue.type}, but is ${issue.received}`);
}
