import { bigEndian, fieldOf, join, withField } from "./bytes.ts";

/** Takes a byte off the nonce in a TPM's response, as a chip does whose nonce starts with a zero. */
export function withShortNonce(message) {
  const resized = (name, bytes) =>
    withField({ ...message, bytes }, name, bigEndian(Buffer.from(fieldOf(message, name)).readUInt32BE() - 1, 4));
  const bytes = resized("parameterSize", resized("size", message.bytes));
  const nonce = fieldOf(message, "nT").slice(3);
  return withField({ ...message, bytes }, "nT", join(bigEndian(nonce.length, 2), nonce));
}
