// A snap has a temporary folder of its own, so it cannot see a profile in ours. Ubuntu's browsers are snaps.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";

const MOST_SCRIPT_BYTES = 64 * 1024;

/** /snap/bin/NAME is a link to the program snap, and Ubuntu's /usr/bin/firefox is a script that runs that link. */
function snapBehind(program: string): string | undefined {
  if (basename(realpathSync(program)) === "snap") return basename(program).split(".")[0];
  if (statSync(program).size > MOST_SCRIPT_BYTES) return undefined;
  return /^\s*exec\s+"?\S*\/snap\/bin\/([\w-]+)/m.exec(readFileSync(program, "latin1"))?.[1];
}

/** Makes an empty folder where the snap may write. Any other program gives undefined. */
export function makeSnapProfile(program: string): string | undefined {
  const snap = snapBehind(program);
  if (snap === undefined) return undefined;
  const common = join(homedir(), "snap", snap, "common");
  mkdirSync(common, { recursive: true, mode: 0o700 });
  return mkdtempSync(join(common, "attestlab-"));
}
