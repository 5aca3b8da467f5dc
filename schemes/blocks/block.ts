import type { ModuleFiles } from "../../wasm/bindings/loader.js";
import type { ActorStep, Phase } from "../definition.js";

/** A building block's module has the one role "host". */
export interface BlockActors<Step extends string> {
  host: Record<Step, ActorStep>;
}

export interface Block {
  files: ModuleFiles;
  params?: Record<string, string | number>;
  phases: Phase[];
}

/** Times one step that takes no input, after an untimed one that draws its operands. */
export function timedStep<Step extends string>(prepare: Step, step: Step): Phase<BlockActors<Step>>[] {
  return [
    { name: "prepare", repeats: false, hidden: true, flow: ({ host }) => host[prepare]() },
    { name: "run", repeats: true, flow: ({ host }) => host[step]() },
  ];
}
