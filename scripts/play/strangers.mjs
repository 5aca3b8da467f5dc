// Keys that belong to nobody, to fill a party's lists with.
import { randomBytes } from "node:crypto";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { chooseBuild } from "../../dist/wasm/bindings/loader.js";
import { castRoles, startEngine } from "../../dist/workers/cast.js";

/** @import { Party, PartyKey, RevocationList } from "../../dist/node/play.js" */
/** @import { RoleSetup } from "../../dist/wasm/bindings/core.js" */

const POINT_BYTES = 33;
const KEYS_AT_ONCE = 50_000;

/** @type {(name: string, role: string) => Promise<{ engine: Awaited<ReturnType<typeof startEngine>>, setup: RoleSetup }>} */
async function engineFor(name, role) {
  const target = resolveTarget(name);
  const setup = /** @type {RoleSetup} */ (castRoles(target, undefined, (made) => made)[role]);
  return { engine: await startEngine(target, chooseBuild()), setup };
}

/** Makes keys of TPMs, or of cards if `like` is a public key. @type {(like: PartyKey, count: number) => Promise<PartyKey[]>} */
export async function strangersKeys(like, count) {
  const { engine, setup } = await engineFor(like.target, like.name === "public-key" ? "card" : "tpm");
  const length = like.hex.length / 2;
  return Array.from({ length: count }, () => {
    // Thousands of real RSA keys would take an hour, and an issuer cannot tell these from them.
    if (like.target.startsWith("rsa-daa/")) return { ...like, hex: `ff${randomBytes(length - 2).toString("hex")}01` };
    const role = engine.create(setup);
    const made = engine.step(role, "generateKey", []).outcome;
    engine.destroy(role);
    const bytes = made.accepted ? made.bytes.subarray(-length) : []; // a handle may come first
    return { ...like, hex: Buffer.from(bytes).toString("hex") };
  });
}

/** Admits `count` keys. @type {(party: Party, like: PartyKey, count: number) => Promise<void>} */
export async function admitStrangers(party, like, count) {
  const length = like.hex.length / 2;
  // Half of all compressed points decode, and trying them is much quicker than making keys.
  const randomPoint = () => ({ ...like, hex: `02${randomBytes(length - 1).toString("hex")}` });
  const isPoint = length === POINT_BYTES && /^0[23]/.test(like.hex);
  for (let missing = count; missing > 0;) {
    const batch = Math.min(missing, KEYS_AT_ONCE);
    const keys = isPoint ? Array.from({ length: batch }, randomPoint) : await strangersKeys(like, batch);
    missing -= (await party.admitAll(keys)).filter(({ accepted }) => accepted).length;
  }
}

/** The scheme's leaked key must be a bare number. @type {(name: string, count: number) => Promise<RevocationList["entries"]>} */
export async function randomLeaks(name, count) {
  const { engine, setup } = await engineFor(name, "verifier");
  const verifier = engine.create(setup);
  const encodedCount = Buffer.alloc(4);
  encodedCount.writeUInt32BE(Math.min(count, 20_000));
  engine.step(verifier, "revokeRandom", [encodedCount]);
  const list = verifier.lists?.all.get("rogues");
  const entries = Array.from({ length: list?.size ?? 0 }, (_, at) => ({
    kind: "leaked-key",
    parts: [Buffer.from(list?.view(at, 1) ?? []).toString("hex")],
  }));
  return entries.length < count ? [...entries, ...(await randomLeaks(name, count - entries.length))] : entries;
}
