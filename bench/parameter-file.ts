import * as v from "valibot";
import { MOST_COMBINATIONS } from "../schemes/settings.js";
import type { Grid } from "../schemes/sweep.js";
import type { FileKind } from "./user-file.js";

const TOO_MANY = `a sweep takes at most ${MOST_COMBINATIONS} combinations`;

const value = v.pipe(v.number(), v.finite(), v.minValue(0, "it must be 0 or more"));
const values = v.pipe(v.array(value), v.nonEmpty("the list is empty"), v.maxLength(MOST_COMBINATIONS, TOO_MANY));

/** Chosen by the input, so that an error points into the list. */
const oneOrMore = v.lazy((input) => (Array.isArray(input) ? values : value));

const grid = v.pipe(
  v.custom<unknown>((input) => !Array.isArray(input), "a set must be an object of numbers"),
  v.record(v.string(), oneOrMore),
  v.minEntries(1, "it names no parameter"),
);

const format = v.optional(v.string());
const listOfSets = v.strictObject({
  format,
  sets: v.pipe(v.array(grid), v.nonEmpty("the list is empty"), v.maxLength(MOST_COMBINATIONS, TOO_MANY)),
});
const oneGrid = v.pipe(
  v.looseObject({ format }),
  v.transform((content): unknown => Object.fromEntries(Object.entries(content).filter(([key]) => key !== "format"))),
  grid,
);

/** `{ "w": [60, 70] }`, or `{ "sets": [{ "n": 768, "w": 76 }, …] }` for numbers that belong together. */
export const PARAMETER_FILE: FileKind<Grid[]> = {
  noun: "parameter file",
  formatName: "attestlab-parameters",
  version: 1,
  formatIsOptional: true,
  limitBytes: 64 * 1024,
  schema: v.lazy((input) =>
    Object.hasOwn(input as object, "sets")
      ? v.pipe(
          listOfSets,
          v.transform(({ sets }) => sets),
        )
      : v.pipe(
          oneGrid,
          v.transform((only) => [only]),
        ),
  ),
};
