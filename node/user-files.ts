import { statSync } from "node:fs";
import { checkFileSize, parseUserFile, type FileKind, type LimitedFile } from "../common/user-file.js";
import { checkReadable, readAtMost, STANDARD_STREAM } from "./files.js";

/** A file whose size is known to be over the limit is not read at all. "-" is standard input. */
export async function readWithinLimit(kind: LimitedFile, path: string, signal: AbortSignal): Promise<Uint8Array> {
  checkReadable(path);
  if (path !== STANDARD_STREAM) checkFileSize(kind, path, statSync(path).size);
  const bytes = await readAtMost(path, kind.limitBytes, signal);
  checkFileSize(kind, path, bytes.length); // a pipe's size is known only now
  return bytes;
}

export async function readUserFile<Content>(
  kind: FileKind<Content>,
  path: string,
  signal: AbortSignal,
): Promise<Content> {
  return parseUserFile(kind, path, await readWithinLimit(kind, path, signal));
}
