// What is timed against which peer, and the ratios that it must and should reach.
import { load as loadCross } from "../../dist/schemes/cross/roles.js";
import { load as loadEcdsa } from "../../dist/schemes/ecdsa/signing.js";
import { load as loadMlDsa } from "../../dist/schemes/ml-dsa/signing.js";
import { blsPairing, digitalBazaar, mattr, ourBbs } from "./bls.mjs";
import { asBatch, oneByOne, ownVerifying } from "./own-daa.mjs";
import {
  exponentiation,
  hashWasm,
  liboqs,
  LONG_MESSAGE,
  nobleEcdsa,
  ownHash,
  pairing,
  signAndVerify,
  signing,
  U,
  verifying,
  X,
} from "./peers.mjs";

/** @import { Peer } from "./peers.mjs" */

/**
 * A "speedup" is the peer's time over ours, and must reach its bounds. A "cost" is ours over the peer's,
 * and must stay within them.
 * @typedef {object} Row
 * @property {string} target
 * @property {Record<string, number>} [settings]
 * @property {string[]} phases Their times are added, over all roles.
 * @property {Peer["prepare"]} [ours] It is timed in place of the phases, where ours does the peer's own job.
 * @property {Peer} peer
 * @property {"speedup" | "cost"} kind
 * @property {number} must
 * @property {number} goal
 */

/** @type {(kind: Row["kind"]) => (target: string, phases: string[], peer: Peer, must: number, goal: number) => Row} */
const rowOfKind = (kind) => (target, phases, peer, must, goal) => ({ target, phases, peer, kind, must, goal });
const [cost, speedup] = [rowOfKind("cost"), rowOfKind("speedup")];

/** @type {(target: string, load: Parameters<typeof signAndVerify>[0], peer: Peer, must: number, goal: number) => Row} */
const sameJob = (target, load, peer, must, goal) => ({
  ...speedup(target, ["sign", "verify"], peer, must, goal),
  ours: signAndVerify(load),
});

/** @type {(set: Parameters<typeof loadCross>[0], peer: Peer) => Row} */
const crossRow = (set, peer) => sameJob(`cross/${set}`, () => loadCross(set), peer, 1.5, 2.5);

const MATRIX_KINDS = ["", "+qc", "+qd"];

/** @type {Row[]} */
export const ROWS = [
  sameJob("ml-dsa-sig/44", () => loadMlDsa("44"), U, 1.3, 2),
  sameJob("ml-dsa-sig/65", () => loadMlDsa("65"), liboqs("liboqs 65", "createMLDSA65"), 1.3, 2),
  crossRow("rsdp-128-fast", X),
  crossRow("rsdp-128-balanced", liboqs("liboqs RSDP balanced", "createCrossRsdp128Balanced")),
  crossRow("rsdpg-128-fast", liboqs("liboqs RSDP(G) fast", "createCrossRsdpg128Fast")),
  crossRow("rsdpg-128-balanced", liboqs("liboqs RSDP(G) balanced", "createCrossRsdpg128Balanced")),
  sameJob("ecdsa-sig/p256", loadEcdsa, nobleEcdsa, 5, 9),

  ...MATRIX_KINDS.map((kind) => cost(`stern/paper-768${kind}`, ["identify"], U, 1, 0.7)),
  ...MATRIX_KINDS.map((kind) => cost(`veron/paper-768${kind}`, ["identify"], U, 1, 0.7)),
  ...MATRIX_KINDS.map((kind) => cost(`cve/paper-144${kind}`, ["identify"], U, 0.45, 0.28)),
  cost("stern-sig/modern-1280", ["sign", "verify"], X, 3.5, 2),
  cost("cve-sig/modern-256", ["sign", "verify"], X, 1.8, 1),
  {
    target: "stern-sig/modern-1280",
    settings: { messageSize: LONG_MESSAGE },
    phases: ["sign"],
    peer: ownHash,
    kind: "cost",
    must: 1.1,
    goal: 1.02,
  },
  speedup("primitive/sha3-256-1mib", ["run"], hashWasm, 1.2, 1.4),
  speedup("primitive/modexp-2048", ["run"], exponentiation, 2.2, 2.75),
  cost("rsa-daa/2048", ["sign", "verify"], exponentiation, 3.5, 2),

  // A turn's mean counts the aborted attempts too.
  cost("glp/paper", ["identify"], U, 0.45, 0.3),
  cost("glp/paper+hashed", ["identify"], U, 0.45, 0.3),
  cost("bliss/paper", ["identify"], U, 0.2, 0.12),
  cost("dousti-jalili/paper", ["identify"], U, 0.15, 0.08),

  speedup("primitive/pairing-bn-p256", ["run"], pairing, 2.2, 3),
  speedup("ecc-daa/bn-p256", ["sign"], signing, 1.5, 2),
  speedup("ecc-daa/bn-p256", ["verify"], verifying, 2.5, 3.5),
  { ...cost("ecdaa/bn-p256", ["verify"], ownVerifying("ecc-daa"), 1.2, 1), ours: ownVerifying("ecdaa").prepare },
  { ...cost("epid/bn-p256", ["verify"], ownVerifying("ecc-daa"), 2, 1.5), ours: ownVerifying("epid").prepare },
  ...["ecc-daa", "ecdaa"].map((scheme) => ({
    ...speedup(`${scheme}/bn-p256`, ["verify, 64 as a batch"], oneByOne(scheme), 1.8, 2.5),
    ours: asBatch(scheme),
  })),

  speedup("primitive/pairing-bls12-381", ["run"], blsPairing, 1.4, 2),
  { ...speedup("bbs/bls12-381-sha-256", ["prove", "verifyProof"], mattr, 2.5, 5), ours: ourBbs },
  { ...speedup("bbs/bls12-381-sha-256", ["prove", "verifyProof"], digitalBazaar, 15, 35), ours: ourBbs },

  // V-LDAA's `verify` is that of a certificate not seen before.
  cost("v-ldaa/128", ["join"], U, 5, 2.5),
  cost("v-ldaa/128", ["create"], U, 22, 10),
  cost("v-ldaa/128", ["sign"], U, 0.6, 0.3),
  cost("v-ldaa/128", ["verify"], U, 3, 1.5),
  cost("v-ldaa/sound", ["create"], U, 300, 120),
  cost("v-ldaa/sound", ["verify"], U, 60, 25),
];
