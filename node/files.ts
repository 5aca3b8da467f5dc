import { accessSync, constants, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { AttestlabError, messageOf } from "../wasm/bindings/errors.js";

const WRITE_PROBLEMS: Record<string, string> = {
  ENOENT: "its folder does not exist",
  ENOTDIR: "its folder does not exist",
  EACCES: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
};

function cannotWrite(path: string, cause: unknown): AttestlabError {
  const reason = WRITE_PROBLEMS[(cause as NodeJS.ErrnoException).code ?? ""] ?? messageOf(cause);
  return new AttestlabError("BAD_ARGUMENT", `Cannot write "${path}": ${reason}.`, { cause });
}

/** Fails now for what would otherwise fail after the work. */
export function checkWritable(path: string): void {
  try {
    if (path === "") throw new Error("the name is empty");
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error("it is a folder");
    accessSync(dirname(path), constants.W_OK);
  } catch (cause) {
    throw cannotWrite(path, cause);
  }
}

/** Leaves either the old file or the whole new one. A device or a pipe is written in place. */
export function writeAtomically(path: string, text: string): void {
  const inPlace = statSync(path, { throwIfNoEntry: false })?.isFile() === false;
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(inPlace ? path : temporary, text);
    if (!inPlace) renameSync(temporary, path);
  } catch (cause) {
    rmSync(temporary, { force: true });
    throw cannotWrite(path, cause);
  }
}
