// What plays a target's roles in one thread: an instance of the core, or a script.
import { ScriptCore } from "../schemes/script/script-core.js";
import type { Target } from "../schemes/targets.js";
import { Core } from "../wasm/bindings/core.js";
import type { Build } from "../wasm/bindings/loader.js";
import { moduleOf } from "./cast.js";

/** Only a `Core` knows its memory and counts its operations. */
export type Engine = Core | ScriptCore;

export async function startEngine(target: Pick<Target, "scheme" | "choice">, build: Build): Promise<Engine> {
  const { script, binding } = target.scheme;
  if (!script) return Core.start(await moduleOf(target, build));
  return new ScriptCore(await script.load(target.choice, build), script.plugin?.name ?? binding.scheme);
}
