// attestlab/plugin-files: plug-ins from files on this machine.
import { realpathSync } from "node:fs";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf } from "../../common/errors.js";
import { cannotLoad } from "../../schemes/catalog/plugins/load.js";
import { loadPlugins } from "../../schemes/catalog/registry.js";
import { checkReadable } from "../files.js";
import { ifInstalled } from "../optional-peer.js";
import { bundle, type Platform } from "./bundle.js";

const JAVASCRIPT = [".mjs", ".js"];
const TYPESCRIPT = [".ts", ".mts"];

/** Gives undefined if the bundler is not installed. */
async function tryBundling(path: string, platform: Platform): Promise<string | undefined> {
  if (![...JAVASCRIPT, ...TYPESCRIPT].includes(extname(path).toLowerCase())) {
    throw cannotLoad(path, "its name must end in .ts, .mts, .mjs or .js");
  }
  checkReadable(path);
  try {
    const bundler = await ifInstalled(import("rolldown"));
    return bundler && (await bundle(bundler, realpathSync(path), platform));
  } catch (cause) {
    throw cannotLoad(path, messageOf(cause), cause);
  }
}

function lackingBundler(path: string, purpose: string): Error {
  return cannotLoad(path, `${purpose} needs the bundler rolldown. Install it beside attestlab: npm install rolldown`);
}

/** @internal */
export async function urlForNode(path: string): Promise<string> {
  const code = await tryBundling(path, "node");
  if (code === undefined) {
    if (TYPESCRIPT.includes(extname(path).toLowerCase())) throw lackingBundler(path, "TypeScript");
    return pathToFileURL(path).href;
  }
  // The comment gives stack traces a short name for it.
  const named = `${code}\n//# sourceURL=${pathToFileURL(realpathSync(path)).href}\n`;
  return `data:text/javascript;base64,${Buffer.from(named).toString("base64")}`;
}

/** Adds the plug-in in a TypeScript or JavaScript file, and returns its name. It runs the file's code. */
export async function addPluginFile(path: string): Promise<string> {
  const [name = ""] = await loadPlugins([{ name: path, url: await urlForNode(path) }]);
  return name;
}

/** Gives the text of a module that holds the plug-in with all that it imports. A page gives its URL to `addPlugin`. */
export async function bundleForBrowsers(path: string): Promise<string> {
  const code = await tryBundling(path, "browser");
  if (code === undefined) throw lackingBundler(path, "a browser's copy");
  return code;
}
