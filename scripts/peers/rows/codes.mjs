import { HASHES } from "../../../dist/schemes/primitives/modules.js";
import { fillerChunks } from "../../../dist/schemes/shared/card-flows.js";
import { Core } from "../../../dist/wasm/bindings/core.js";
import { loadModule } from "../../../dist/wasm/bindings/loader.js";
import { U, X } from "../yardsticks.mjs";

/** @import { Peer, Row } from "../row.mjs" */

const MATRIX_KINDS = ["", "+qc", "+qd"];
const LONG_MESSAGE = 25 * 1024 * 1024;

/** @type {(set: string, must: number, goal: number) => Row[]} */
const identification = (set, must, goal) =>
  MATRIX_KINDS.map((kind) => ({ target: set + kind, phases: ["identify"], peer: U, kind: "cost", must, goal }));

/** @type {Peer} */
const ownHash = {
  name: "our hash of 25 MiB",
  about: "SHA3-256 of the message that this row signs",
  async prepare() {
    const core = await Core.start(await loadModule(HASHES.simd));
    const slot = core.create({ role: "host", params: "", seed: new Uint8Array(32) });
    return () => {
      for (const chunk of fillerChunks(LONG_MESSAGE)) core.step(slot, "absorb", [chunk]);
      core.step(slot, "digest", []);
    };
  },
};

/** @type {Row[]} */
export const ROWS = [
  ...identification("stern/paper-768", 1.5, 0.8),
  ...identification("veron/paper-768", 1.5, 0.8),
  ...identification("cve/paper-144", 0.6, 0.3),
  { target: "stern-sig/modern-1280", phases: ["sign", "verify"], peer: X, kind: "cost", must: 3.5, goal: 2 },
  { target: "cve-sig/modern-256", phases: ["sign", "verify"], peer: X, kind: "cost", must: 1.3, goal: 0.8 },
  {
    target: "stern-sig/modern-1280",
    settings: { messageSize: LONG_MESSAGE },
    phases: ["sign"],
    peer: ownHash,
    kind: "cost",
    must: 1.1,
    goal: 1.02,
  },
];
