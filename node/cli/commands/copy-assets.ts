import type { Command } from "commander";
import { formatBytes, plural } from "../../../common/format.js";
import { copyAssets } from "../../copy-assets.js";
import { printable, printJson } from "../terminal.js";

export function addCopyAssetsCommand(program: Command): void {
  program
    .command("copy-assets")
    .description("copy the library's modules and workers for a bundler that does not, such as esbuild")
    .argument("<dir>", "a folder of their own, which is made if it is missing")
    .option("--json", "print JSON")
    .action((folder: string, flags: { json?: boolean }) => {
      const { files, bytes } = copyAssets(folder);
      if (flags.json) return printJson({ folder, files, bytes });
      const copied = `${plural(files, "file")}, ${formatBytes(bytes)}`;
      console.log(`Copied ${copied}, to ${printable(folder)}. Give its URL to setAssetBase.`);
    });
}
