import { statSync } from "node:fs";
import { sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Against } from "../../bench/sampling/baseline.js";
import { refuseArgument } from "../../common/errors.js";

/** Reads --against, which names the folder of another attestlab or the file of another version of a plug-in. */
export async function findBaseline(path: string): Promise<Against> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found)
    refuseArgument(`--against takes the folder of an attestlab or the file of a plug-in, and there is no "${path}".`);
  if (found.isDirectory()) return { name: path, url: pathToFileURL(path + sep).href };
  return { name: path, url: await (await import("../plugins/files.js")).urlForNode(path) };
}
