// What the page needs beside its own files to have plug-ins: their bundles, and documents that name them.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { PluginSource } from "../../schemes/definition.js";
import { PLUGINS_META } from "../../schemes/registry.js";
import { findSite, type ExtraFiles } from "../server.js";
import { bundleForBrowsers } from "./files.js";

/** Each with the way from its folder to the site's. */
const DOCUMENTS = { "index.html": "./", "harness/index.html": "../" };

const NAME_DIGITS = 16;

function withMeta(html: string, sources: PluginSource[]): string {
  // No character that HTML reads is left.
  const content = encodeURIComponent(JSON.stringify(sources));
  return html.replace("</head>", `  <meta name="${PLUGINS_META}" content="${content}" />\n  </head>`);
}

export async function pluginSiteFiles(paths: readonly string[]): Promise<ExtraFiles> {
  const files = new Map<string, string>();
  const sources: PluginSource[] = [];
  for (const name of paths) {
    const code = await bundleForBrowsers(name);
    // Named by its content, so that no cache serves an earlier version.
    const url = `plugins/${createHash("sha256").update(code).digest("hex").slice(0, NAME_DIGITS)}.js`;
    files.set(url, code);
    sources.push({ name, url });
  }
  for (const [document, toSite] of Object.entries(DOCUMENTS)) {
    const relative = sources.map(({ name, url }) => ({ name, url: toSite + url }));
    files.set(document, withMeta(readFileSync(join(findSite(), document), "utf8"), relative));
  }
  return files;
}
