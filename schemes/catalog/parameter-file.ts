import * as v from "valibot";
import { fixedKeys, ownKeys } from "../../common/typed-files.js";
import type { FileKind } from "../../common/user-file.js";
import { MOST_COMBINATIONS } from "./settings.js";
import type { Grid } from "./sweep.js";

const TOO_MANY = `a sweep takes at most ${MOST_COMBINATIONS} combinations`;

const value = v.pipe(v.number(), v.finite(), v.minValue(0, "it must be 0 or more"));
const values = v.pipe(v.array(value), v.nonEmpty("the list is empty"), v.maxLength(MOST_COMBINATIONS, TOO_MANY));

/** The input picks the schema, so that an error points into the list. */
const oneOrMore = v.lazy((input) => (Array.isArray(input) ? values : value));

const grid = v.pipe(
  v.custom<unknown>((input) => !Array.isArray(input), "a set must be an object of numbers"),
  ownKeys(v.record(v.string(), oneOrMore), (key) => key.toLowerCase()),
  v.minEntries(1, "it names no parameter"),
);

const listOfSets = v.pipe(
  fixedKeys({
    format: v.optional(v.string()),
    sets: v.pipe(v.array(grid), v.nonEmpty("the list is empty"), v.maxLength(MOST_COMBINATIONS, TOO_MANY)),
  }),
  v.transform(({ sets }) => sets),
);
const oneGrid = v.pipe(
  v.unknown(),
  v.transform((content): unknown =>
    Object.fromEntries(Object.entries(content as object).filter(([key]) => key !== "format")),
  ),
  grid,
  v.transform((only) => [only]),
);

/** A file is `{ "w": [60, 70] }`, or `{ "sets": [{ "n": 768, "w": 76 }, …] }` for numbers that belong together. */
export const PARAMETER_FILE: FileKind<Grid[]> = {
  noun: "parameter file",
  format: "attestlab-parameters/1",
  formatIsOptional: true,
  limitBytes: 64 * 1024,
  schema: v.lazy((input) => (Object.hasOwn(input as object, "sets") ? listOfSets : oneGrid)),
};
