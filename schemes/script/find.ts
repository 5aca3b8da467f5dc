// Finds a scripted scheme without the list of all schemes, which would double the start of a role's worker.
import type { PluginSource, Scheme } from "../definition.js";

export async function findScripted(name: string, plugin: PluginSource | undefined): Promise<Scheme> {
  if (plugin) return (await import("../plugins/load.js")).loadScheme(plugin);
  const isNamed = ({ binding }: Scheme): boolean => binding.scheme === name;
  const found =
    (await import("../baselines/list.js")).BASELINES.find(isNamed) ??
    (await import("../codes/plain-twins.js")).PLAIN_TWINS.find(isNamed);
  if (!found) throw new Error(`no script plays "${name}"`);
  return found;
}
