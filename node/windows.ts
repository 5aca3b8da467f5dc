// What files need on Windows, where an open file cannot be replaced and a mode protects nothing.
import { execFileSync } from "node:child_process";
import { closeSync, constants, existsSync, openSync } from "node:fs";
import { join, resolve } from "node:path";

export const ON_WINDOWS = process.platform === "win32";

/** A virus scanner, an indexer or another reader soon lets go. These pauses add up to ten seconds. */
const PAUSES_MS = [10, 20, 40, 80, 150, 200, ...Array<number>(38).fill(250)];

/** This is libuv's UV_FS_O_EXLOCK, which Node passes on but does not name. The file is then shared with nobody. */
const UNSHARED = 0x1000_0000;

/** Windows gives these codes for a file that is in use, but also for one that may not be changed. */
export function mayBeInUse(error: unknown): boolean {
  return ON_WINDOWS && ["EPERM", "EACCES", "EBUSY"].includes((error as NodeJS.ErrnoException).code ?? "");
}

/** Tries `work` again for as long as a file may only be in brief use. Elsewhere it runs once. */
export function onceFree<T>(work: () => T): T {
  for (const pauseMs of PAUSES_MS) {
    try {
      return work();
    } catch (error) {
      if (!mayBeInUse(error)) throw error;
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
  }
  return work();
}

const openAlone = (path: string): number => onceFree(() => openSync(path, constants.O_WRONLY | UNSHARED));

/** Throws if a rename over this file would fail now. */
export function checkFree(path: string): void {
  if (ON_WINDOWS && existsSync(path)) closeSync(openAlone(path));
}

/** The full path keeps out a program of the same name, such as the whoami of Git. */
function runSystemProgram(name: string, ...args: string[]): string {
  const program = join(process.env.SystemRoot ?? "C:\\Windows", "System32", `${name}.exe`);
  try {
    return execFileSync(program, args, { encoding: "utf8", stdio: "pipe", windowsHide: true });
  } catch (cause) {
    const { stderr, code } = cause as { stderr?: string; code?: string };
    const reason = (stderr?.trim() || code || "no reason").replace(/\s+/g, " ").replace(/\.$/, "");
    throw new Error(`it cannot be made private, since ${name} failed (${reason})`, { cause });
  }
}

let ownSid: string | undefined;

/** An account's name depends on the domain and the code page, and its security identifier does not. */
function sidOfUser(): string {
  ownSid ??= /"(S-1-[\d-]+)"\s*$/.exec(runSystemProgram("whoami", "/user", "/fo", "csv", "/nh"))?.[1];
  if (ownSid === undefined) throw new Error("it cannot be made private, since whoami does not tell who you are");
  return ownSid;
}

/**
 * Takes every right to a new and empty file from all but the user, and opens it for writing. Whoever opened it before
 * would keep their access, so it is opened only once nobody else has it open.
 */
export function openAsPrivate(path: string): number {
  runSystemProgram("icacls", resolve(path), "/inheritance:r", "/grant:r", `*${sidOfUser()}:F`);
  return openAlone(path);
}
