import { expect, test } from "vitest";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { resolveTarget, targetsOf, withSettings } from "../../dist/schemes/catalog/targets.js";
import { LocalRole } from "../../dist/wasm/bindings/local-role.js";
import { startEngine } from "../../dist/workers/cast.js";
import { LONG } from "../support/builds.ts";
import { isSlow } from "../support/cases.ts";
import { playOn } from "../support/play.ts";

const STACK_BYTES = 256 * 1024;

/** The strongest choice is the largest, but RSA-DAA's takes seconds. The long run takes every target. */
const listed = SCHEMES.flatMap((scheme) => {
  const { set, options } = scheme.binding.strongest;
  const strongest = [`${scheme.binding.scheme}/${set}`, ...options].join("+");
  if (LONG) return targetsOf(scheme).map(({ name }) => name);
  return isSlow(resolveTarget(strongest)) ? scheme.binding.scheme : strongest;
});
const LARGEST_OWN = ["stern/modern-1280:n=4096:w=4095", "veron/modern-1280:n=4096", "cve/modern-256:n=1024:m=16"];

test.each([...listed, ...LARGEST_OWN])("%s leaves a quarter of the stack unused", async (name) => {
  const target = withSettings(resolveTarget(name), { rounds: 8 });
  for (const build of LONG ? ["simd", "scalar"] : ["simd"]) {
    const core = await startEngine(target, build);
    const probes = core.attachProbes();
    // So the stack lies lowest, where an overflow traps and spoils no data.
    expect(core.memoryUse().stackPointer).toBe(STACK_BYTES);
    const { accepted } = await playOn({ player: (setup) => new LocalRole(core, setup) }, target);
    expect(accepted).toBe(true);
    expect(probes.peaks().stackBytes).toBeGreaterThan(0);
    expect(probes.peaks().stackBytes).toBeLessThan(0.75 * STACK_BYTES);
  }
});
