export const HEADER_BYTES = 10;
export const MAX_RESPONSE_BYTES = 4096;

/** TPM 2.0's two tags start with 80, and TPM 1.2's is 00C4. swtpm's control channel answers with a bare error number. */
export function isWhole(response: Buffer): boolean {
  if (response.length >= 4 && response.readUInt16BE() === 0) {
    throw new Error(
      "it answers like swtpm's control channel. Give the socket or the port of --server, not that of --ctrl",
    );
  }
  if (response.length < HEADER_BYTES) return false;
  const size = response.readUInt32BE(2);
  if (size > MAX_RESPONSE_BYTES || size < response.length) throw new Error("what came back is no TPM 2.0 response");
  return size === response.length;
}
