// Reads the files that the user chooses or drops, and saves those that the page makes.
import { messageOf } from "../../common/errors.js";
import { parseUserFile, type FileKind } from "../../common/user-file.js";

/** Reads no more of a file than it takes to see that it is too large. */
export async function bytesOf(file: File, limitBytes: number): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.slice(0, limitBytes + 1).arrayBuffer());
  } catch (cause) {
    throw new Error(`Cannot read "${file.name}": it is a folder, or it is gone.`, { cause });
  }
}

export async function readChosenFile<Content>(kind: FileKind<Content>, file: File): Promise<Content> {
  return parseUserFile(kind, file.name, await bytesOf(file, kind.limitBytes));
}

/** Returns what was wrong with the files that `take` refused. They do not stop the others. */
export async function takeEach(files: File[], take: (file: File) => Promise<unknown>): Promise<string[]> {
  const problems: string[] = [];
  for (const file of files) await take(file).catch((error: unknown) => problems.push(messageOf(error)));
  return problems;
}

/** A browser may still be reading the address after the click. */
const KEEP_MS = 10_000;

/** Saves text or bytes as a file. Characters that file systems dislike become hyphens. */
export function download(name: string, content: string | Uint8Array): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([typeof content === "string" ? content : content.slice()]));
  link.download = name.replace(/[^\p{L}\p{M}\p{N}_.+-]+/gu, "-");
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
