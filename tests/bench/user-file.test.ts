import * as v from "valibot";
import { expect, test } from "vitest";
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
