// What the page needs beside its own files to have plug-ins: their bundles, and documents that name them.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { PLUGINS_META } from "../../schemes/catalog/plugins/meta.js";
import type { PluginSource } from "../../schemes/shared/definition.js";
import { findSiteFiles } from "../site-files.js";
import type { ExtraFiles } from "../sockets/site-server.js";
import { bundleForBrowsers } from "./files.js";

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
  for (const [document, place] of [...findSiteFiles()].filter(([name]) => name.endsWith(".html"))) {
    const toSite = "../".repeat(document.split("/").length - 1);
    const relative = sources.map(({ name, url }) => ({ name, url: toSite + url }));
    files.set(document, withMeta(readFileSync(place, "utf8"), relative));
  }
  return files;
}
