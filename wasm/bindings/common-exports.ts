// What every entry point of the package offers beside its own names.
export { setAssetBase } from "./asset-base.js";
export type { Bytes, BytesOrText } from "./bytes.js";
export { AttestlabError, type ErrorCode } from "./errors.js";
export type { Accepted, Field, InspectedValue, Outcome, Rejected, Span } from "./outcome.js";
export type { LoadOptions, Received, RoleOptions } from "./role.js";
