// Keys and signatures as text that survives e-mail:
//
//   -----BEGIN ATTESTLAB PUBLIC KEY-----
//   Format: 1
//   Target: scheme/set+option
//   Rounds: 219
//   Check: eight hex digits of SHA3-256 over all the rest
//
//   base64, without padding
//   -----END ATTESTLAB PUBLIC KEY-----
import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { sha3_256 } from "js-sha3";
import { viewBytes, type BytesOrText } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import { decodeText, LIKELY_UTF_16 } from "../../common/user-file.js";

export type Kind = "secret key" | "public key" | "signature";

export interface Armoured {
  kind: Kind;
  target: string;
  rounds: number;
  bytes: Uint8Array;
}

/** The text is of the right kind, or of none, but cannot be read. */
export class DamagedError extends AttestlabError {}

export const MAX_ARMOUR_BYTES = 8 * 1024 * 1024;

const FORMAT_VERSION = 1;
const LINE_LENGTH = 64;
const HEADERS = ["format", "target", "rounds", "check"];

// Editors turn runs of hyphens into dashes.
const MARKER = /^[-‐-―\s]*(BEGIN|END) ATTESTLAB (SECRET KEY|PUBLIC KEY|SIGNATURE)[-‐-―\s]*$/i;

/** Matches a block whose line breaks became spaces or were dropped. A Check has eight digits, so its end is known. */
const FLATTENED =
  /(BEGIN ATTESTLAB [A-Z ]{9,10})-{5} *(Format: *\d+) *(Target: *\S{1,200}?) *(Rounds: *\d+) *(Check: *[\da-f]{8})/g;

/** A marker may share its line with a quote, a variable's name or the body. */
const MARKER_IN_TEXT = /-{5}(?:BEGIN|END) ATTESTLAB [A-Z ]{9,10}-{5}/g;

/** A file that was encoded in base64 as a whole starts like this. */
const ENCODED_START = btoa("-----BEGIN ATTESTLAB ");

function checkOf({ kind, target, rounds, bytes }: Armoured): string {
  return sha3_256.create().update(`${kind}\0${target}\0${rounds}\0`).update(bytes).hex().slice(0, 8);
}

export function armour(content: Armoured): string {
  const title = `ATTESTLAB ${content.kind.toUpperCase()}`;
  const lines = toBase64(content.bytes, { padding: false }).match(new RegExp(`.{1,${LINE_LENGTH}}`, "g")) ?? [];
  const headers = [
    `Format: ${FORMAT_VERSION}`,
    `Target: ${content.target}`,
    `Rounds: ${content.rounds}`,
    `Check: ${checkOf(content)}`,
  ];
  return [`-----BEGIN ${title}-----`, ...headers, "", ...lines, `-----END ${title}-----`, ""].join("\n");
}

function textOf(input: BytesOrText, kind: Kind): string {
  const content = typeof input === "string" ? input : viewBytes(input, `The ${kind}`);
  if (content.length > MAX_ARMOUR_BYTES)
    throw new AttestlabError("LIMIT", `it is larger than 8 MiB, so it is no ${kind}`);
  return typeof content === "string" ? content : decodeText(content);
}

/** Removes a reply's quoting, invisible characters, and spaces at either end. */
function cleanLine(line: string): string {
  return line
    .replace(/\p{Cf}/gu, "")
    .replace(/^[>\s]+/, "")
    .trimEnd()
    .replace(/\s+/g, " ");
}

/** A variable of a CI service often holds a file on one line: in quotes, with escapes, or without its line breaks. */
function restoreLines(text: string): string {
  return text
    .replace(/\\{1,2}[rn]/g, "\n")
    .replaceAll("\\/", "/")
    .replace(FLATTENED, "$1-----\n$2\n$3\n$4\n$5\n")
    .replace(MARKER_IN_TEXT, "\n$&\n");
}

interface Block {
  kind: Kind;
  lines: string[];
  closed: boolean;
}

function findBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  const lines = restoreLines(text).split(/\r\n|[\r\n\u0085\u2028\u2029]/);
  for (const line of lines.map(cleanLine)) {
    const [, edge, kind] = (line.length < 100 && MARKER.exec(line)) || [];
    const last = blocks.at(-1);
    if (edge?.toUpperCase() === "BEGIN") blocks.push({ kind: kind?.toLowerCase() as Kind, lines: [], closed: false });
    else if (last?.closed !== false) continue;
    else if (edge) last.closed = true;
    else if (line !== "") last.lines.push(line);
  }
  return blocks;
}

export function kindsIn(input: BytesOrText): Kind[] {
  return findBlocks(textOf(input, "secret key")).map(({ kind }) => kind);
}

function damaged(reason: string): never {
  throw new DamagedError("BAD_FILE", `it is damaged: ${reason}`);
}

function explainNoBlock(text: string, kind: Kind): string {
  if (text.trim() === "") return "it is empty";
  if (text.includes("\0")) return LIKELY_UTF_16;
  if (text.includes(ENCODED_START)) return "the whole file is encoded in base64. Decode it first";
  if (/BEGIN(%20|\+)ATTESTLAB/.test(text)) return "it is encoded as for a URL. Decode it first";
  return `it has no line "BEGIN ATTESTLAB ${kind.toUpperCase()}", so it is no ${kind}`;
}

function chooseBlock(text: string, kind: Kind): Block {
  const blocks = findBlocks(text);
  const [block, ...others] = blocks.filter((found) => found.kind === kind);
  if (!block && blocks[0]) throw new AttestlabError("BAD_FILE", `it is a ${blocks[0].kind}, not a ${kind}`);
  if (!block) throw new DamagedError("BAD_FILE", explainNoBlock(text, kind));
  // A reply often quotes the same block again.
  if (others.some(({ lines }) => lines.join("") !== block.lines.join(""))) {
    throw new AttestlabError("BAD_FILE", `it holds more than one ${kind}. Keep only the one that you mean`);
  }
  return block;
}

function readHeader(line: string): [name: string, value: string] {
  const [name = "", ...value] = line.toLowerCase().split(/ ?: ?/);
  return [name, value.join(":")];
}

function readBody(text: string): Uint8Array {
  try {
    return fromBase64(text.replace(/ |={1,2}$/g, ""), { padding: false });
  } catch {
    return damaged("its body is not base64");
  }
}

/** An error's message completes "Cannot read the public key: …". */
export function unarmour(input: BytesOrText, kind: Kind): Armoured {
  const { lines, closed } = chooseBlock(textOf(input, kind), kind);
  const pairs = lines.filter((line) => line.includes(":")).map(readHeader);
  const headers = new Map(pairs);

  const version = Number(headers.get("format"));
  if (version > FORMAT_VERSION) {
    const reason = `it has format ${version}, and this attestlab reads up to ${FORMAT_VERSION}. Get a newer one`;
    throw new AttestlabError("BAD_FILE", reason);
  }
  if (!closed) damaged("its END line is missing");
  if (version !== FORMAT_VERSION || pairs.length !== HEADERS.length || !HEADERS.every((name) => headers.has(name))) {
    damaged("it must have one line each of Format, Target, Rounds and Check");
  }
  const bytes = readBody(lines.filter((line) => !line.includes(":")).join(""));
  const content = { kind, target: headers.get("target") ?? "", rounds: Number(headers.get("rounds")), bytes };
  return checkOf(content) === headers.get("check") ? content : damaged("its contents do not match its Check line");
}
