// Objects in the files that people type. A key that would be passed over is an error.
import * as v from "valibot";
import { messageOf } from "./errors.js";
import { asPrinted, type QuantityParser, type QuantityRules } from "./quantities.js";
import { didYouMean } from "./spelling.js";

/** Valibot leaves these out of a record without a word. */
const RESERVED = ["__proto__", "constructor", "prototype"];

/** An object with fixed keys. The issue of any other key has the nearest of them as its message. */
export function fixedKeys<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  return v.strictObject(entries, ({ expected, input, message }) =>
    expected === "never" ? didYouMean(String(input), Object.keys(entries)) : message,
  );
}

function describeLostKey(keys: string[], nameOf: (key: string) => string): string | undefined {
  const seen = new Map<string, string>();
  for (const key of keys) {
    if (RESERVED.includes(key)) return `"${key}" cannot be a name`;
    const earlier = seen.get(nameOf(key));
    if (earlier !== undefined) return `"${earlier}" and "${key}" are one name, so only one of them would count`;
    seen.set(nameOf(key), key);
  }
  return undefined;
}

/** An object whose keys the user chooses. `nameOf` gives the name that a key stands for. */
export function ownKeys<Value>(
  record: v.GenericSchema<unknown, Record<string, Value>>,
  nameOf: (key: string) => string,
): v.GenericSchema<unknown, Record<string, Value>> {
  return v.pipe(
    v.unknown(),
    v.rawCheck(({ dataset: { value }, addIssue }) => {
      const message = typeof value === "object" && describeLostKey(Object.keys(value ?? {}), nameOf);
      if (message) addIssue({ message });
    }),
    record,
  );
}

/** A file's quantity is text that `parse` accepts. It stays text, so that the file can be written out again. */
export function quantityText(parse: QuantityParser, rules?: QuantityRules): v.GenericSchema<unknown, string> {
  return v.pipe(
    v.union([v.string(), v.pipe(v.number(), v.transform(String))]),
    v.transform(asPrinted),
    v.rawCheck(({ dataset, addIssue }) => {
      try {
        if (dataset.typed) parse(dataset.value, "the value", rules);
      } catch (error) {
        addIssue({ message: messageOf(error) });
      }
    }),
  );
}
