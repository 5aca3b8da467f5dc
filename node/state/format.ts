// A state file is lines of JSON. The first counts the records that follow, and holds their SHA-256.
import { createHash, type Hash } from "node:crypto";
import * as v from "valibot";
import { formatLimit, parseUserFile, type FileKind } from "../../bench/user-file.js";
import { decodeText } from "../../wasm/bindings/bytes.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import { applyPatch, patchSchema, type Patch } from "./patch.js";

export const MOST_STATE_BYTES = 256 * 1024 * 1024;

/** The first line always has this length, so that it can be rewritten in place, inside one disk sector. */
export const HEADER_BYTES = 160;

const headerSchema = v.object({
  format: v.string(),
  records: v.pipe(v.number(), v.integer(), v.minValue(1)),
  /** While it is true, a crash may have left the start of an uncounted record at the end. */
  growing: v.boolean(),
  sha256: v.string(),
});

const HEADER: FileKind<v.InferOutput<typeof headerSchema>> = {
  noun: "state file",
  formatName: "attestlab-party",
  version: 1,
  limitBytes: 4096,
  schema: headerSchema,
};

const recordSchema = v.object({ name: v.string(), ...patchSchema.entries });

/** The records of a file so far. */
export class Records {
  count = 0;
  bytes = 0;
  readonly #hash: Hash = createHash("sha256");

  /** Returns the lines, to be written. */
  add(patches: [name: string, patch: Patch][]): string {
    const text = patches.map(([name, patch]) => `${JSON.stringify({ name, ...patch })}\n`).join("");
    this.#hash.update(text);
    this.count += patches.length;
    this.bytes += Buffer.byteLength(text);
    return text;
  }

  header(growing: boolean): string {
    const format = `${HEADER.formatName}/${HEADER.version}`;
    const sha256 = this.#hash.copy().digest("hex");
    return `${JSON.stringify({ format, records: this.count, growing, sha256 }).padEnd(HEADER_BYTES - 1)}\n`;
  }
}

export function checkStateSize(path: string, bytes: number): void {
  if (bytes <= MOST_STATE_BYTES) return;
  const reason = `it is larger than ${formatLimit(MOST_STATE_BYTES)}`;
  throw new AttestlabError("BAD_STATE", `Cannot read the state file "${path}": ${reason}.`);
}

/** Throws BAD_STATE, naming the file and the cause. Other line ends and encodings are no damage. */
export function parseState(path: string, content: Uint8Array): Map<string, Uint8Array> {
  const refuse = (reason: string, cause?: unknown): never => {
    throw new AttestlabError("BAD_STATE", `Cannot read the state file "${path}": ${reason}.`, { cause });
  };
  checkStateSize(path, content.length);
  const [first = "", ...lines] = decodeText(content)
    .trim()
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line !== "");
  if (first.length > HEADER.limitBytes || first === "{") refuse("it is some other kind of file");
  let header;
  try {
    header = parseUserFile(HEADER, path, first);
  } catch (cause) {
    throw new AttestlabError("BAD_STATE", (cause as Error).message, { cause });
  }

  if (lines.length < header.records) refuse("it is cut short");
  if (lines.length > header.records && !header.growing) refuse("it is damaged, with lines added at its end");
  const records = lines.slice(0, header.records);
  const hash = createHash("sha256");
  for (const line of records) hash.update(`${line}\n`);
  if (hash.digest("hex") !== header.sha256) refuse("it is damaged or cut short");

  const entries = new Map<string, Uint8Array>();
  try {
    for (const line of records) {
      const record = v.parse(recordSchema, JSON.parse(line));
      entries.set(record.name, applyPatch(entries.get(record.name), record));
    }
  } catch (cause) {
    refuse("a record is malformed", cause);
  }
  return entries;
}
