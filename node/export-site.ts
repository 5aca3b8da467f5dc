import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { AttestlabError, messageOf } from "../common/errors.js";
import { checkFolderName } from "./files.js";
import { findSiteFiles } from "./site-files.js";
import type { ExtraFiles } from "./sockets/site-server.js";

const INDEX = "index.html";

const isOurIndex = (path: string): boolean =>
  existsSync(path) && readFileSync(path, "utf8").includes("<title>attestlab</title>");

/** Copies the page into a folder. It deletes nothing, and replaces files only in an earlier copy of the page. */
export function exportSite(folder: string, extra: ExtraFiles = new Map()): { files: number; bytes: number } {
  const site = findSiteFiles();
  // The index comes last, so it never names a missing file.
  const files = [...new Set([...extra.keys(), ...site.keys()])].filter((name) => name !== INDEX).concat(INDEX);
  const contentOf = (name: string): Buffer => Buffer.from(extra.get(name) ?? readFileSync(site.get(name) as string));
  try {
    checkFolderName(folder);
    const isForeign = (name: string): boolean =>
      existsSync(join(folder, name)) && !readFileSync(join(folder, name)).equals(contentOf(name));
    const clash = isOurIndex(join(folder, INDEX)) ? undefined : files.find(isForeign);
    if (clash !== undefined) throw new Error(`it holds another "${clash}", which would be lost. Choose a new folder`);
    for (const name of files) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), contentOf(name));
    }
  } catch (cause) {
    throw new AttestlabError("BAD_FILE", `Cannot write the site to "${folder}": ${messageOf(cause)}.`, { cause });
  }
  return { files: files.length, bytes: files.reduce((total, name) => total + statSync(join(folder, name)).size, 0) };
}
