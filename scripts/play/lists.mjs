// Measures a party at a tenth of each list's limit and at the limit, and a server with one client and with two.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { MessageChannel } from "node:worker_threads";
import { formatBytes, formatMs } from "../../dist/common/format.js";
import { openStateFile, Party } from "../../dist/node/play.js";
import { admitStrangers, randomLeaks } from "./strangers.mjs";

/** @import { PlayResult, PlayServer, SideOptions } from "../../dist/node/play.js" */
/** @typedef {{ judge: Party, prover: Party, issuer: Party | undefined, path: string }} Parties */
/** @typedef {{ name: string, target: string, as: string, limit: number, fill: (parties: Parties, count: number) => Promise<void> }} List */

const OPENER = fileURLToPath(new URL("open-state.mjs", import.meta.url));
const PATIENT = { timeout: 3600, basename: "shop" };
const LEAKS_AT_ONCE = 10_000;

/** @type {(target: string | undefined, as: string | undefined, path?: string) => Promise<Party>} */
const open = async (target, as, path) =>
  Party.open(target, { as, state: path ? await openStateFile(path) : undefined, onWarning: () => undefined });

/** @type {(server: PlayServer, prover: Party, options?: SideOptions) => Promise<PlayResult>} */
async function meet(server, prover, options = PATIENT) {
  const { port1, port2 } = new MessageChannel();
  const [result] = await Promise.all([server.accept(port1), prover.play(port2, options)]);
  if (!result.accepted) throw new Error(`An honest run failed the check ${result.rejection?.failedCheck}.`);
  return result;
}

/** @type {(work: () => Promise<unknown>) => Promise<number>} */
async function timeMs(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** @type {(issuer: Party) => Promise<Party>} */
async function joinedPlatform(issuer) {
  const platform = await open(issuer.target, "tpm,host");
  await meet(issuer.server({ ...PATIENT, admitAnyone: true }), platform);
  return platform;
}

/** @type {(target: string, as: string, path: string) => Promise<Parties>} */
async function introduce(target, as, path) {
  const judge = await open(target, as, path);
  if (as === "verifier") {
    const issuer = await open(target, "issuer");
    await judge.trust(issuer.exportKey());
    return { judge, issuer, path, prover: await joinedPlatform(issuer) };
  }
  const prover = await open(target, as === "reader" ? "card" : "tpm,host");
  await judge.admit(prover.exportKey());
  return { judge, issuer: undefined, path, prover };
}

/** @type {List["fill"]} */
const admit = ({ judge, prover }, count) => admitStrangers(judge, prover.exportKey(), count - 1);

/** @type {List["fill"]} */
async function revoke({ judge }, count) {
  for (let missing = count; missing > 0; missing -= LEAKS_AT_ONCE) {
    const entries = await randomLeaks(judge.target, Math.min(missing, LEAKS_AT_ONCE));
    await judge.revoke({ ...judge.revocationList(), entries });
  }
}

/** Real orders would take an hour to make, so one is stored under many ids. @type {List["fill"]} */
async function copyOrder({ judge, issuer, path }, count) {
  if (!issuer) return;
  const { attestation } = await meet(judge.server(PATIENT), await joinedPlatform(issuer));
  if (attestation) await issuer.revokeSigner(attestation);
  await judge.revoke(issuer.revocationList());
  await judge.close();
  const state = await openStateFile(path);
  const [, order = []] = [...(await state.read())].find(([name]) => name.startsWith("revocation/")) ?? [];
  const text = Buffer.from(order).toString("latin1");
  const copies = Array.from({ length: count - 1 }, () => {
    const id = randomBytes(32).toString("hex");
    const copy = text.replace(/(?<="subject":")\w{64}/, id);
    return /** @type {const} */ ([`revocation/${id}`, Buffer.from(copy, "latin1")]);
  });
  await state.write(new Map(copies), { erase: false });
  await state.close();
}

/** @type {List[]} */
const LISTS = [
  { name: "members", target: "ecc-daa/bn-cps", as: "issuer", limit: 1_000_000, fill: admit },
  { name: "cards", target: "schnorr/bn-p256", as: "reader", limit: 100_000, fill: admit },
  { name: "keys", target: "ecc-daa/bn-cps", as: "verifier", limit: 100_000, fill: revoke },
  { name: "v-ldaa-keys", target: "v-ldaa/sound", as: "verifier", limit: 20_000, fill: revoke },
  { name: "v-ldaa-orders", target: "v-ldaa/sound", as: "verifier", limit: 2311, fill: copyOrder },
];

/** @type {(list: List, count: number, path: string) => Promise<string>} */
async function measure({ name, target, as, fill }, count, path) {
  const parties = await introduce(target, as, path);
  const fillMs = await timeMs(() => fill(parties, count));
  await Promise.all([parties.judge.close(), parties.issuer?.close()]);
  const { openMs, residentBytes } = JSON.parse(execFileSync(process.execPath, [OPENER, path], { encoding: "utf8" }));
  const judge = await open(undefined, undefined, path);
  const server = judge.server(PATIENT);
  const readyMs = await timeMs(() => server.ready);
  const runMs = await timeMs(() => meet(server, parties.prover));
  await judge.close();
  return (
    `${count} ${name} of ${target}: filled in ${formatMs(fillMs)}, a file of ${formatBytes(statSync(path).size)}, ` +
    `opened in ${formatMs(openMs)} and ${formatBytes(residentBytes)}, ready in ${formatMs(readyMs)}, ` +
    `first run in ${formatMs(runMs)}`
  );
}

/** The revocation list is empty, so each run is one worker's work. @type {() => Promise<string>} */
async function compareClients() {
  const issuer = await open("daa-opt/bn-p638", "issuer");
  const verifier = await open(issuer.target, "verifier");
  await verifier.trust(issuer.exportKey());
  const server = verifier.server(PATIENT);
  const platforms = await Promise.all(
    [0, 1].map(async () => {
      const platform = await Party.open(issuer.target, { as: "tpm,host", workers: 1 });
      await meet(issuer.server({ ...PATIENT, admitAnyone: true }), platform);
      return platform;
    }),
  );
  /** @type {(platform: Party) => Promise<void>} */
  const attestOften = async (platform) => {
    for (let runs = 0; runs < 30; runs++) await meet(server, platform);
  };
  await Promise.all(platforms.map(attestOften)); // warms up
  const inTurn = await timeMs(async () => {
    for (const platform of platforms) await attestOften(platform);
  });
  const atOnce = await timeMs(() => Promise.all(platforms.map(attestOften)));
  await Promise.all([issuer, verifier, ...platforms].map((party) => party.close()));
  return `Two clients: ${formatMs(inTurn)} in turn, and ${formatMs(atOnce)} at once`;
}

/** @type {(names: string[]) => Promise<void>} */
export async function measureLists(names) {
  const known = [...LISTS.map(({ name }) => name), "clients"];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`There is no measurement "${unknown}". Give some of ${known.join(", ")}.`);
  /** @type {(name: string) => boolean} */
  const isWanted = (name) => names.length === 0 || names.includes(name);
  const folder = mkdtempSync(join(tmpdir(), "attestlab-lists-"));
  try {
    for (const list of LISTS.filter(({ name }) => isWanted(name))) {
      for (const count of [Math.round(list.limit / 10), list.limit]) {
        console.log(await measure(list, count, join(folder, `${list.name}-${count}`)));
      }
    }
    if (isWanted("clients")) console.log(await compareClients());
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
