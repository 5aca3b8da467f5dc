// attestlab/service. It needs Node, so attestlab/ecdaa does not import it.
export * from "../../shared/exports.js";
export type { Pcrs, PcrValues } from "../../shared/tpm2/pcrs.js";
export { parsePcrValues } from "../../shared/tpm2/pcr-file.js";
export { openDevice, type Device, type DeviceOptions, type ReportOptions } from "./device.js";
export { createIssuer, type IssuerOptions, type IssuerService, type MemberStore } from "./issuer.js";
export { MOST_MESSAGE_BYTES, type Refusal } from "./interface.js";
export {
  createVerifier,
  type AnswerOptions,
  type Attested,
  type NonceStore,
  type VerifierOptions,
  type VerifierService,
} from "./verifier.js";
