// What one run of the tests hands to the next, in the tool cache. Each entry is named by the hash of all that went
// into it, so any checkout may use it, and deleting the folder costs only time.
import * as fs from "node:fs";
import { join } from "node:path";
import { TOOL_CACHE } from "../lib/paths.mjs";

const PASSED = join(TOOL_CACHE, "tests", "passed");
const PROGRAMS = join(TOOL_CACHE, "tests", "programs");

const HOUR_MS = 3_600_000;
const MONTH_MS = 30 * 24 * HOUR_MS;

/** Whether the entry exists. It then counts as used just now. @type {(path: string) => boolean} */
function claim(path) {
  if (!fs.existsSync(path)) return false;
  fs.utimesSync(path, new Date(), new Date());
  return true;
}

/** @type {(folder: string, unusedForMs: number) => void} */
function prune(folder, unusedForMs) {
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    const usedAt = fs.statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - usedAt > unusedForMs) fs.rmSync(join(folder, name), { force: true });
  }
}

/**
 * The npm scripts set ATTESTLAB_REMEMBER. A test that is run by itself checks everything anew.
 * The digest must cover all that the check's outcome depends on.
 * @type {(digest: string) => boolean}
 */
export const hasPassed = (digest) => process.env.ATTESTLAB_REMEMBER === "1" && claim(join(PASSED, digest));

/** @type {(digest: string) => void} */
export function recordPass(digest) {
  if (process.env.ATTESTLAB_REMEMBER !== "1") return;
  fs.mkdirSync(PASSED, { recursive: true });
  fs.writeFileSync(join(PASSED, digest), "");
}

export const forgetOldPasses = () => prune(PASSED, MONTH_MS);

/**
 * The path of a compiled program. `build` gives the path of a new one, and is called only if none is kept.
 * @type {(name: string, digest: string, build: () => Promise<string>) => Promise<string>}
 */
export async function keptProgram(name, digest, build) {
  const folder = join(PROGRAMS, name);
  const path = join(folder, digest);
  if (claim(path)) return path;
  const built = await build();
  prune(folder, HOUR_MS); // they are large, but another checkout may be running an older one
  fs.mkdirSync(folder, { recursive: true });
  fs.copyFileSync(built, `${path}.${process.pid}`);
  fs.renameSync(`${path}.${process.pid}`, path);
  return path;
}
