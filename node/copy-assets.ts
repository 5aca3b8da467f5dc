import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { AttestlabError } from "../common/errors.js";
import { cannot } from "./files.js";

const SOURCES = ["../wasm/prebuilt", "../bundled-workers"].map((path) => fileURLToPath(new URL(path, import.meta.url)));

/** Copies what a browser loads at run time into one folder, for `setAssetBase`. It deletes nothing. */
export function copyAssets(folder: string): { files: number; bytes: number } {
  if (!SOURCES.every((source) => existsSync(source))) {
    throw new AttestlabError("LOAD_FAILED", "The workers are not bundled. Run npm run build first.");
  }
  const files = SOURCES.flatMap((source) => readdirSync(source).map((name) => ({ name, from: join(source, name) })));
  try {
    if (folder === "") throw new Error("the name is empty");
    if (existsSync(folder) && !statSync(folder).isDirectory()) throw new Error("it is a file, not a folder");
    mkdirSync(folder, { recursive: true });
    for (const { name, from } of files) copyFileSync(from, join(folder, name));
  } catch (cause) {
    throw cannot("write", folder, cause);
  }
  return { files: files.length, bytes: files.reduce((total, { from }) => total + statSync(from).size, 0) };
}
