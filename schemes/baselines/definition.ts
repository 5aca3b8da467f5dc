import { schemeOf } from "../catalog/plugins/adapt.js";
import type { Scheme } from "../shared/definition.js";
import ecdsa from "./ecdsa.js";
import mlDsa from "./ml-dsa.js";

export const BASELINES: readonly Scheme[] = [schemeOf(mlDsa), schemeOf(ecdsa)];
