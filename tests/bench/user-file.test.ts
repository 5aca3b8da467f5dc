import fc from "fast-check";
import * as v from "valibot";
import { expect, test } from "vitest";
import { describeJsonFault } from "../../dist/common/json-fault.js";
import { parseUserFile } from "../../dist/common/user-file.js";
import { caught } from "../support/play.ts";

const KIND = {
  noun: "note",
  format: "attestlab-note/1",
  limitBytes: 1024,
  schema: v.strictObject({ format: v.string(), text: v.string() }),
};
const NOTE = { format: "attestlab-note/1", text: "Véron" };
const CLEAN = JSON.stringify(NOTE, undefined, 2);

test.each([
  ["text with a byte order mark", `\ufeff${CLEAN}`],
  ["UTF-8 with a byte order mark and CRLF", Buffer.from(`\ufeff${CLEAN.replaceAll("\n", "\r\n")}\r\n`)],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16()],
])("%s reads like a clean file", (_, content) => {
  expect(parseUserFile(KIND, "a.json", content)).toEqual(NOTE);
});

test.each([
  ["", "it is empty"],
  ["a,b", "it is not a JSON object"],
  [CLEAN.slice(0, -5), "it is cut short"],
  ["{'a': 1}", "it is not valid JSON"],
  ["{}", 'it has no "format", and that of a note is "attestlab-note/1"'],
  ['{"format": "other/1"}', 'its format is "other/1"'],
  ['{"format": "attestlab-note/2"}', "it has format version 2, and this attestlab reads up to 1"],
  ['{"format": "attestlab-note/1"}', '"text" is missing'],
  [JSON.stringify({ ...NOTE, text: 5 }), '"text" must be string, but is 5'],
  [JSON.stringify({ ...NOTE, more: 5 }), '"more" is not a known key'],
  [" ".repeat(1025), "it is larger than 1 KiB"],
])("refusal %#: the error names the file and the cause", (content, cause) => {
  expect(caught(() => parseUserFile(KIND, "a.json", content)).message).toContain(`note "a.json": ${cause}`);
});

test.each([
  [`// mine\n${CLEAN}`, "line 1 has a comment"],
  [`\ufeff\r\n\r\n/* mine */\r\n${CLEAN}`, "line 3 has a comment"],
  [`# mine\r${CLEAN}`, "line 1 has a comment"],
  [`${CLEAN}\n// {`, "line 5 has a comment"],
  [`\nMy note\n${CLEAN}`, "line 2 does not start with {"],
  ['{\n"a": "http://b", // c\n"d": 1}', "line 2 has a comment"],
  ['{\n"a": [1],\n}', "line 2 has a comma with nothing after it"],
  ['{\n"a": 1\n"b": 2}', "line 3 has something else where a comma"],
  ['{\n"a": sesame}', "line 2 has something else where a value belongs"],
  ["{\n“a”: 1}", "line 2 has another quotation mark"],
  ['{\n\u00a0"a": 1}', "line 2 has a special space"],
  ['{\n"a": "C:\\Users"}', "line 2 has a lone backslash"],
  ['{\n"a": "b,\n"c": 1}', "line 2 has a tab or a line break inside quotes"],
  [`${CLEAN}\n${CLEAN}`, "line 5 has more text after the end"],
])("slip %#: the error names the line, and quotes nothing", (content, cause) => {
  const { message } = caught(() => parseUserFile(KIND, "a.json", content));
  expect(message).toContain(cause);
  expect(message).not.toContain("sesame");
});

test("a fault is found in just the texts that JSON.parse refuses, and any cut is called one", () => {
  const objects = fc
    .dictionary(fc.string(), fc.jsonValue({ stringUnit: "binary" }))
    .map((value) => JSON.stringify(value, undefined, 1));
  const slips = fc.constantFrom("", ...'{}[]:,"\\ \n0-e.u');
  const property = fc.property(objects, fc.nat(), slips, fc.nat(1), (text, place, slip, removed) => {
    const at = place % text.length;
    expect(describeJsonFault(text.slice(0, at))).toBe("it is cut short");
    const changed = text.slice(0, at) + slip + text.slice(at + removed);
    const parsing = expect(() => JSON.parse(changed));
    (describeJsonFault(changed) === undefined ? parsing.not : parsing).toThrow();
  });
  fc.assert(property, { seed: 27, numRuns: 2000 });
});
