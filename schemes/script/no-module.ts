import { AttestlabError } from "../../wasm/bindings/errors.js";

/** In place of a script's files, for whatever works only with the core. */
export function noModule(scheme: string): never {
  throw new AttestlabError(
    "BAD_ARGUMENT",
    `This needs a WebAssembly module, and ${scheme} is a script, which has none.`,
  );
}
