// The operator's documents as files.
import { decodeText, parseUserFile, type FileKind } from "../../common/user-file.js";
import { ATTESTATION_FILE, KEY_FILE, REVOCATIONS_FILE } from "../../parties/operator/documents.js";
import type { Removable } from "../../parties/operator/removal.js";
import { checkWritable, writeAtomically } from "../files.js";
import { readWithinLimit } from "../user-files.js";
import { checkEnding } from "./sheet-output.js";
import { asJson } from "./terminal.js";

/** Refuses, before the work, a name that `writeDocument` could not write to. */
export function checkDocumentOutput(path: string | undefined): void {
  if (path === undefined) return;
  checkEnding(path, ["json"]);
  checkWritable(path);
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
