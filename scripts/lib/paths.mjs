import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const TOOL_CACHE =
  process.env.ATTESTLAB_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "attestlab");

/** These hold the TypeScript. Each imports only those before it, and the last two stand side by side. */
export const SOURCE_FOLDERS =
  "common wasm/bindings schemes workers parties classroom bench sizing report node web".split(" ");

/** @type {(...parts: string[]) => string} */
export const fromRoot = (...parts) => join(ROOT, ...parts);

/**
 * Lists every file below a folder of the project, as sorted paths from the root with forward slashes.
 * @type {(folder: string) => string[]}
 */
export function filesBelow(folder) {
  return readdirSync(fromRoot(folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(ROOT, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .sort();
}

/** Lists what the compiler made of the sources. @type {(ending: RegExp) => string[]} */
export const libraryFiles = (ending) =>
  SOURCE_FOLDERS.filter((folder) => folder !== "web")
    .flatMap((folder) => filesBelow(`dist/${folder}`))
    .filter((path) => ending.test(path));

/** @type {(path: string) => any} */
export const readJson = (path) => JSON.parse(readFileSync(fromRoot(path), "utf8"));
