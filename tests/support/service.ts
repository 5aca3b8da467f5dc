// attestlab/service with its stores in memory, and two genuine TPMs of one maker for its devices.
import { randomBytes } from "node:crypto";
import { load } from "attestlab/ecdaa";
import { openRealTpm } from "attestlab/real-tpm";
import { createIssuer, createVerifier, openDevice, parsePcrValues } from "attestlab/service";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, vi } from "vitest";
import { startWorkshop } from "./genuine-tpm.ts";

export const QUIET = { onWarning() {} };
export const SHOP = { pcrs: [0, 7], basename: "shop" };

/** `good` is the registers of `chip` after an honest boot. */
async function startTpms(workshop) {
  const [chip, other] = [await workshop.makeTpm("chip", "maker"), await workshop.makeTpm("other", "maker")];
  const good = parsePcrValues(chip.tool("pcrread", "sha1:7+sha256:0,7"));

  async function startService({ set = undefined, ...ofIssuer } = {}) {
    const { publicKey: issuerKey, secretKey } = (await load(set)).generateKey();
    const [bound, spent, sealingKey] = [new Map(), new Set(), randomBytes(32)];
    const members = { bind: (id, key) => bound.get(id) ?? (bound.set(id, key), key) };
    const nonces = { spend: async (nonce) => !spent.has(nonce) && Boolean(spent.add(nonce)) };
    const issuer = await createIssuer({
      set,
      secretKey,
      sealingKey,
      roots: chip.roots,
      members,
      ...QUIET,
      ...ofIssuer,
    });
    const verifierWith = (options = {}) =>
      createVerifier({ set, issuerKey, sealingKey, nonces, pcrs: good, basename: "shop", ...QUIET, ...options });

    async function deviceOn(where, { endorsementKey = undefined, ...options } = {}) {
      const tpm = await openRealTpm(where.socket, { endorsementKey });
      onTestFinished(() => tpm.close());
      return { tpm, ...(await openDevice({ set, tpm, issuerKey, ...QUIET, ...options })) };
    }
    /** Gives the device's state, or the name of the check that refused it. */
    async function enrol(device) {
      const asked = issuer.challenge(await device.startJoin());
      const issued = asked.accepted ? await issuer.issue(await device.answerJoin(asked.challenge)) : asked;
      return issued.accepted ? device.finishJoin(issued.credential) : issued.failedCheck;
    }
    async function member(where = chip, options = {}) {
      const device = await deviceOn(where, options);
      const state = await enrol(device);
      expect(state).toBeInstanceOf(Uint8Array);
      return { ...device, state };
    }
    return { issuer, issuerKey, secretKey, sealingKey, bound, spent, verifierWith, deviceOn, enrol, member };
  }

  return { workshop, chip, other, good, startService };
}

/** Starts the TPMs before a suite and hands them to `receive`. After each test the chip must be empty, and reboots. */
export function useTpms(receive) {
  let workshop, tpms;
  beforeAll(async () => {
    workshop = startWorkshop();
    tpms = await startTpms(workshop);
    receive(tpms);
  });
  afterAll(() => workshop.close());
  afterEach(async () => {
    vi.useRealTimers();
    expect(tpms.chip.loaded()).toBe("");
    await tpms.chip.reboot();
  });
}
