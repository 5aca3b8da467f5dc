import { createSHA3 } from "hash-wasm";

/** @import { Peer, Row } from "../row.mjs" */

/** @type {Peer} */
const peer = {
  name: "hash-wasm",
  about: "SHA3-256 of 1 MiB",
  async prepare() {
    const sha3 = await createSHA3(256);
    const mebibyte = Uint8Array.from({ length: 1024 * 1024 }, (_, at) => at);
    return () => void sha3.init().update(mebibyte).digest("binary");
  },
};

/** @type {Row[]} */
export const ROWS = [
  { target: "primitive/sha3-256-1mib", phases: ["run"], peer, kind: "speedup", must: 1, goal: 1.25 },
];
