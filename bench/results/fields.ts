// The kinds of field that the files of results and of counts share.
import * as v from "valibot";
import { BUILDS, forEachOf, PEAKS, type Quantity } from "./results.js";

export const about = <S extends v.GenericSchema>(sentence: string, schema: S): S =>
  v.pipe(schema, v.description(sentence)) as unknown as S;

const MOST_AMOUNT = 1e15;

export const text = v.string();
export const flag = v.boolean();
export const hex = v.pipe(text, v.regex(/^[0-9a-f]*$/, "it is not hexadecimal"));
export const amount = v.pipe(v.number(), v.minValue(0), v.maxValue(MOST_AMOUNT));
export const known = v.nullable(amount);
export const amounts = v.array(amount);
export const settings = v.record(text, v.number());
export const build = v.picklist(BUILDS);

const knownIfPresent = v.optional(known, null);

type QuantityFields<Quantities, Schema> = {
  [Key in keyof Quantities]: Quantities[Key] extends { isInEveryFile: true } ? Schema : typeof knownIfPresent;
};

export function fieldsOf<Quantities extends Record<string, Quantity>, Schema extends v.GenericSchema>(
  quantities: Quantities,
  schema: Schema,
): QuantityFields<Quantities, Schema> {
  const fieldOf = (_: string, quantity: Quantity): v.GenericSchema =>
    about(quantity.about, quantity.isInEveryFile ? schema : knownIfPresent);
  return forEachOf(quantities, fieldOf) as QuantityFields<Quantities, Schema>;
}

export const peaks = fieldsOf(PEAKS, known);
