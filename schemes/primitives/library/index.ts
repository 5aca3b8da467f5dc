// attestlab/primitives: the core's own arithmetic, so that a scheme written in TypeScript competes fairly.
export { joinBytes, toHex } from "../../../common/bytes.js";
export { CheckFailed } from "../../../common/errors.js";
export type { Curve, G1, G2, GT, PointGroup, Scalars, TargetGroup } from "./curve-types.js";
export { loadCurve, type CurveName } from "./curves.js";
export { loadHashes, type Hashes } from "./hashes.js";
export type { PrimitiveOptions } from "./library.js";
export { bytesOf, loadIntegers, numberOf, type Integers } from "./numbers.js";
export { loadRing, loadSamplers, type Polynomial, type Ring, type Samplers } from "./rings.js";
