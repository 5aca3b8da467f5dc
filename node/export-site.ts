import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { AttestlabError, messageOf } from "../common/errors.js";
import { checkFolderName } from "./files.js";
import { findSite, type ExtraFiles } from "./sockets/site-server.js";

const INDEX = "index.html";

const isOurIndex = (path: string): boolean =>
  existsSync(path) && readFileSync(path, "utf8").includes("<title>attestlab</title>");

/** Leaves out the compressed copies, which only `serve` sends. The index comes last, so it never names a missing file. */
function filesOf(site: string): string[] {
  const names = readdirSync(site, { recursive: true, encoding: "utf8" });
  return [
    ...names.filter((name) => name !== INDEX && !name.endsWith(".gz") && statSync(join(site, name)).isFile()),
    INDEX,
  ];
}

/** Copies the page into a folder. It deletes nothing, and replaces files only in an earlier copy of the page. */
export function exportSite(folder: string, extra: ExtraFiles = new Map()): { files: number; bytes: number } {
  const site = findSite();
  const own = filesOf(site).map((name) => name.replaceAll(sep, "/"));
  const files = [...[...extra.keys()].filter((name) => !own.includes(name)), ...own];
  const contentOf = (name: string): Buffer => Buffer.from(extra.get(name) ?? readFileSync(join(site, name)));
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
