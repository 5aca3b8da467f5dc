import { bbs } from "../bbs/definition.js";
import { bliss } from "../bliss/definition.js";
import { CODE_IDENTIFICATIONS, CODE_SIGNATURES, PLAIN_TWINS } from "../codes/definition.js";
import { cross } from "../cross/definition.js";
import { daaOpt } from "../daa-opt/definition.js";
import { doustiJalili } from "../dousti-jalili/definition.js";
import { eccDaa } from "../ecc-daa/definition.js";
import { ecdaa } from "../ecdaa/definition.js";
import { ecdsa, ecdsaSig } from "../ecdsa/definition.js";
import { epid } from "../epid/definition.js";
import { glp } from "../glp/definition.js";
import { mlDsa, mlDsaSig } from "../ml-dsa/definition.js";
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
  ecdaa,
  epid,
  bbs,
  vLdaa,
  ...CODE_IDENTIFICATIONS,
  glp,
  bliss,
  doustiJalili,
  schnorr,
  mlDsa,
  ecdsa,
  ...CODE_SIGNATURES,
  cross,
  mlDsaSig,
  ecdsaSig,
];

/** The protocols that are played by a script, with no module of the core. */
export const SCRIPTED: readonly Scheme[] = PLAIN_TWINS;

export const PRIMITIVES: Scheme = primitive;
