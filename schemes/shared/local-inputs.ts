import { viewBytesOrText, type BytesOrText } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import type { LocalInputs } from "./definition.js";

export const DEFAULT_MESSAGE = "attestlab";
export const DEFAULT_BASENAME = "verifier.example";

const MAX_LOCAL_INPUT_BYTES = 1024 * 1024;

export const INPUT_OPTIONS = {
  /** A scheme that signs takes this message, of at most 1 MiB. */
  message: opt.unchecked<BytesOrText>(),
  /** Attestation takes a basename of at most 1 MiB. Null means none, so that the signature cannot be linked. */
  basename: opt.unchecked<BytesOrText | null>(),
};

export type InputOptions = opt.OptionsOf<typeof INPUT_OPTIONS>;

function copyInput(value: BytesOrText, name: string): Uint8Array {
  const bytes = viewBytesOrText(value, name);
  if (bytes.length > MAX_LOCAL_INPUT_BYTES) {
    throw new AttestlabError("LIMIT", `The ${name} has ${bytes.length} bytes, and the limit is 1 MiB.`);
  }
  return bytes.slice();
}

export function localInputs({ message = DEFAULT_MESSAGE, basename = DEFAULT_BASENAME }: InputOptions): LocalInputs {
  return {
    message: copyInput(message, "message"),
    basename: basename === null ? undefined : copyInput(basename, "basename"),
  };
}
