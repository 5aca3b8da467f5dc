/** @module-tag full */
// The cards on an 8-bit chip, with a 16-bit int and 16 KiB of RAM.
import { readFileSync } from "node:fs";
import { avrFigures, run } from "attestlab";
import { describe, expect, test } from "vitest";
import { resolveTarget, selectTargets, withSettings } from "../../dist/schemes/catalog/targets.js";
import { localInputs } from "../../dist/schemes/shared/local-inputs.js";
import { LocalRole } from "../../dist/wasm/bindings/local-role.js";
import { ChipPlayer } from "../../dist/workers/chips/chip-player.js";
import { Avr } from "../../dist/workers/chips/avr/emulator.js";
import { hasFirmware, loadFirmware } from "../../dist/workers/chips/firmware.js";
import { CHIPS, totalCycles } from "../../dist/workers/chips/specification.js";
import { castRoles, startEngine } from "../../dist/workers/cast.js";
import { recordRun } from "../../dist/workers/transcript.js";
import { AVR } from "../../scripts/core/chips/avr.mjs";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { LONG } from "../support/builds.ts";
import { counting } from "../support/bytes.ts";
import { playOnChip } from "../support/chips.ts";

const SHIPPED = AVR.images.flatMap(({ targets }) => targets);

const playOnBoth = (target, seed, ramBytes = CHIPS.avr.ramBytes) =>
  playOnChip(target, "avr", (image) => new Avr(image, ramBytes), { seed });

/** The first seed whose run passes the test, since each attempt or round takes the emulator a while. */
async function seedWhere(target, isWanted) {
  const engine = await startEngine(target, "simd");
  for (let tried = 0; tried < 1000; tried++) {
    const players = castRoles(target, `${tried}`, (setup) => new LocalRole(engine, setup));
    const { messages } = await recordRun(target, players, localInputs({}));
    for (const player of Object.values(players)) player.stop();
    if (isWanted(messages)) return `${tried}`;
  }
  throw new Error(`No seed gives the wanted run of ${target.name}.`);
}

const named = (messages, wanted) => messages.filter(({ name }) => name === wanted);

describe("with one seed, the AVR and WebAssembly send the same bytes", () => {
  test.each([
    ["glp/paper", 1],
    ["glp/paper+hashed", 0],
    ["bliss/paper", LONG ? 1 : 0],
    ["dousti-jalili/paper", 1],
    ["dousti-jalili/exact", 0],
  ])("%s, with %i aborts", async (name, aborts) => {
    const target = resolveTarget(name);
    const seed = await seedWhere(target, (messages) => named(messages, "abort").length === aborts);
    expect((await playOnBoth(target, seed)).transcript.accepted).toBe(true);
  });

  const few = [
    "stern",
    "stern+qc",
    "veron",
    "veron/modern-1280+qd",
    "veron-jkpt+qc",
    "cve",
    "cve/modern-256+qc",
    "cve/toy+qd",
  ];
  const binary = ["stern", "veron", "veron-jkpt"].flatMap((name) => [`${name}/paper-768*`, `${name}/modern-1280*`]);
  const many = selectTargets([...few, ...binary, "stern/toy*", "cve/paper-144*", "cve/modern-256+qd"])
    .filter((target) => hasFirmware(target, "avr"))
    .map(({ name }) => name);

  test.each(LONG ? many : few)("%s, under every challenge", async (name) => {
    const kinds = name.startsWith("cve") ? 2 : 3;
    const target = withSettings(resolveTarget(name), { rounds: kinds });
    const seed = await seedWhere(
      target,
      (messages) => new Set(named(messages, "challenge").map(({ hex }) => hex)).size === kinds,
    );
    expect((await playOnBoth(target, seed)).transcript.accepted).toBe(true);
  });

  const blocks = ["ntt-128", "ntt-512-wide", ...(LONG ? ["ntt-256", "ntt-512", "gaussian-512", "lp-lwe-decrypt"] : [])];

  test.each(blocks)("primitive/%s", async (name) => {
    // Only this test reads the operands out, which takes more RAM than the work itself.
    const { players } = await playOnBoth(resolveTarget(`primitive/${name}`), "blocks", 2 * CHIPS.avr.ramBytes);
    expect(players.host.call("result", []).outcome.bytes.length).toBeGreaterThan(500);
  });

  test("and refuse the same", async () => {
    const { players } = await playOnBoth(resolveTarget("dousti-jalili"), "refusals");
    players.card.call("commit", []);
    expect(players.card.call("answer", [counting(5)]).outcome).toEqual({ accepted: false, failedCheck: "length" });
  });
});

test("misuse of the chip is the core's typed error, and input past its memory is refused", async () => {
  const target = resolveTarget("cve/toy");
  const setup = castRoles(target, "misuse", (each) => each).card;
  const card = new ChipPlayer(new Avr((await loadFirmware(target, "avr")).image, CHIPS.avr.ramBytes), setup);
  expect(() => card.call("commit", [])).toThrow(expect.objectContaining({ code: "OUT_OF_ORDER", step: "commit" }));
  expect(() => card.call("respond", [counting(20_000)])).toThrow(expect.objectContaining({ code: "NO_MEMORY" }));
  expect(() => card.call("respond", [counting(70_000)])).toThrow(expect.objectContaining({ code: "LIMIT" }));
  expect(card.call("generateKey", []).outcome.name).toBe("public-key");
});

describe("run with the device avr", () => {
  test("gives the same transcript, with cycles that add up", async () => {
    const emulated = await run("dousti-jalili", { seed: "avr", device: "avr" });
    expect(emulated.fingerprint).toBe((await run("dousti-jalili", { seed: "avr" })).fingerprint);
    const cardSpans = emulated.steps.filter(({ role }) => role === "card").flatMap(({ spans }) => spans);
    const { cycles, ramBytes, flash } = emulated.device;
    const ms = cardSpans.reduce((total, span) => total + span.ms, 0);
    expect(ms).toBeCloseTo((totalCycles(cycles.keygen) + totalCycles(cycles.identify)) / 20_000, 6);
    expect(ramBytes).toBeGreaterThan(4096);
    const { totalBytes, ...parts } = flash;
    expect(parts).toMatchObject({ systemParameterBytes: 2 * 20 * 128, privateKeyBytes: 32 });
    expect(Object.values(parts).reduce((total, bytes) => total + bytes)).toBe(totalBytes);
  });

  test("shows progress, and can be cancelled inside a step", async () => {
    const cancel = new AbortController();
    const running = run("bliss", {
      device: "avr",
      signal: cancel.signal,
      onCycles: (cycles) => cycles > 0 && cancel.abort(),
    });
    await expect(running).rejects.toMatchObject({ code: "CANCELLED" });
  });

  test.each([
    ["stern/fsb-1024-32", {}, /at least [\d,]+ B more than the ATmega1284P's 128 KiB of flash/],
    ["cve/modern-256", {}, /at least [\d,]+ B more than the ATmega1284P's 16 KiB of RAM/],
    ["schnorr", {}, "There is no AVR firmware for schnorr"],
    ["glp", { device: "java-card" }, "Profiles are for fit"],
    ["glp", { seed: "x", inspect: true }, "cannot be inspected"],
  ])("refuses %s %j", async (name, options, message) => {
    await expect(run(name, { device: "avr", ...options })).rejects.toThrow(message);
  });
});

describe("the figures", () => {
  test("the length-256 transform takes at most 200,000 cycles", async () => {
    const [counted] = await avrFigures("primitive/ntt-256", { afresh: true });
    expect(totalCycles(counted.phases.run.mean)).toBeLessThanOrEqual(200_000);
    expect(counted.phases.run.mean.rest).toBeGreaterThan(1024 * 20); // each butterfly has ten multiplications
    expect(await avrFigures("primitive/ntt-256")).toEqual([counted]);
  });

  test.each([
    ["glp", 2700],
    ["bliss", 604],
    ["dousti-jalili", 206],
  ])("apart from hashing, %s takes at most half of the paper's %i ms", async (name, paperMs) => {
    const [{ phases }] = await avrFigures(name);
    expect(phases.identify.mean.rest / 32_000).toBeLessThanOrEqual(paperMs / 2);
  });

  test("hashing is a whole number of permutations", async () => {
    const [{ phases }] = await avrFigures("dousti-jalili");
    const permutation = phases.identify.base.hashing / 3; // the card's 320 bytes of coins span three blocks
    for (const figures of await avrFigures(SHIPPED)) {
      expect(figures.shortfall).toBeNull();
      for (const { base } of Object.values(figures.phases)) expect(base.hashing % permutation).toBe(0);
    }
  });

  test.each(LONG ? SHIPPED : ["dousti-jalili"])("those that ship for %s are what the emulator counts", async (name) => {
    const fractions = [];
    const counted = await avrFigures(name, { afresh: true, onProgress: ({ fraction }) => fractions.push(fraction) });
    expect(await avrFigures(name)).toEqual(counted);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBeGreaterThan(0);
  });

  test("the manual quotes them", async () => {
    const rows = [
      ...readFileSync(fromRoot("docs/reference/figures.md"), "utf8").matchAll(
        /^\| `(\S+)` +\| +([\d,]+) \| +([\d,]+) \|/gm,
      ),
    ];
    expect(rows.length).toBeGreaterThan(15);
    for (const [, name, ...quoted] of rows) {
      const [{ phases, ramBytes, flash }] = await avrFigures(name);
      const { hashing, rest } = (phases.identify ?? phases.run).mean;
      const expected = [`${hashing} ${rest}`, `${ramBytes} ${flash.lookupTableBytes}`];
      expect(expected, name).toContain(quoted.join(" ").replaceAll(",", ""));
    }
  });

  test("a card that does not fit says by how much", async () => {
    const [{ ramBytes, shortfall, phases }] = await avrFigures("cve/modern-256");
    expect(ramBytes).toBeGreaterThan(128 * 128);
    expect({ shortfall, phases }).toEqual({
      shortfall: { memory: "RAM", bytes: ramBytes - 16_384, atLeast: false },
      phases: {},
    });
  });
});
