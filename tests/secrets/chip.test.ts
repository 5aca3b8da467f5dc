/** @module-tag full */
// Every target that is labelled constant time is so in the Cortex-M0+'s firmware too, and sends the same bytes there.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { describeTarget, resolveTarget, selectTargets, withSettings } from "../../dist/schemes/catalog/targets.js";
import { CortexM0 } from "../../dist/workers/chips/cortex-m0/emulator.js";
import { hasFirmware, loadFirmware } from "../../dist/workers/chips/firmware.js";
import { totalCycles } from "../../dist/workers/chips/specification.js";
import { filesBelow, fromRoot } from "../../scripts/lib/paths.mjs";
import { digestOf } from "../../scripts/lib/stamp.mjs";
import { hasPassed, recordPass } from "../../scripts/test/cache.mjs";
import { LONG } from "../support/builds.ts";
import { withBasenames } from "../support/cases.ts";
import { playOnChip, thumbImage } from "../support/chips.ts";
import { WatchedChip } from "./chip/watched-chip.ts";

const RAM_BYTES = 1024 * 1024;
const FEW_ROUNDS = { rounds: 5 };

/** With this seed RSA-DAA's search for primes ends early. It is not judged, and can take an hour to follow. */
const SEED = "chip 111";

/** These take minutes each, and are the code of a quicker target with other lengths, or with more rounds. */
const SLOW = /^rsa-daa|p638|-(balanced|small)$|-sig.*\+q/;

const OWN_FILES = ["tests/secrets/chip.test.ts", ...filesBelow("tests/secrets/chip"), ...filesBelow("workers/chips")];

const labelled = selectTargets("*").filter(
  (target) => describeTarget(target).traits.constantTime && hasFirmware(target, "cortex-m0"),
);

/** Gives each leak's step and address. arm-none-eabi-addr2line finds that in build/cortex-m0. */
async function leaksOf(target, inputs) {
  const leaks = [];
  function afterStep(step, chip) {
    const isExempt = step === "generateKey" && target.scheme.binding.searchesForPrimes;
    for (const [address, kind] of isExempt ? [] : chip.leaks) leaks.push(`${step}: ${kind} at ${address.toString(16)}`);
    chip.leaks.clear();
  }
  const start = (image) => new WatchedChip(image, RAM_BYTES);
  const { chip, transcript } = await playOnChip(target, "cortex-m0", start, { seed: SEED, inputs, afterStep });
  expect([transcript.accepted, chip.classifiedBytes > 0]).toEqual([true, true]);
  return leaks;
}

describe("the watched chip", () => {
  // These mark the first word of RAM as secret, and load it into r0.
  const SECRET = [0x60fe, 0x2004, 0x6138, 0x6830];

  test.each([
    ["a branch on a secret", [0x2800, 0xd0ff], ["branch"]],
    ["a branch on a carry that a secret made", [0x0840, 0x2101, 0xd2ff], ["branch"]],
    ["a secret that went through the stack", [0xb401, 0xbc02, 0x4209, 0xd1ff], ["branch"]],
    ["a secret index", [0xb2c0, 0x5c31], ["address"]],
    ["a masked choice", [0x4241, 0x4189, 0x4011, 0x6071, 0x2a00, 0xd0ff], []],
    ["a branch on bits that a mask has cleared", [0x2100, 0x4008, 0xd0ff], []],
    ["a branch on a secret that was made public", [0x2004, 0x6178, 0x6830, 0x2800, 0xd0ff], []],
  ])("judges %s", (_, instructions, kinds) => {
    const chip = new WatchedChip(thumbImage([...SECRET, ...instructions]), 1024);
    chip.exchange(new Uint8Array());
    expect([...chip.leaks.values()]).toEqual(kinds);
  });

  test.each(["bliss", "stern/paper-768"])("finds %s guilty", async (name) => {
    const leaks = await leaksOf(withSettings(resolveTarget(name), FEW_ROUNDS));
    expect(leaks).toContainEqual(expect.stringMatching(/^commit: /));
  });
});

test.each(labelled.filter(({ name }) => LONG || !SLOW.test(name)))(
  "$name has no branch and no address that depends on a secret",
  { timeout: 3_600_000 },
  async (target) => {
    const { image } = await loadFirmware(target, "cortex-m0");
    const digest = digestOf([target.name, image, ...OWN_FILES.map((path) => readFileSync(fromRoot(path)))]);
    if (hasPassed(digest)) return;
    // RSA-DAA's host turns a basename into a base, so its TPM runs the same code with one and without.
    for (const each of withBasenames(withSettings(target, FEW_ROUNDS), !target.name.startsWith("rsa-daa")))
      expect(await leaksOf(each.target, each.inputs)).toEqual([]);
    recordPass(digest);
  },
);

// Neither draws again, but for a chance of 2^-46, and neither hashes to the curve.
test.each([
  ["schnorr", "identify"],
  ["daa-opt/bn-p256", "sign"],
])("%s takes the same cycles to %s with any key", async (name, wanted) => {
  const counts = new Set();
  for (const seed of ["one", "two", "three"]) {
    const { transcript } = await playOnChip(resolveTarget(name), "cortex-m0", (image) => new CortexM0(image), { seed });
    const spans = transcript.steps.filter(({ phase }) => phase === wanted).flatMap((step) => step.spans);
    counts.add(spans.reduce((total, { cycles }) => total + (cycles ? totalCycles(cycles) : 0), 0));
  }
  expect([...counts]).toEqual([expect.toSatisfy((cycles) => cycles > 1e6)]);
});
