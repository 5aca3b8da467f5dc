import { CODE_IDENTIFICATIONS, CODE_SIGNATURES } from "./codes/definitions.js";
import type { Scheme } from "./definition.js";
import { eccDaa } from "./ecc-daa.js";
import { primitive } from "./primitive.js";
import { schnorr } from "./schnorr.js";

/** The protocols. The command line, the page, the benchmark and the conformance suite all follow this list. */
export const SCHEMES: readonly Scheme[] = [eccDaa, ...CODE_IDENTIFICATIONS, schnorr, ...CODE_SIGNATURES];

export const PRIMITIVES: Scheme = primitive;
