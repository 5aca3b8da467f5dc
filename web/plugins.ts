import { PLUGINS_META } from "../schemes/catalog/plugins/meta.js";
import type { PluginSource } from "../schemes/shared/definition.js";

/** Loads the plug-ins that `serve --plugin` named in the document. Nothing in the address can add one. */
export async function loadPagePlugins(): Promise<void> {
  const content = document.querySelector(`meta[name="${PLUGINS_META}"]`)?.getAttribute("content");
  if (!content) return;
  const sources = JSON.parse(decodeURIComponent(content)) as PluginSource[];
  const { loadPlugins } = await import("../schemes/catalog/registry.js");
  await loadPlugins(sources.map(({ name, url }) => ({ name, url: new URL(url, document.baseURI).href })));
}
