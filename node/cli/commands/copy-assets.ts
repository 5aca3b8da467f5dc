import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { AttestlabError } from "../../../common/errors.js";
import { formatBytes, plural } from "../../../common/format.js";
import { accessing, checkFolderName } from "../../files.js";
import { printable, printOutcome } from "../terminal.js";

const DIST = fileURLToPath(new URL("../../..", import.meta.url));
const SOURCES = ["wasm/prebuilt", "bundled-workers"].map((path) => join(DIST, path));

/** Copies what a browser loads at run time into one folder, for `setAssetBase`. It deletes nothing. */
function copyAssets(folder: string): { files: number; bytes: number } {
  if (!SOURCES.every((source) => existsSync(source))) {
    throw new AttestlabError("LOAD_FAILED", "The workers are not bundled. Run npm run build first.");
  }
  const files = SOURCES.flatMap((source) => readdirSync(source).map((name) => ({ name, from: join(source, name) })));
  accessing("write", folder, () => {
    checkFolderName(folder);
    mkdirSync(folder, { recursive: true });
    for (const { name, from } of files) copyFileSync(from, join(folder, name));
  });
  return { files: files.length, bytes: files.reduce((total, { from }) => total + statSync(from).size, 0) };
}

export function addCopyAssetsCommand(program: Command): void {
  program
    .command("copy-assets")
    .description("copy the library's modules and workers for a bundler that does not, such as esbuild")
    .argument("<dir>", "a folder of their own, which is made if it is missing")
    .option("--json", "print JSON")
    .action((folder: string, flags: { json?: boolean }) => {
      const { files, bytes } = copyAssets(folder);
      const copied = `${plural(files, "file")}, ${formatBytes(bytes)}`;
      printOutcome(
        flags,
        { folder, files, bytes },
        `Copied ${copied}, to ${printable(folder)}. Give its URL to setAssetBase.`,
      );
    });
}
