// The flags that bring in a user's own schemes and parameters.
import type { Command } from "commander";
import { messageOf } from "../../common/errors.js";
import { describeAmbiguity } from "../../common/quantities.js";
import { checkCombinations } from "../../schemes/catalog/settings.js";
import type { Grid } from "../../schemes/catalog/sweep.js";
import { resolveTarget } from "../../schemes/catalog/targets.js";
import { readVariable } from "../../wasm/bindings/binding.js";
import type { ExtraFiles } from "../sockets/site-server.js";
import { collect, splitSweep } from "./parsers.js";

export interface PluginFlags {
  plugin?: string[];
}

export interface CustomFlags extends PluginFlags {
  param?: string[];
}

const ASSIGNMENT = /^\s*(\w+)\s*=(.*)$/s;

export function addPluginFlag(command: Command): Command {
  return command.option("--plugin <file>", "add the scheme in a .ts or .mjs file; may be repeated", collect);
}

export function addCustomFlags(command: Command): Command {
  const about = "change a set's numbers, as in w=60,70,80, or by a JSON file; may be repeated";
  return addPluginFlag(command).option("--param <name=values|file>", about, collect);
}

export async function addPluginFiles({ plugin: paths = [] }: PluginFlags): Promise<string[]> {
  if (paths.length === 0) return [];
  const [{ addPluginFile }, { hostPlugins }] = await Promise.all([
    import("../plugins/files.js"),
    import("./plugin-host.js"),
  ]);
  await hostPlugins();
  const names: string[] = [];
  for (const path of paths) names.push(await addPluginFile(path));
  return names;
}

/** Gives the files that add the plug-ins to the page. It loads them too, so that a faulty one is refused at once. */
export async function filesForPage(flags: PluginFlags): Promise<ExtraFiles | undefined> {
  if ((await addPluginFiles(flags)).length === 0) return undefined;
  return (await import("../plugins/site.js")).pluginSiteFiles(flags.plugin ?? []);
}

function readTyped(name: string, text: string): number {
  const ambiguity = describeAmbiguity(text);
  if (ambiguity) throw new Error(`${name} "${text}" ${ambiguity}.`);
  return readVariable(name, text);
}

async function readGrids(text: string, signal: AbortSignal): Promise<Grid[]> {
  const [, name, list] = ASSIGNMENT.exec(text) ?? [];
  if (name !== undefined && list !== undefined && !/\.json$/i.test(list)) {
    return [{ [name]: splitSweep(list).map((value) => readTyped(name, value)) }];
  }
  const [{ PARAMETER_FILE }, { readUserFile }] = await Promise.all([
    import("../../schemes/catalog/parameter-file.js"),
    import("../user-files.js"),
  ]);
  return readUserFile(PARAMETER_FILE, text, signal);
}

function combine(first: Grid, second: Grid): Grid {
  const taken = Object.keys(first).map((name) => name.toLowerCase());
  const twice = Object.keys(second).find((name) => taken.includes(name.toLowerCase()));
  if (twice !== undefined) throw new Error(`--param gives ${twice} twice. List its values once, as in ${twice}=1,2.`);
  return { ...first, ...second };
}

/** Loads the plug-ins, and returns the patterns with any sweep worked into them. */
export async function expandPatterns(patterns: string[], flags: CustomFlags, signal: AbortSignal): Promise<string[]> {
  await addPluginFiles(flags);
  if (flags.param === undefined) return patterns;
  const { sweep } = await import("../../schemes/catalog/sweep.js");
  let grids: Grid[] = [{}];
  for (const text of flags.param) {
    const more = await readGrids(text, signal);
    checkCombinations(grids.length * more.length);
    grids = grids.flatMap((first) => more.map((second) => combine(first, second)));
  }
  try {
    return sweep(patterns, grids);
  } catch (cause) {
    const files = flags.param.filter((text) => !ASSIGNMENT.test(text));
    if (files.length === 0) throw cause;
    const names = files.map((file) => `"${file}"`).join(" and ");
    throw new Error(`Cannot sweep with ${names}: ${messageOf(cause)}`, { cause });
  }
}

/** Does the same for a command that takes one target. */
export async function expandTarget(name: string, flags: CustomFlags, signal: AbortSignal): Promise<string> {
  await addPluginFiles(flags);
  resolveTarget(name);
  const [only = name, ...more] = await expandPatterns([name], { param: flags.param }, signal);
  if (more.length > 0) throw new Error(`This takes one set, and --param gives ${more.length + 1}. Sweep with bench.`);
  return only;
}
