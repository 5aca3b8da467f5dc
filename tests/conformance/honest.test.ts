// Conformance, on every target of every listed scheme.
import { run } from "attestlab";
import { beforeAll, describe, expect, test } from "vitest";
import { SCHEMES } from "../../dist/schemes/list.js";
import { targetsOf } from "../../dist/schemes/targets.js";
import { BUILDS, hasNative, LONG, moduleNameOf, Stage } from "../support/builds.ts";
import { playOn } from "../support/play.ts";

const MIB = 1024 * 1024;

const cases = SCHEMES.flatMap(targetsOf).flatMap((target) => [
  { label: target.name, target, inputs: {} },
  ...(target.scheme.inputs.includes("basename")
    ? [{ label: `${target.name}, no basename`, target, inputs: { basename: null } }]
    : []),
]);

describe.each(cases)("$label", ({ target, inputs }) => {
  const options = { seed: "conformance", ...inputs };

  const [simd, scalar] = BUILDS;
  const direct = {};

  async function playDirectly(build, overrides = {}) {
    const stage = await Stage.open(moduleNameOf(target), build);
    return { stage, transcript: await playOn(stage, target, { ...options, ...overrides }) };
  }

  beforeAll(async () => {
    for (const build of [simd, scalar]) direct[build.variant] = await playDirectly(build);
    return () => Object.keys(direct).forEach((variant) => delete direct[variant]);
  });

  test("an honest run is accepted, in every phase and within its memory limit", () => {
    const { stage, transcript } = direct.simd;
    expect(transcript).toMatchObject({ accepted: true, rejection: null });
    expect([...new Set(transcript.steps.map(({ phase }) => phase))]).toEqual(target.phases.map(({ name }) => name));
    expect(new Set(transcript.steps.map(({ role }) => role))).toEqual(new Set(target.scheme.roles));
    const limit = target.scheme.memoryLimitBytes?.(target.choice) ?? 16 * MIB;
    expect(stage.core.memoryUse().linearBytes).toBeLessThanOrEqual(limit);
  });

  test("one seed gives one transcript with SIMD and without, direct and through workers", async () => {
    const expected = direct.simd.transcript;
    const throughWorkers = await run(target.name, options);
    expect(throughWorkers.build).toBe("simd");
    for (const { messages, fingerprint } of [direct.scalar.transcript, throughWorkers]) {
      expect(messages.map(({ hex }) => hex)).toEqual(expected.messages.map(({ hex }) => hex));
      expect(fingerprint).toBe(expected.fingerprint);
    }
  });

  // The sanitizers are slow, so the scalar twins are replayed on the quickest set only.
  const isQuickest = target.choice.set === target.scheme.quickestSet;
  test.skipIf(!hasNative).each(LONG || isQuickest ? ["simd", "scalar"] : ["simd"])("and natively, as %s", (variant) => {
    direct[variant].stage.expectNativeToAgree();
  });

  if (LONG || isQuickest) {
    test("another seed gives another transcript", async () => {
      const { transcript } = await playDirectly(simd, { seed: "another" });
      expect(transcript.fingerprint).not.toBe(direct.simd.transcript.fingerprint);
    });

    test("inspection changes no message", async () => {
      expect((await run(target.name, { ...options, inspect: true })).fingerprint).toBe(
        direct.simd.transcript.fingerprint,
      );
    });
  }

  test("fields tile each message exactly, and each has a sentence", () => {
    const { transcript } = direct.simd;
    for (const { name, size, bytes, fields } of transcript.messages) {
      const ends = [0, ...fields.map(({ end }) => end)];
      expect(ends.every((end, at) => at === 0 || end > ends[at - 1])).toBe(true);
      expect([ends.at(-1), bytes.length]).toEqual([size, size]);
      const names = fields.map((field) => field.name);
      // Only a signature holds many rounds in one message.
      if (target.scheme.family !== "signature") expect(new Set(names).size).toBe(names.length);
      expect(Object.keys(target.scheme.notes.messages[name].fields)).toEqual(
        expect.arrayContaining([...new Set(names)]),
      );
    }
  });
});
