// fast-check arbitraries that damage real input, so that a reader gets past its first check.
import { AttestlabError } from "attestlab";
import fc from "fast-check";
import { expect } from "vitest";
import { LONG } from "./builds.ts";
import { flipBit, join } from "./bytes.ts";

const SEED = 13;

/** The long tests take twenty times the runs. */
export const holds = (property, runs) => fc.assert(property, { seed: SEED, numRuns: LONG ? 20 * runs : runs });

/** Any other exception is a crash. Returns undefined for a refusal. */
export async function readsOrRefuses(read, codes) {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof AttestlabError)) throw error;
    expect(codes, error.message).toContain(error.code);
    return undefined;
  }
}

// Near either end, where headers and lengths are, or anywhere.
const place = fc.oneof(fc.integer({ min: -16, max: 16 }), fc.noBias(fc.nat()));
const placeIn = ({ length }, at) => (length === 0 ? 0 : ((at % length) + length) % length);
const spliced = (bytes, at, removed, added) =>
  join(bytes.subarray(0, placeIn(bytes, at)), added, bytes.subarray(placeIn(bytes, at) + removed));

const edge = fc.constantFrom(0, 0xff, 0x7f, 0x80, 1);
const few = fc.uint8Array({ minLength: 1, maxLength: 8 });

const BYTE_EDITS = {
  flip: [[place, fc.nat(7)], (bytes, at, bit) => flipBit(bytes, 8 * placeIn(bytes, at) + bit)],
  fill: [
    [place, fc.nat(80), edge],
    (bytes, at, count, byte) => bytes.slice().fill(byte, placeIn(bytes, at), placeIn(bytes, at) + count),
  ],
  overwrite: [[place, few], (bytes, at, added) => spliced(bytes, at, added.length, added)],
  insert: [[place, few], (bytes, at, added) => spliced(bytes, at, 0, added)],
  cut: [
    [place, fc.oneof(fc.nat(40), fc.constant(2 ** 30))],
    (bytes, at, count) => spliced(bytes, at, count, new Uint8Array()),
  ],
};

/** Up to three edits, as plain data that a failure can print. */
export const byteEdits = fc.array(
  fc.oneof(...Object.entries(BYTE_EDITS).map(([name, [parts]]) => fc.tuple(fc.constant(name), ...parts))),
  { minLength: 1, maxLength: 3 },
);

export const editBytes = (bytes, edits) =>
  edits.reduce((edited, [name, ...parts]) => BYTE_EDITS[name][1](edited, ...parts), new Uint8Array(bytes));

const AWKWARD_NUMBERS = [0, -1, 1, 0.5, 2 ** 31, 2 ** 53, 1e308, -1e308, 5e-324];
const AWKWARD_TEXTS = [
  "",
  " ",
  "0",
  "00",
  "__proto__",
  "constructor",
  "toString",
  "\0",
  "\ud800",
  "1e999 ms",
  "x".repeat(300),
];

const awkward = fc.oneof(
  fc.constantFrom(...AWKWARD_NUMBERS),
  fc.constantFrom(...AWKWARD_TEXTS),
  fc.constantFrom(null, true, [], {}, [[]], [null], { toString: 0 }),
  fc.jsonValue({ maxDepth: 1 }),
);

/** Grouped so that the thousand numbers of a list count as one place. */
function placesIn(value, path = [], groups = new Map()) {
  for (const [key, inner] of Object.entries(typeof value === "object" ? (value ?? {}) : {})) {
    const group = [...path, key].join(".").replaceAll(/\d+/g, "");
    if (!groups.has(group)) groups.set(group, []);
    groups.get(group).push([...path, key]);
    placesIn(inner, [...path, key], groups);
  }
  return groups;
}

const JSON_EDITS = {
  replace: (parent, key, value) => (parent[key] = value),
  remove: (parent, key) => (Array.isArray(parent) ? parent.splice(key, 1) : Reflect.deleteProperty(parent, key)),
  repeat: (parent, key) => Array.isArray(parent) && parent.push(parent[key]),
  rename(parent, key, value) {
    if (Array.isArray(parent) || typeof value !== "string") return;
    Object.defineProperty(parent, value, { value: parent[key], enumerable: true, configurable: true, writable: true });
    Reflect.deleteProperty(parent, key);
  },
};

const at = (value, path) => path.reduce((inner, key) => inner?.[key], value);

/** Up to two edits of a JSON value. Most keep a value's type, since a schema would refuse the others at once. */
export function jsonEdits(sample) {
  const path = fc.noBias(fc.constantFrom(...placesIn(sample).values()).chain((paths) => fc.constantFrom(...paths)));
  const alike = (where) => {
    const old = at(sample, where);
    if (typeof old === "number") return fc.constantFrom(...AWKWARD_NUMBERS, old + 1);
    if (typeof old === "string")
      return fc.constantFrom(...AWKWARD_TEXTS, old.slice(2), `${old}00`, `ff${old.slice(2)}`);
    return fc.constant(Array.isArray(old) ? [] : null);
  };
  const edit = fc.oneof(
    path.chain((where) => fc.tuple(fc.constant("replace"), fc.constant(where), alike(where))),
    fc.tuple(fc.constantFrom(...Object.keys(JSON_EDITS)), path, awkward),
  );
  return fc.array(edit, { minLength: 1, maxLength: 2 });
}

export function editJson(sample, edits) {
  const edited = structuredClone(sample);
  for (const [name, path, value] of edits) {
    const parent = at(edited, path.slice(0, -1));
    if (typeof parent === "object" && parent !== null) JSON_EDITS[name](parent, path.at(-1), structuredClone(value));
  }
  return edited;
}

/** `read` gets the sample as a file, with its values or its bytes damaged. It must take the sample itself. */
export async function fuzzJsonReader(sample, read, { codes, runs = 150 }) {
  const fileOf = (value) => new TextEncoder().encode(JSON.stringify(value));
  await read(fileOf(sample));
  const survives = async (file) => void (await readsOrRefuses(() => read(file), codes));
  await holds(
    fc.asyncProperty(jsonEdits(sample), (edits) => survives(fileOf(editJson(sample, edits)))),
    runs,
  );
  await holds(
    fc.asyncProperty(byteEdits, (edits) => survives(editBytes(fileOf(sample), edits))),
    Math.ceil(runs / 5),
  );
}
