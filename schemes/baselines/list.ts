import type { Scheme } from "../definition.js";
import { schemeOf } from "../plugins/adapt.js";
import ecdsa from "./ecdsa.js";
import mlDsa from "./ml-dsa.js";

export const BASELINES: readonly Scheme[] = [schemeOf(mlDsa), schemeOf(ecdsa)];
