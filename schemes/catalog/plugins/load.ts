// Imports a plug-in's module and checks it.
import { AttestlabError, messageOf } from "../../../common/errors.js";
import type { PluginSource, Scheme } from "../../shared/definition.js";
import { definePlugin, type Params, type Plugin } from "../../shared/script/plugin.js";
import { schemeOf } from "./adapt.js";
import { callPlugin, hosted } from "./host.js";
import { BY_SET, checkShape, PLUGIN } from "./shape.js";

interface PluginModule {
  default?: unknown;
  /** A bundle for browsers cannot import the package by name, so this runs its module with our entries. */
  linkToAttestlab?(entry: (name: string) => Promise<object>): Promise<PluginModule>;
}

export function cannotLoad(name: string, reason: string, cause?: unknown): AttestlabError {
  const sentence = reason.replace(/[.?]?$/, (end) => end || ".");
  return new AttestlabError("PLUGIN_FAILED", `Cannot load the plug-in "${name}": ${sentence}`, { cause });
}

function entry(name: string): Promise<object> {
  return name === "plugin" ? Promise.resolve({ definePlugin }) : import("../../primitives/library/index.js");
}

async function importPlugin(url: string): Promise<unknown> {
  const imported = (await import(/* @vite-ignore */ /* webpackIgnore: true */ url)) as PluginModule;
  const module = imported.linkToAttestlab ? await imported.linkToAttestlab(entry) : imported;
  if (module.default === undefined) throw new Error("it has no default export");
  return module.default;
}

function checkSets(plugin: Plugin): void {
  for (const params of Object.values(plugin.sets ?? { default: {} })) {
    for (const [key, schema] of Object.entries(BY_SET)) {
      const given = plugin[key as keyof typeof BY_SET];
      if (typeof given !== "function") continue;
      // Derived rounds are not known yet, and any count will show the shape.
      const sample: Params = plugin.oddsOfOneRound === undefined ? params : { rounds: 1, ...params };
      checkShape(schema, given(sample), key);
    }
  }
}

export async function loadScheme(source: PluginSource): Promise<Scheme> {
  try {
    const exported = await callPlugin(() => importPlugin(source.url));
    checkShape(PLUGIN, exported);
    const plugin = hosted(exported as Plugin);
    checkSets(plugin);
    return schemeOf(plugin, source);
  } catch (cause) {
    // A bundle's URL holds all of its code.
    throw cannotLoad(source.name, messageOf(cause).replaceAll(source.url, source.name), cause);
  }
}
