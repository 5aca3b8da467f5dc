// These have types of our own, since the library's would need Node's in a user's project.
import * as hex from "@exodus/bytes/hex.js";

export const toHex: (bytes: Uint8Array) => string = hex.toHex;
export const fromHex = (digits: string): Uint8Array<ArrayBuffer> => hex.fromHex(digits);
