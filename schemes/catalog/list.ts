import { BASELINES } from "../baselines/definition.js";
import { bliss } from "../bliss/definition.js";
import { CODE_IDENTIFICATIONS, CODE_SIGNATURES, PLAIN_TWINS } from "../codes/definition.js";
import { daaOpt } from "../daa-opt/definition.js";
import { doustiJalili } from "../dousti-jalili/definition.js";
import { eccDaa } from "../ecc-daa/definition.js";
import { glp } from "../glp/definition.js";
import { primitive } from "../primitives/definition.js";
import { rsaDaa } from "../rsa-daa/definition.js";
import { schnorr } from "../schnorr/definition.js";
import type { Scheme } from "../shared/definition.js";
import { vLdaa } from "../v-ldaa/definition.js";

/** The command line, the page, the benchmark and the conformance suite all follow this list of protocols. */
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
