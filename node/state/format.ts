// A state file is lines of JSON. The first counts the records that follow, and holds their SHA-256.
import { createHash, type Hash } from "node:crypto";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import * as v from "valibot";
import { AttestlabError } from "../../common/errors.js";
import { formatLimit, parseUserFile, type FileKind } from "../../common/user-file.js";
import { applyPatch, patchSchema, type Patch } from "./patch.js";

export const MOST_STATE_BYTES = 2048 * 1024 * 1024;

/** No entry is larger than a role's state of version 1, whose lists were inside it. */
export const MOST_ENTRY_BYTES = 32 * 1024 * 1024;
const LONGEST_LINE = 4 * MOST_ENTRY_BYTES;

/** The first line always has this length, so that it can be rewritten in place, inside one disk sector. */
export const HEADER_BYTES = 160;

const headerSchema = v.object({
  format: v.string(),
  records: v.pipe(v.number(), v.integer(), v.minValue(0)),
  /** While it is true, a crash may have left the start of an uncounted record at the end. */
  growing: v.boolean(),
  sha256: v.string(),
});

type Header = v.InferOutput<typeof headerSchema>;

const HEADER: FileKind<Header> = {
  noun: "state file",
  format: "attestlab-party/2",
  limitBytes: 4096,
  schema: headerSchema,
};

const recordSchema = v.object({ name: v.string(), ...patchSchema.entries });

export const lineOf = (name: string, patch: Patch): string => JSON.stringify({ name, ...patch });

/** Counts and hashes the records of a file as they are read or written. */
export class Records {
  count = 0;
  bytes = 0;
  readonly #hash: Hash = createHash("sha256");

  /** Returns the line, to be written. */
  add(line: string): string {
    const text = `${line}\n`;
    this.#hash.update(text);
    this.count++;
    this.bytes += Buffer.byteLength(text);
    return text;
  }

  get sha256(): string {
    return this.#hash.copy().digest("hex");
  }

  header(growing: boolean): string {
    const { count, sha256 } = this;
    return `${JSON.stringify({ format: HEADER.format, records: count, growing, sha256 }).padEnd(HEADER_BYTES - 1)}\n`;
  }
}

export interface ParsedState {
  entries: Map<string, Uint8Array>;
  /** The records are known only if the file is just as this version would have left it, so that more can be appended. */
  records: Records | undefined;
}

type Pieces = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
type Refuse = (reason: string, cause?: unknown) => never;

/** A large file is never one string, which could not hold it. */
async function* linesOf(pieces: Pieces, refuse: Refuse): AsyncGenerator<string[]> {
  let decoder: TextDecoder | undefined;
  let unended = "";
  const tidied = (lines: string[]): string[] => lines.map((line) => line.trim()).filter((line) => line !== "");
  for await (const piece of pieces) {
    const lines = (decoder ??= new TextDecoder(getBOMEncoding(piece) ?? "utf-8"))
      .decode(piece, { stream: true })
      .split(/[\r\n]/);
    lines[0] = unended + lines[0];
    unended = lines.pop() ?? "";
    if (unended.length > LONGEST_LINE) refuse("it is some other kind of file");
    yield tidied(lines);
  }
  yield tidied([unended]);
}

function parseHeader(path: string, line: string, refuse: Refuse): Header {
  if (line.length > HEADER.limitBytes || line === "{") refuse("it is some other kind of file");
  try {
    return parseUserFile(HEADER, path, line);
  } catch (cause) {
    throw new AttestlabError("BAD_STATE", (cause as Error).message, { cause });
  }
}

/** Throws BAD_STATE, naming the file and the cause. Other line ends and encodings are no damage. */
export async function parseState(path: string, pieces: Pieces, fileBytes: number): Promise<ParsedState> {
  const refuse: Refuse = (reason, cause) => {
    throw new AttestlabError("BAD_STATE", `Cannot read the state file "${path}": ${reason}.`, { cause });
  };
  if (fileBytes > MOST_STATE_BYTES) refuse(`it is larger than ${formatLimit(MOST_STATE_BYTES)}`);
  const [entries, records] = [new Map<string, Uint8Array>(), new Records()];
  let header: Header | undefined;
  let malformed: unknown;
  for await (const lines of linesOf(pieces, refuse)) {
    for (const line of lines) {
      if (!header) {
        header = parseHeader(path, line, refuse);
      } else if (records.count < header.records) {
        records.add(line);
        try {
          const record = v.parse(recordSchema, JSON.parse(line));
          entries.set(record.name, applyPatch(entries.get(record.name), record));
          // In version 1 an empty entry was a mark.
          if (record.length === 0 && !header.format.endsWith("/1")) entries.delete(record.name);
        } catch (cause) {
          malformed ??= cause; // the checksum tells whether that is damage
        }
      } else if (!header.growing) {
        refuse("it is damaged, with lines added at its end");
      }
    }
  }
  header ??= parseHeader(path, "", refuse);
  if (records.count < header.records) refuse("it is cut short");
  if (records.sha256 !== header.sha256) refuse("it is damaged or cut short");
  if (malformed) refuse("a record is malformed", malformed);
  const isAsLeft = header.format === HEADER.format && HEADER_BYTES + records.bytes === fileBytes;
  return { entries, records: isAsLeft ? records : undefined };
}
