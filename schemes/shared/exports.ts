// What every entry point of the package offers beside its own names.
export { setAssetBase } from "../../wasm/bindings/asset-base.js";
export type { Bytes, BytesOrText } from "../../common/bytes.js";
export { AttestlabError, type ErrorCode } from "../../common/errors.js";
export type {
  Accepted,
  Field,
  InspectedValue,
  Outcome,
  Received,
  Rejected,
  Span,
} from "../../wasm/bindings/outcome.js";
export type { LoadOptions, RoleOptions } from "../../wasm/bindings/role.js";
