import type { Scheme } from "./definition.js";
import { eccDaa } from "./ecc-daa.js";
import { primitive } from "./primitive.js";
import { stern } from "./stern.js";

/** The protocols. The command line, the page, the benchmark and the conformance suite all follow this list. */
export const SCHEMES: readonly Scheme[] = [eccDaa, stern];

export const PRIMITIVES: Scheme = primitive;
