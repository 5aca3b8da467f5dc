// Conformance, on every set and option of every listed scheme.
import { run } from "attestlab";
import { beforeAll, describe, expect, test } from "vitest";
import { SCHEMES } from "../../dist/schemes/list.js";
import { BUILDS, hasNative, LONG, moduleNameOf, Stage } from "../support/builds.ts";
import { isQuickest, isSlow, targetsOfEverySet, withBasenames } from "../support/cases.ts";
import { playOn } from "../support/play.ts";

const MIB = 1024 * 1024;

const cases = SCHEMES.flatMap(targetsOfEverySet).flatMap((target) => withBasenames(target, LONG || isQuickest(target)));

describe.each(cases)("$label", ({ target, inputs }) => {
  const options = { seed: "conformance", ...inputs };
  const isUsual = LONG || !("basename" in inputs);
  const isThorough = LONG || (isUsual && isQuickest(target));

  const [simd, scalar] = BUILDS;
  const direct = {};

  async function playDirectly(build, overrides = {}) {
    const stage = await Stage.open(moduleNameOf(target), build);
    return { stage, transcript: await playOn(stage, target, { ...options, ...overrides }) };
  }

  beforeAll(async () => {
    for (const build of isUsual || !isSlow(target) ? [simd, scalar] : [simd])
      direct[build.variant] = await playDirectly(build);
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

  function expectSameMessages({ messages, fingerprint }) {
    const expected = direct.simd.transcript;
    expect(messages.map(({ hex }) => hex)).toEqual(expected.messages.map(({ hex }) => hex));
    expect(fingerprint).toBe(expected.fingerprint);
  }

  if (isUsual || !isSlow(target)) {
    test("one seed gives one transcript with SIMD and without", () => expectSameMessages(direct.scalar.transcript));

    // The sanitizers are slow, so the scalar twins are replayed on the quickest set only.
    const variants = LONG || (isThorough && !isSlow(target)) ? ["simd", "scalar"] : ["simd"];
    test.skipIf(!hasNative).each(variants)("and natively, as %s", (variant) => {
      direct[variant].stage.expectNativeToAgree();
    });
  }

  if (isThorough) {
    test.each(LONG ? [false, true] : [true])("and through workers, with inspect: %s", async (inspect) => {
      const throughWorkers = await run(target.name, { ...options, inspect });
      expect(throughWorkers.build).toBe("simd");
      expectSameMessages(throughWorkers);
    });

    test("another seed gives another first message", async () => {
      let first;
      const keepAndCutOff = ({ bytes }) => {
        first ??= bytes;
        return new Uint8Array();
      };
      await playDirectly(simd, { seed: "another", tamper: keepAndCutOff });
      expect(first.length).toBeGreaterThan(0);
      expect(first).not.toEqual(direct.simd.transcript.messages[0].bytes);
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
