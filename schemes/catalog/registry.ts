import { refuseArgument } from "../../common/errors.js";
import type { PluginSource, Scheme } from "../shared/definition.js";
import { PRIMITIVES, SCHEMES, SCRIPTED } from "./list.js";

let plugins: readonly Scheme[] = [];

/** Every protocol that a name can reach: those of the core, those written in TypeScript, and this thread's plug-ins. */
export function allSchemes(): readonly Scheme[] {
  return [...SCHEMES, ...SCRIPTED, ...plugins];
}

export const schemesAndPrimitives = (): Scheme[] => [...allSchemes(), PRIMITIVES];

function loadedFrom({ url }: PluginSource): Scheme | undefined {
  return plugins.find(({ script }) => script?.plugin?.url === url);
}

function ownerOf(name: string): string | undefined {
  if (schemesAndPrimitives().some(({ family }) => family === name)) return "a family";
  const owner = schemesAndPrimitives().find(({ binding }) => binding.scheme === name);
  if (!owner) return undefined;
  return owner.script?.plugin ? `the plug-in "${owner.script.plugin.name}"` : "a built-in scheme";
}

async function loadPlugin(source: PluginSource): Promise<Scheme> {
  const { cannotLoad, loadScheme } = await import("./plugins/load.js");
  const scheme = loadedFrom(source) ?? (await loadScheme(source));
  // Another call may have loaded it meanwhile.
  const earlier = loadedFrom(source);
  if (earlier) return earlier;
  const owner = ownerOf(scheme.binding.scheme);
  if (owner) throw cannotLoad(source.name, `its name "${scheme.binding.scheme}" is that of ${owner}`);
  plugins = [...plugins, scheme];
  return scheme;
}

/** Adds plug-ins to this thread, and returns their schemes' names. Loading one again changes nothing. */
export async function loadPlugins(sources: readonly PluginSource[]): Promise<string[]> {
  const names: string[] = [];
  for (const source of sources) names.push((await loadPlugin(source)).binding.scheme);
  return names;
}

/** Adds the plug-in that a JavaScript module exports, and returns its name. Workers import the same URL. */
export async function addPlugin(url: URL): Promise<string> {
  if (!(url instanceof URL)) refuseArgument('addPlugin takes a URL, such as new URL("../mine.mjs", import.meta.url).');
  const name = url.protocol === "data:" ? "data URL" : (url.pathname.split("/").at(-1) ?? "");
  return (await loadPlugin({ name, url: url.href })).binding.scheme;
}
