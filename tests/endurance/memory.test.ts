/** @module-tag full */
// Long use leaves memory flat. tests/conformance/memory.test.ts holds each module's heap in the short suite.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Party, run } from "attestlab";
import { describe, expect, test } from "vitest";
import { resolveTarget, withSettings } from "../../dist/schemes/catalog/targets.js";
import { LocalRole } from "../../dist/wasm/bindings/local-role.js";
import { startEngine } from "../../dist/workers/cast.js";
import { LONG } from "../support/builds.ts";
import { playOn } from "../support/play.ts";
import { meet, openParty, PATIENT } from "../support/sides.ts";

const MIB = 1024 * 1024;

/** How many of every hundred rounds of endings each takes. The slow ones come seldom. */
const MIX = {
  "stern/toy": 30,
  "veron/toy": 20,
  "cve/toy": 20,
  "stern-sig/toy": 10,
  schnorr: 15,
  glp: 3,
  "ecc-daa": 1,
  "daa-opt": 1,
};

/** Each alters the last message, which is always checked. */
const ENDINGS = {
  accepted: () => undefined,
  rejected: (bytes) => bytes.map((byte) => byte ^ 1),
  malformed: (bytes) => new Uint8Array(bytes.length + 3000),
  cancelled() {
    throw new Error("cancelled");
  },
};

async function memoryInUse() {
  setFlagsFromString("--expose-gc");
  // Buffers and ended workers are released a turn after their collection.
  for (let pass = 0; pass < 4; pass++) {
    runInNewContext("gc")();
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  const { heapUsed, external, rss } = process.memoryUsage();
  return { held: heapUsed + external, rss };
}

/** The first tenth warms up. What is held must then stay within `heldBytes`; the allocator's own slack is looser. */
async function expectFlat(count, heldBytes, work) {
  let before;
  for (let at = 0; at < count; at++) {
    if (at === count / 10) before = await memoryInUse();
    await work(at);
  }
  const after = await memoryInUse();
  const growth = { held: after.held - before.held, rss: after.rss - before.rss };
  console.log(`${expect.getState().currentTestName}: growth in bytes`, growth);
  expect(growth.held).toBeLessThan(heldBytes);
  expect(growth.rss).toBeLessThan(96 * MIB);
}

describe.runIf(LONG)("memory stays flat", { timeout: 1_800_000 }, () => {
  test("over 100,000 accepted, rejected, malformed and cancelled runs", async () => {
    const venues = [];
    for (const [name, share] of Object.entries(MIX)) {
      const target = withSettings(resolveTarget(name), { rounds: 2 });
      const core = await startEngine(target, "simd");
      const recorded = { player: (setup) => new LocalRole(core, setup) };
      await playOn(recorded, target);
      const { heapBytes, stackPointer } = core.memoryUse();
      venues.push(...Array(share).fill({ target, recorded, core, atRest: { heapBytes, stackPointer } }));
    }
    const seen = { true: 0, false: 0, cancelled: 0 };
    await expectFlat(25_000, 2 * MIB, async (at) => {
      const { target, recorded } = venues[at % venues.length];
      let last = -1;
      for (const ending of Object.values(ENDINGS)) {
        const tamper = ({ bytes }, index) => (index === last ? ending(bytes) : undefined);
        const result = await playOn(recorded, target, { seed: `${at}`, tamper }).catch((error) => error);
        if (last < 0) last = result.messages.length - 1;
        seen[result.accepted ?? result.message]++;
      }
    });
    expect(seen).toEqual({ true: 25_000, false: 50_000, cancelled: 25_000 });
    for (const { core, atRest } of venues) expect(core.memoryUse()).toMatchObject(atRest);
  });

  test("over 200 runs with workers of their own, a quarter of them aborted", async () => {
    const shared = new AbortController().signal;
    await expectFlat(200, MIB, async (at) => {
      const [name, ending] = Object.entries(ENDINGS)[at % 4];
      const own = new AbortController();
      const options =
        name === "cancelled"
          ? { signal: own.signal, onProgress: () => own.abort() }
          : { signal: shared, tamper: ({ bytes }, index) => (index === 3 ? ending(bytes) : undefined) };
      const result = await run("schnorr", options).catch((error) => error);
      expect(result.accepted ?? result.code).toBe(name === "cancelled" ? "CANCELLED" : name === "accepted");
    });
  });

  test("in a server, over 3,000 clients of which a third hang up", async () => {
    const server = (await openParty("schnorr", "reader")).server({ ...PATIENT, admitAnyone: true });
    const card = await Party.open("schnorr", { as: "card", onWarning() {} });
    await expectFlat(3000, 2 * MIB, async (at) => {
      const abort = new AbortController();
      const onMessage = ({ name }) => at % 3 === 2 && name === "commitment" && abort.abort();
      const [served] = await meet(server, card, { signal: abort.signal, onMessage });
      expect(served.accepted === true).toBe(at % 3 !== 2);
    });
    expect(server.pending).toBe(0);
    await card.close();
  });
});
