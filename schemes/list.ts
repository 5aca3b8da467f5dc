import { BASELINES } from "./baselines/list.js";
import { bliss } from "./bliss.js";
import { CODE_IDENTIFICATIONS, CODE_SIGNATURES } from "./codes/definitions.js";
import { PLAIN_TWINS } from "./codes/plain-twins.js";
import { daaOpt } from "./daa-opt.js";
import type { Scheme } from "./definition.js";
import { doustiJalili } from "./dousti-jalili.js";
import { eccDaa } from "./ecc-daa.js";
import { glp } from "./glp.js";
import { primitive } from "./primitive.js";
import { rsaDaa } from "./rsa-daa.js";
import { schnorr } from "./schnorr.js";
import { vLdaa } from "./v-ldaa/definition.js";

/** The protocols. The command line, the page, the benchmark and the conformance suite all follow this list. */
export const SCHEMES: readonly Scheme[] = [
  eccDaa,
  rsaDaa,
  daaOpt,
  vLdaa,
  ...CODE_IDENTIFICATIONS,
  glp,
  bliss,
  doustiJalili,
  schnorr,
  ...CODE_SIGNATURES,
];

/** The protocols that are played by a script, with no module of the core. */
export const SCRIPTED: readonly Scheme[] = [...BASELINES, ...PLAIN_TWINS];

export const PRIMITIVES: Scheme = primitive;
