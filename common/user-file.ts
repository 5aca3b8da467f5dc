// The one way that a user's JSON file is read: results, parameters, links and device profiles alike.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import * as v from "valibot";
import { viewBytes, type BytesOrText } from "./bytes.js";
import { AttestlabError, messageOf } from "./errors.js";
import { describeJsonFault, lineAt } from "./json-fault.js";

const MIB = 1024 * 1024;
const MOST_QUOTED_CHARACTERS = 60;

export interface FileKind<Content> {
  /** What an error calls it, such as "results file". */
  noun: string;
  /** The format is a name, a slash and the newest version that this attestlab reads. */
  format: string;
  /** A file that people type may have no `format`, and is then read as version 1. */
  formatIsOptional?: boolean;
  limitBytes: number;
  schema: v.GenericSchema<unknown, Content>;
}

/** Reads UTF-8, or whatever a byte order mark names. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);

/** Completes an error about a file whose text has a NUL in it. */
export const LIKELY_UTF_16 = "it is not UTF-8 text, and may be UTF-16 without a byte order mark. Save it as UTF-8";

export function formatLimit(bytes: number): string {
  if (bytes >= 1024 * MIB) return `${bytes / 1024 / MIB} GiB`;
  return bytes >= MIB ? `${bytes / MIB} MiB` : `${bytes / 1024} KiB`;
}

function shorten(text: string): string {
  return text.length > MOST_QUOTED_CHARACTERS ? `${text.slice(0, MOST_QUOTED_CHARACTERS)}…` : text;
}

/** What a variable of a CI service, or the shell that wrote it out, does to a file. */
const MANGLINGS: [sign: RegExp, cause: string][] = [
  [/^(\w+=)?["']\{/, "it is wrapped in quotes. Remove them, and undo any escapes"],
  [/^\{\\[rn]/, "its line breaks are written as \\n. Put real ones in their place"],
  [/^\{\s*\\"/, 'its quotes are written as \\". Remove the backslashes'],
  [/^\{\s*format:/, "it has lost its quotes, as happens in a shell's echo"],
  [/^e[wy][\w+/=\r\n]{40}/, "the whole file is encoded in base64. Decode it first"],
];

function parseJson(whole: string): unknown {
  // trim also removes the byte order mark of text that was given as a string.
  const text = whole.trim();
  if (text === "") throw new Error("it is empty");
  if (text.includes("\0")) throw new Error(LIKELY_UTF_16);
  const mangling = MANGLINGS.find(([sign]) => sign.test(text));
  if (mangling) throw new Error(mangling[1]);
  const opening = whole.slice(0, whole.search(/\S/)).replace(/[^\r\n]/g, " ");
  if (!/^(\{|\/[/*]|#)/.test(text)) {
    throw new Error(`it is not a JSON object, since line ${lineAt(whole, opening.length)} does not start with {`);
  }
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(describeJsonFault(opening + text) ?? messageOf(cause), { cause });
  }
}

/** JSON.parse keeps the last of two equal keys without a word. `json` must be valid. */
function refuseRepeatedKeys(json: string): void {
  const open: Set<string>[] = [];
  for (const [token, quoted = "", colon] of json.matchAll(/[{}]|("(?:[^"\\]|\\.)*")(\s*:)?/g)) {
    if (token === "{") open.push(new Set());
    if (token === "}") open.pop();
    if (colon === undefined) continue;
    const key = JSON.parse(quoted) as string;
    if (open.at(-1)?.has(key)) throw new Error(`it has the key "${shorten(key)}" twice, and only one would count`);
    open.at(-1)?.add(key);
  }
}

function checkFormat({ noun, format: newest, formatIsOptional }: FileKind<unknown>, format: unknown): void {
  if (format === undefined && formatIsOptional) return;
  const [formatName, version] = newest.split("/");
  const [, name, found] = /^(.+)\/([1-9]\d*)$/.exec(typeof format === "string" ? format : "") ?? [];
  if (name !== formatName) {
    const has = typeof format === "string" ? `its format is "${shorten(format)}"` : 'it has no "format"';
    throw new Error(`${has}, and that of a ${noun} is "${newest}"`);
  }
  if (Number(found) > Number(version)) {
    throw new Error(`it has format version ${shorten(found ?? "")}, and this attestlab reads up to ${version}`);
  }
}

function describeIssue(issue: v.GenericIssue): string {
  const place = shorten(v.getDotPath(issue) ?? "its content");
  if (issue.expected === "never")
    return `"${place}" is not a known key${issue.message.startsWith("Did you mean") ? `. ${issue.message}` : ""}`;
  if (issue.input === undefined) return `"${place}" is missing`;
  if (!issue.message.startsWith("Invalid ")) return `"${place}" is wrong: ${issue.message.replace(/\.$/, "")}`;
  return `"${place}" must be ${issue.expected ?? issue.type}, but is ${shorten(issue.received)}`;
}

export type LimitedFile = Pick<FileKind<unknown>, "noun" | "limitBytes">;

export function checkFileSize({ noun, limitBytes }: LimitedFile, name: string, bytes: number): void {
  if (bytes <= limitBytes) return;
  throw new AttestlabError("LIMIT", `Cannot read the ${noun} "${name}": it is larger than ${formatLimit(limitBytes)}.`);
}

/** Throws LIMIT or BAD_FILE, naming the file and the cause. A caller need read only one byte past the limit. */
export function parseUserFile<Content>(kind: FileKind<Content>, name: string, input: BytesOrText): Content {
  const opening = `Cannot read the ${kind.noun} "${name}"`;
  const content = typeof input === "string" ? input : viewBytes(input, `The ${kind.noun}`);
  checkFileSize(kind, name, content.length);
  try {
    const text = typeof content === "string" ? content : decodeText(content);
    const value = parseJson(text);
    if (kind.formatIsOptional) refuseRepeatedKeys(text);
    checkFormat(kind, (value as { format?: unknown }).format);
    const result = v.safeParse(kind.schema, value, { abortEarly: true });
    if (result.success) return result.output;
    throw new Error(describeIssue(result.issues[0]));
  } catch (cause) {
    throw new AttestlabError("BAD_FILE", `${opening}: ${messageOf(cause).replace(/(?<!\?)$/, ".")}`, { cause });
  }
}
