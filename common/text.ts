// Text from the bytes of a file.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Reads UTF-8, or whatever a byte order mark names. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);

/** Completes an error about a file whose text has a NUL in it. */
export const LIKELY_UTF_16 = "it is not UTF-8 text, and may be UTF-16 without a byte order mark. Save it as UTF-8";
