// A target holds functions, so it reaches a worker by name, and a plug-in by the URL of its module.
import type { Settings } from "../../wasm/bindings/binding.js";
import type { PluginSource } from "../shared/definition.js";
import { loadPlugins } from "./registry.js";
import { resolveTarget, withSettings, type Target } from "./targets.js";

export interface TargetReference {
  target: string;
  settings: Settings;
  plugin?: PluginSource | undefined;
}

export function referTo({ name, scheme, choice }: Target): TargetReference {
  return { target: name, settings: choice.settings ?? {}, plugin: scheme.script?.plugin };
}

export async function restoreTarget({ target, settings, plugin }: TargetReference): Promise<Target> {
  if (plugin) await loadPlugins([plugin]);
  return withSettings(resolveTarget(target), settings);
}
