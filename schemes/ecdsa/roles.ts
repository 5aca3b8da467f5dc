// attestlab/ecdsa
export * from "../shared/exports.js";
export type { KeyPair, Signer, SignerOptions, Verdict } from "../shared/signer-library.js";
export { Card, Reader } from "./identifying.js";
export { load } from "./signing.js";
