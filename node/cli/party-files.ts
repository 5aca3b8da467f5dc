// The operator's documents as files.
import { resolve } from "node:path";
import { refuseArgument } from "../../common/errors.js";
import { decodeText } from "../../common/text.js";
import { parseUserFile, type FileKind } from "../../common/user-file.js";
import {
  ATTESTATION_FORMAT,
  attestationSchema,
  KEY_FORMAT,
  keySchema,
  MOST_REVOCATIONS_BYTES,
  REVOCATIONS_FORMAT,
  revocationsSchema,
  type PartyKey,
  type RevocationList,
} from "../../parties/operator/documents.js";
import { checkWritable, isSameFile, writeAtomically } from "../files.js";
import { STANDARD_STREAM } from "../standard-streams.js";
import { readWithinLimit } from "../user-files.js";
import { checkEnding } from "./endings.js";

const MIB = 1024 * 1024;

function fileKind<Content>(
  noun: string,
  format: string,
  schema: FileKind<Content>["schema"],
  limitBytes: number,
): FileKind<Content> {
  const [formatName = "", version] = format.split("/");
  return { noun, formatName, version: Number(version), limitBytes, schema };
}

export const KEY_FILE = fileKind("key file", KEY_FORMAT, keySchema, 16 * MIB);
export const ATTESTATION_FILE = fileKind("recorded attestation", ATTESTATION_FORMAT, attestationSchema, 32 * MIB);
export const REVOCATIONS_FILE = fileKind(
  "revocation list",
  REVOCATIONS_FORMAT,
  revocationsSchema,
  MOST_REVOCATIONS_BYTES,
);

/** Fails before the work, and never lets an output take the place of the state. */
export function checkOutputBesideState(path: string | undefined, statePath: string | undefined): void {
  if (statePath === STANDARD_STREAM) refuseArgument("A state must be a file, since it is locked and rewritten.");
  if (path === undefined) return;
  checkEnding(path, ["json"]);
  checkWritable(path);
  if (statePath !== undefined && (resolve(path) === resolve(statePath) || isSameFile(path, statePath))) {
    refuseArgument(`"${path}" is the state file. Give the output another name.`);
  }
}

export function writeDocument(path: string, document: object, { secret = false } = {}): void {
  writeAtomically(path, `${JSON.stringify(document, undefined, 2)}\n`, secret ? 0o600 : undefined);
}

export async function readKeyOrList(path: string, signal: AbortSignal): Promise<PartyKey | RevocationList> {
  const text = decodeText(await readWithinLimit(REVOCATIONS_FILE, path, signal));
  const isList = text.includes(REVOCATIONS_FILE.formatName);
  return isList ? parseUserFile(REVOCATIONS_FILE, path, text) : parseUserFile(KEY_FILE, path, text);
}
