import type { Scheme } from "./definition.js";
import { SCHEMES } from "./list.js";

/** Every protocol that a name can reach: those of the core, those written in TypeScript, and this thread's plug-ins. */
export function allSchemes(): readonly Scheme[] {
  return SCHEMES;
}
