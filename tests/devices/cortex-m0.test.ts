/** @module-tag full */
// The cards and TPMs on a 32-bit chip. tests/secrets/chip.test.ts compares the bytes of those that are constant time.
import { readFileSync } from "node:fs";
import { chipFigures, fit, run } from "attestlab";
import { describe, expect, test } from "vitest";
import { resolveTarget, withSettings } from "../../dist/schemes/catalog/targets.js";
import { CortexM0 } from "../../dist/workers/chips/cortex-m0/emulator.js";
import { CHIPS, totalCycles } from "../../dist/workers/chips/specification.js";
import { CORTEX_M0 } from "../../scripts/core/chips/cortex-m0.mjs";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { LONG } from "../support/builds.ts";
import { counting } from "../support/bytes.ts";
import { playOnChip } from "../support/chips.ts";

const device = "cortex-m0";
const { ramBytes: RAM_BYTES, clockHz } = CHIPS[device];
const SHIPPED = CORTEX_M0.images.flatMap(({ targets }) => targets);

const playInRealRam = (name) =>
  playOnChip(withSettings(resolveTarget(name), { rounds: 5 }), device, (image) => new CortexM0(image, RAM_BYTES));

describe("with one seed, the chip in its real RAM and WebAssembly send the same bytes", () => {
  test.each([
    ...(LONG ? ["v-ldaa/128", "daa-opt/bn-p638"] : []),
    ...["v-ldaa/toy", "bliss/paper", "glp/paper+hashed", "dousti-jalili/paper"],
    ...["stern/paper-768", "veron/toy+qd", "veron-jkpt/paper-768+qc+parallel", "cve/paper-144+qd", "cve-sig/toy"],
  ])("%s", async (name) => expect((await playInRealRam(name)).transcript.accepted).toBe(true));

  test("and refuse the same", async () => {
    const { players } = await playInRealRam("ecdaa/bn-p256");
    expect(players.tpm.call("commit", [counting(5)]).outcome.accepted).toBe(false);
  });
});

describe("run with the device cortex-m0", () => {
  test("gives the same transcript, with the cycles and the memory of each phase", async () => {
    const emulated = await run("daa-opt", { seed: "m0", device });
    expect(emulated.fingerprint).toBe((await run("daa-opt", { seed: "m0" })).fingerprint);
    const { role, cycles, ramBytes, phaseMemory, flash } = emulated.device;
    expect([role, Object.keys(cycles)]).toEqual(["tpm", ["setup", "join", "sign"]]);
    const spans = emulated.steps
      .filter((step) => step.role === role && step.phase === "sign")
      .flatMap((step) => step.spans);
    expect(spans.reduce((total, { ms }) => total + ms, 0)).toBeCloseTo((1000 * totalCycles(cycles.sign)) / clockHz, 6);
    expect(Math.max(...Object.values(phaseMemory).map((used) => used.ramBytes))).toBe(ramBytes);
    for (const { flashBytes } of Object.values(phaseMemory))
      expect(flashBytes / flash.totalBytes).toSatisfy((share) => share > 0.2 && share < 1);
  });

  test("shows progress, and can be cancelled inside a step", async () => {
    const cancel = new AbortController();
    const running = run("rsa-daa", {
      device,
      signal: cancel.signal,
      onCycles: (cycles) => cycles > 0 && cancel.abort(),
    });
    await expect(running).rejects.toMatchObject({ code: "CANCELLED" });
  });

  test.each([
    ["v-ldaa/256", {}, /v-ldaa\/256 does not fit: it needs at least [\d,]+ B more than the RP2040's 264 KiB of RAM/],
    ["stern/fsb-1024-32", {}, /at least [\d,]+ B more than the RP2040's 264 KiB of RAM/],
    ["stern/modern-1280:n=1408", {}, "There is no Cortex-M0+ firmware for stern/modern-1280:n=1408"],
    ["epid", {}, "There is no Cortex-M0+ firmware for epid/bn-p256"],
    ["stern-ts", {}, "There is no Cortex-M0+ firmware for stern-ts"],
    ["ecdaa", { seed: "x", inspect: true }, "The emulated tpm cannot be inspected"],
    [
      "ecdaa",
      { standIn: { role: "tpm", label: "swtpm", playerFor: () => ({}) } },
      "or swtpm can play the tpm, but not both",
    ],
  ])("refuses %s %j", async (name, options, message) => {
    await expect(run(name, { device, ...options })).rejects.toThrow(message);
  });
});

describe("fit on the chip", () => {
  const options = { device, link: "spi", budget: "1s", seconds: 0.01 };

  test.runIf(LONG)(
    "gives each attestation scheme at 128 bits a verdict or a reason from the figures that ship",
    async () => {
      const onProgress = ({ stage }) => expect(stage).toBe("measuring");
      const { results } = await fit("daa", { ...options, strength: 128, onProgress });
      const verdicts = Object.fromEntries(results.map(({ target, verdict }) => [target.split("/")[0], verdict]));
      expect(verdicts).toMatchObject({ "rsa-daa": "misses", "v-ldaa": "too large", bbs: "no figure" });
      for (const { target, verdict, reason, ramBytes } of results) {
        expect(reason === null, target).toBe(verdict === "fits" || verdict === "misses");
        if (verdict !== "no figure") expect(ramBytes).toBe((await chipFigures(device, target))[0].ramBytes);
      }
    },
  );

  test("gives no share over budget for a step that retries by itself", async () => {
    const { results } = await fit(["ml-dsa/44", "ecdsa"], { ...options, link: "1Mbit/s", maxMiss: "1%" });
    expect(results).toMatchObject([
      { missChance: null, verdict: "no figure", reason: expect.stringContaining("only a typical run") },
      { missChance: 0, verdict: "fits" },
    ]);
  });
});

describe("the figures", () => {
  test("a multiplication of any point of bn-p256 takes at most 12 million cycles", async () => {
    // This TPM signs with one, of a point that the host gives it.
    const [counted] = await chipFigures(device, "daa-opt/bn-p256", { afresh: true });
    expect(totalCycles(counted.phases.sign.mean)).toBeLessThanOrEqual(12e6);
    expect(totalCycles(counted.phases.sign.mean)).toBeGreaterThan(1500 * 128 * 4); // the products of halves alone
  });

  test("the peak is the least RAM in which the role runs", async () => {
    const { ramBytes } = (await run("schnorr", { seed: "chip", device })).device;
    const playIn = (bytes) => playOnChip(resolveTarget("schnorr"), device, (image) => new CortexM0(image, bytes));
    expect((await playIn(ramBytes)).transcript.accepted).toBe(true);
    await expect(playIn(ramBytes - 16)).rejects.toThrow("its stack ran into its heap");
  });

  test("every TPM fits but those of V-LDAA's larger sets, which say by how much they do not", async () => {
    const tooLarge = (await chipFigures(device, ["*daa*/*", "epid/*"])).filter(({ shortfall }) => shortfall);
    expect(tooLarge.map(({ target }) => target).sort()).toEqual(["v-ldaa/256", "v-ldaa/sound"]);
    for (const { ramBytes, shortfall, phases } of tooLarge)
      expect([shortfall.bytes, phases]).toEqual([ramBytes - RAM_BYTES, {}]);
  });

  test("V-LDAA's TPM wipes deeper into its stack than any step reaches", async () => {
    const [{ phaseMemory }] = await chipFigures(device, "v-ldaa/128");
    expect(phaseMemory.revoke.ramBytes).toBeGreaterThan(phaseMemory.sign.ramBytes);
  });

  test.each(LONG ? SHIPPED : ["ml-dsa/44", "glp/modern-1024"])(
    "those that ship for %s are what the emulator counts",
    { timeout: 3_600_000 },
    async (name) => expect(await chipFigures(device, name)).toEqual(await chipFigures(device, name, { afresh: true })),
  );

  test("those of another basename or number of rounds are emulated, and a revocation list changes none", async () => {
    const cyclesOf = async (name, options) => {
      const [{ phases }] = await chipFigures(device, name, options);
      return totalCycles((phases.sign ?? phases.identify).mean);
    };
    expect((await cyclesOf("ecdaa/bn-p256", { basename: null })) / (await cyclesOf("ecdaa/bn-p256"))).toBeCloseTo(
      1 / 3,
      1,
    );
    expect((await cyclesOf("stern/paper-768", { rounds: 7 })) / (await cyclesOf("stern/paper-768"))).toBeCloseTo(
      7 / 28,
      1,
    );
    const onProgress = () => expect.unreachable();
    expect(await cyclesOf("rsa-daa/3072", { revoked: 100, onProgress })).toBe(await cyclesOf("rsa-daa/3072"));
  });

  test("the manual quotes them", async () => {
    const section = readFileSync(fromRoot("docs/reference/figures.md"), "utf8")
      .split("## The Cortex-M0+")[1]
      .split("\n## ")[0];
    const rows = [...section.matchAll(/^\| `(\S+)` +\|(.*)\|$/gm)];
    expect(rows.length).toBeGreaterThan(20);
    for (const [, name, cells] of rows) {
      const [{ phases, ramBytes, flash }] = await chipFigures(device, name);
      const millions = (phase) => (phase ? (totalCycles(phase.mean) / 1e6).toFixed(1) : "–");
      const use = [phases.join ?? phases.keygen, phases.sign ?? phases.identify].map(millions);
      const quoted = cells.split("|").map((cell) => cell.trim().replaceAll(",", ""));
      expect(quoted, name).toEqual([...use, ...[ramBytes, flash.totalBytes].map((bytes) => (bytes / 1024).toFixed(1))]);
    }
  });
});
