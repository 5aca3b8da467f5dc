// Conformance, on every target of every listed scheme.
import { run } from "attestlab";
import { describe, expect, test } from "vitest";
import { SCHEMES } from "../../dist/schemes/list.js";
import { targetsOf } from "../../dist/schemes/targets.js";
import { BUILDS, hasNative, moduleNameOf, Stage } from "../support/builds.ts";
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

  async function playDirectly(build, overrides = {}) {
    const stage = await Stage.open(moduleNameOf(target), build);
    return { stage, transcript: await playOn(stage, target, { ...options, ...overrides }) };
  }

  test("an honest run is accepted, in every phase and within 16 MiB", async () => {
    const { stage, transcript } = await playDirectly();
    expect(transcript).toMatchObject({ accepted: true, rejection: null });
    expect([...new Set(transcript.steps.map(({ phase }) => phase))]).toEqual(target.phases.map(({ name }) => name));
    expect(new Set(transcript.steps.map(({ role }) => role))).toEqual(new Set(target.scheme.roles));
    expect(stage.core.memoryUse().linearBytes).toBeLessThanOrEqual(16 * MIB);
  });

  test("one seed gives one transcript with SIMD and without, direct and through workers", async () => {
    const { transcript: expected } = await playDirectly();
    const transcripts = [await run(target.name, options), await run(target.name, { ...options, simd: false })];
    expect(transcripts.map(({ build }) => build)).toEqual(["simd", "scalar"]);
    for (const build of BUILDS) transcripts.push((await playDirectly(build)).transcript);
    for (const { messages, fingerprint } of transcripts) {
      expect(messages.map(({ hex }) => hex)).toEqual(expected.messages.map(({ hex }) => hex));
      expect(fingerprint).toBe(expected.fingerprint);
    }
  });

  test.skipIf(!hasNative).each(BUILDS.slice(0, 2))("and natively, as $variant", async (build) => {
    (await playDirectly(build)).stage.expectNativeToAgree();
  });

  test("another seed gives another transcript", async () => {
    const [first, second] = [await playDirectly(), await playDirectly(undefined, { seed: "another" })];
    expect(first.transcript.fingerprint).not.toBe(second.transcript.fingerprint);
  });

  test("fields tile each message exactly, and each has its own name and a sentence", async () => {
    const { transcript } = await playDirectly();
    for (const { name, size, bytes, fields } of transcript.messages) {
      const ends = [0, ...fields.map(({ end }) => end)];
      expect(ends.every((end, at) => at === 0 || end > ends[at - 1])).toBe(true);
      expect([ends.at(-1), bytes.length]).toEqual([size, size]);
      const names = fields.map((field) => field.name);
      expect(new Set(names).size).toBe(names.length);
      expect(Object.keys(target.scheme.notes.messages[name].fields)).toEqual(expect.arrayContaining(names));
    }
  });
});
