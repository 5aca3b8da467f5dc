// Times a join with an issuer of 10 members and with one of 1,000,000, over loopback and with the state on disk.
import { copyFileSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatBytes, formatMs } from "../../dist/common/format.js";
import { openStateFile, Party } from "../../dist/node/play.js";
import { openLoopback } from "../../dist/node/sockets/loopback.js";
import { admitStrangers } from "./strangers.mjs";

/** The members weigh most in the quickest set. */
const DEFAULT_TARGETS = ["ecc-daa/bn-cps"];

const SIZES = [10, 1_000_000];
const ROUNDS = 3;

const onWarning = () => undefined;

/** @typedef {import("../../dist/node/play.js").PartyKey} PartyKey */
/** @typedef {Map<string, Uint8Array>} Entries */

/** @type {(entries: Entries) => import("../../dist/node/play.js").StateStore} */
function storeOver(entries) {
  return {
    name: "memory",
    read: () => entries,
    write: (changed) => changed.forEach((bytes, name) => entries.set(name, bytes)),
    close: () => undefined,
  };
}

/** @type {(path: string, target?: string) => Promise<Party>} */
async function openIssuer(path, target) {
  return Party.open(target, { as: "issuer", state: await openStateFile(path), onWarning });
}

/**
 * Makes ten platforms that are ready to join, and for each size an issuer that has admitted them last.
 * @type {(target: string, folder: string) => Promise<Entries[]>}
 */
async function prepare(target, folder) {
  const issuer = await openIssuer(join(folder, "blank"), target);
  const [states, keys] = [/** @type {Entries[]} */ ([]), /** @type {PartyKey[]} */ ([])];
  while (states.length < Math.min(...SIZES)) {
    const entries = new Map();
    const platform = await Party.open(target, { as: "tpm,host", state: storeOver(entries), onWarning });
    await platform.trust(issuer.exportKey());
    states.push(entries);
    keys.push(platform.exportKey());
  }
  await issuer.close();
  for (const size of SIZES) {
    copyFileSync(join(folder, "blank"), join(folder, `${size}`));
    const filled = await openIssuer(join(folder, `${size}`));
    await admitStrangers(filled, /** @type {PartyKey} */ (keys[0]), size - keys.length);
    await filled.admitAll(keys);
    if ((await filled.members()).length !== size) throw new Error(`The issuer did not admit ${size} keys.`);
    await filled.close();
  }
  return states;
}

/**
 * Returns the mean for each size. The sizes take turns, and every timed join is a platform's first.
 * @type {(states: Entries[], folder: string) => Promise<number[]>}
 */
async function timeRound(states, folder) {
  const sides = [];
  for (const size of SIZES) {
    copyFileSync(join(folder, `${size}`), join(folder, `${size}.serving`));
    const issuer = await openIssuer(join(folder, `${size}.serving`));
    sides.push({ issuer, loopback: await openLoopback(issuer.server()), totalMs: 0 });
  }
  for (const [at, entries] of states.entries()) {
    for (const side of sides) {
      const platform = await Party.open(undefined, { state: storeOver(new Map(entries)), onWarning });
      const { ms } = await side.loopback.play(platform, { phases: "join" });
      if (at > 0) side.totalMs += ms; // the first starts the workers
    }
  }
  for (const { issuer, loopback } of sides) {
    loopback.close();
    await issuer.close();
  }
  return sides.map(({ totalMs }) => totalMs / (states.length - 1));
}

/** @type {(targets: string[]) => Promise<void>} */
export async function compareJoins(targets) {
  for (const target of targets.length > 0 ? targets : DEFAULT_TARGETS) {
    const folder = mkdtempSync(join(tmpdir(), "attestlab-joins-"));
    try {
      const states = await prepare(target, folder);
      await timeRound(states, folder); // warms up
      let [few, many] = [0, 0];
      for (let round = 0; round < ROUNDS; round++) {
        const [withFew = 0, withMany = 0] = await timeRound(states, folder);
        few += withFew / ROUNDS;
        many += withMany / ROUNDS;
      }
      const file = formatBytes(statSync(join(folder, "1000000")).size);
      console.log(
        `${target}: a join takes ${formatMs(few)} with 10 members and ${formatMs(many)} with 1,000,000, ` +
          `${(many / few).toFixed(2)} times as long (measured). The larger state file has ${file}.`,
      );
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}
