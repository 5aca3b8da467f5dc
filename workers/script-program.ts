// Starts a scripted role in its worker, without the list of all schemes, which would double the worker's start.
import type { Scheme } from "../schemes/definition.js";
import type { ScriptProgram } from "./cast.js";
import { startEngine, type Engine } from "./engine.js";

async function schemeOf({ scheme: name, plugin }: ScriptProgram): Promise<Scheme> {
  if (plugin) return (await import("../schemes/plugins/load.js")).loadScheme(plugin);
  const schemes = name.endsWith("-ts")
    ? (await import("../schemes/codes/plain-twins.js")).PLAIN_TWINS
    : (await import("../schemes/baselines/list.js")).BASELINES;
  const found = schemes.find(({ binding }) => binding.scheme === name);
  if (!found) throw new Error(`no script plays "${name}"`);
  return found;
}

export async function startScript(program: ScriptProgram): Promise<Engine> {
  return startEngine({ scheme: await schemeOf(program), choice: program.choice }, program.build);
}
