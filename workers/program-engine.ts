import { Core } from "../wasm/bindings/core.js";
import type { Program } from "./cast.js";
import type { Engine } from "./engine.js";

/** For a worker. Only a script needs its definition, which a module's worker starts faster without. */
export async function engineOf(program: Program): Promise<Engine> {
  if (!("scheme" in program)) return Core.start(program);
  return (await import("./script-program.js")).startScript(program);
}
