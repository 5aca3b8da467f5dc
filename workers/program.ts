import { Core } from "../wasm/bindings/core.js";
import type { Engine } from "../wasm/bindings/local-role.js";
import type { Program } from "./cast.js";

/** Starts what a worker was sent. It does without the list of all schemes, which would double the worker's start. */
export async function engineOf(program: Program): Promise<Engine> {
  if (!("scheme" in program)) return Core.start(program);
  const scheme = program.plugin
    ? await (await import("../schemes/catalog/plugins/load.js")).loadScheme(program.plugin)
    : (await import("../schemes/catalog/scripted.js")).findScripted(program.scheme);
  return (await import("./cast.js")).startEngine({ scheme, choice: program.choice }, program.build);
}
