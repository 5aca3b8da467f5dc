// The operator's documents as files.
import { resolve } from "node:path";
import { refuseArgument } from "../../common/errors.js";
import { decodeText, parseUserFile, type FileKind } from "../../common/user-file.js";
import { ATTESTATION_FILE, KEY_FILE, REVOCATIONS_FILE } from "../../parties/operator/documents.js";
import type { Removable } from "../../parties/operator/removal.js";
import { checkWritable, isSameFile, STANDARD_STREAM, writeAtomically } from "../files.js";
import { readWithinLimit } from "../user-files.js";
import { checkEnding } from "./sheet-output.js";
import { asJson } from "./terminal.js";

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

export function writeDocument(path: string, document: object, mode?: number): void {
  writeAtomically(path, asJson(document), mode);
}

export async function readRemovable(path: string, signal: AbortSignal): Promise<Removable> {
  const text = decodeText(await readWithinLimit(REVOCATIONS_FILE, path, signal));
  const kinds: FileKind<Removable>[] = [REVOCATIONS_FILE, ATTESTATION_FILE];
  const named = kinds.find(({ format }) => text.includes(format.replace(/\/\d+$/, "")));
  return parseUserFile(named ?? KEY_FILE, path, text);
}
