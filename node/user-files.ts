import { parseUserFile, type FileKind } from "../bench/user-file.js";
import { readAtMost } from "./files.js";

/** "-" is standard input. */
export async function readUserFile<Content>(
  kind: FileKind<Content>,
  path: string,
  signal: AbortSignal,
): Promise<Content> {
  return parseUserFile(kind, path, await readAtMost(path, kind.limitBytes, signal));
}
