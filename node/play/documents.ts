// The operator's documents as files.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { FileKind } from "../../bench/user-file.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import {
  ATTESTATION_FORMAT,
  attestationSchema,
  KEY_FORMAT,
  keySchema,
  REVOCATIONS_FORMAT,
  revocationsSchema,
} from "../../workers/play/documents.js";
import { checkWritable, isSameFile, writeAtomically, writeFilesAtomically } from "../files.js";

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
export const REVOCATIONS_FILE = fileKind("revocation list", REVOCATIONS_FORMAT, revocationsSchema, 64 * MIB);

/** Fails before the work, and never lets an output take the place of the state. */
export function checkOutputBesideState(path: string | undefined, statePath: string | undefined): void {
  if (path === undefined) return;
  checkWritable(path);
  if (statePath !== undefined && (resolve(path) === resolve(statePath) || isSameFile(path, statePath))) {
    throw new AttestlabError("BAD_ARGUMENT", `"${path}" is the state file. Give the output another name.`);
  }
}

export function writeDocument(path: string, document: object, { secret = false } = {}): void {
  const text = `${JSON.stringify(document, undefined, 2)}\n`;
  const isDevice = statSync(path, { throwIfNoEntry: false })?.isFile() === false;
  if (secret && !isDevice) writeFilesAtomically([{ path, text, mode: 0o600 }]);
  else writeAtomically(path, text);
}
