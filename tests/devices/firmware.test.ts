/** @module-tag full */
// The images that ship are those of today's sources, and the library finds each.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { selectTargets } from "../../dist/schemes/catalog/targets.js";
import { hasFirmware, loadFirmware } from "../../dist/workers/chips/firmware.js";
import { compileImage, hasCompiler, pathOf, staleFirmware, TOOLCHAINS } from "../../scripts/core/firmware.mjs";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { hasNative, LONG } from "../support/builds.ts";

test("the firmware that ships carries the hash of today's sources", () => expect(staleFirmware()).toEqual([]));

describe.each(TOOLCHAINS)("$name", (chip) => {
  const sample = chip.images.filter(({ name }) => ["glp", "ecdaa-bn-p256"].includes(name));

  test.runIf(hasNative && hasCompiler(chip)).each(LONG ? chip.images : sample)(
    "$name compiles to the image that ships",
    async (image) => {
      const { bytes } = await compileImage(chip, image);
      expect(bytes.equals(readFileSync(fromRoot(pathOf(chip, image))))).toBe(true);
    },
  );

  test("every image serves some target, and a target's figures ship with its own image", async () => {
    const served = new Map();
    for (const target of [...selectTargets("*"), ...selectTargets("primitive/*")]) {
      if (hasFirmware(target, chip.name)) served.set(target.name, (await loadFirmware(target, chip.name)).name);
    }
    expect(new Set(served.values())).toEqual(new Set(chip.images.map(({ name }) => name)));
    for (const { name, targets } of chip.images.filter((image) => image.targets.length > 0))
      expect(new Set(selectTargets(targets).flatMap((target) => served.get(target.name) ?? []))).toEqual(
        new Set([name]),
      );
  });
});

test("the Cortex-M0+ has every card in C, and every TPM but that of plain EPID", () => {
  const lacking = selectTargets("*").filter(
    (target) =>
      !target.scheme.script &&
      target.scheme.roles.some((role) => role === "card" || role === "tpm") &&
      !hasFirmware(target, "cortex-m0"),
  );
  expect(lacking.map(({ name }) => name)).toEqual(["epid/bn-p256"]);
});
