// Valibot copies what it checks, and a report may read millions of numbers. A shortcut accepts at once, uncopied, what
// plainly passes, and leaves the rest to its schema, which then names the fault.
import * as v from "valibot";

type Test = (value: unknown) => boolean;

/** The parts of valibot's schemas that `testOf` looks into. */
interface Parts {
  pipe?: [v.GenericSchema, ...{ kind: string }[]];
  entries: v.ObjectEntries;
  item: v.GenericSchema;
  wrapped: v.GenericSchema;
  options: unknown[];
}

const givenTests = new WeakMap<v.GenericSchema, Test>();

function objectTest(entries: v.ObjectEntries): Test {
  const tests = Object.entries(entries).map(([key, entry]) => ({ key, passes: testOf(entry) }));
  return (value) =>
    typeof value === "object" &&
    value !== null &&
    tests.every(({ key, passes }) => passes((value as Record<string, unknown>)[key]));
}

/** For a schema that transforms nothing and has no defaults. */
function testOf(schema: v.GenericSchema): Test {
  const given = givenTests.get(schema);
  if (given) return given;
  const { pipe, entries, item, wrapped, options } = schema as unknown as Parts;
  const byValibot: Test = (value) => v.is(schema, value);
  if (pipe) return pipe.slice(1).every(({ kind }) => kind === "metadata") ? testOf(pipe[0]) : byValibot;
  switch (schema.type) {
    case "string":
    case "boolean":
      return (value) => typeof value === schema.type;
    case "picklist":
      return (value) => options.includes(value);
    case "object":
      return objectTest(entries);
    case "array": {
      const passes = testOf(item);
      return (value) => Array.isArray(value) && value.every(passes);
    }
    case "nullable":
    case "optional": {
      const [absent, passes] = [schema.type === "nullable" ? null : undefined, testOf(wrapped)];
      return (value) => value === absent || passes(value);
    }
    default:
      return byValibot;
  }
}

/** `passes` must accept nothing that the schema refuses. Unknown keys of what it accepts are kept. */
export function withShortcut<S extends v.GenericSchema>(schema: S, passes: Test = testOf(schema)): S {
  const quick: S = {
    ...schema,
    "~run": (dataset, config) =>
      passes(dataset.value) ? { typed: true, value: dataset.value } : schema["~run"](dataset, config),
  };
  givenTests.set(quick, passes);
  return quick;
}
