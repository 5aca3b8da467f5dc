// The rules of attestlab/conformance on every built-in scheme. The C core also repeats their calls natively.
import { conformanceChecks } from "attestlab/conformance";
import { beforeAll, describe, expect, test } from "vitest";
import { flips } from "../../dist/node/conformance/alterations.js";
import { HONEST_RULES } from "../../dist/node/conformance/honest.js";
import { MISUSE_RULES } from "../../dist/node/conformance/misuse.js";
import { Subject } from "../../dist/node/conformance/subject.js";
import { TAMPERING_RULES } from "../../dist/node/conformance/tampering.js";
import { SCHEMES, SCRIPTED } from "../../dist/schemes/catalog/list.js";
import { quickestSetOf, resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { BUILDS, LONG, moduleNameOf, RecordedCore, subjectOn } from "../support/builds.ts";
import { isQuickest, isSlow, targetsOfEverySet, withBasenames } from "../support/cases.ts";
import { caught } from "../support/play.ts";

const MIB = 1024 * 1024;
const [SIMD, SCALAR] = BUILDS;
const WORKERS_RULE = /^roles share only bytes|^another seed/;
const SLOWEST_RULE = /flip|with SIMD and without/;

const cases = SCHEMES.flatMap(targetsOfEverySet).flatMap((target) => withBasenames(target, LONG || isQuickest(target)));

/** The sanitizers are slow, so one altered run stands for each way that a run can end. */
function keepOneOfEachEnding(subject, recorded) {
  const [play, endings] = [subject.play.bind(subject), new Set()];
  subject.play = async (options) => {
    const before = recorded.calls.length;
    const run = await play(options);
    const ending = JSON.stringify([run.messages.at(-1)?.name, run.rejection]);
    if (options?.tamper && endings.has(ending)) recorded.forgetFrom(before);
    endings.add(ending);
    return run;
  };
}

for (const { label, target, inputs } of cases) {
  const isUsual = !("basename" in inputs);
  const isThorough = LONG || isQuickest(target);
  const rules = Object.entries({
    ...HONEST_RULES,
    ...(isThorough && { ...TAMPERING_RULES, ...(isUsual && MISUSE_RULES) }),
  })
    .filter(([rule]) => (isThorough && isUsual) || !WORKERS_RULE.test(rule))
    .filter(([rule]) => LONG || !isSlow(target) || (isThorough && isUsual) || !SLOWEST_RULE.test(rule));

  describe(label, { tags: isSlow(target) || !isThorough ? ["full"] : [] }, () => {
    let recorded;
    let subject;

    beforeAll(async () => {
      recorded = await RecordedCore.open(moduleNameOf(target), SIMD);
      keepOneOfEachEnding((subject = subjectOn(recorded, target, inputs)), recorded);
      return () => (recorded = subject = undefined);
    });

    test("an honest run stays within the memory limit, and fields tile each message", async () => {
      const { messages } = await subject.honest(false);
      const limit = target.scheme.memoryLimitBytes?.(target.choice) ?? 16 * MIB;
      expect(recorded.core.memoryUse().linearBytes).toBeLessThanOrEqual(limit);
      for (const { size, fields } of messages) {
        expect(fields.at(-1)?.end ?? 0).toBe(size);
        // Only a signature and a parallel run hold many rounds in one message.
        if (target.scheme.family !== "signature" && !target.choice.options.includes("parallel"))
          expect(new Set(fields.map(({ name }) => name)).size).toBe(fields.length);
      }
      recorded.expectNativeToAgree();
    });

    test.each(rules)("%s", async (rule, check) => {
      recorded.forgetFrom(0);
      const skipped = await check(subject);
      expect([undefined, "no field of this run is exempt"]).toContain(skipped);
      // Under the sanitizers each flip would repeat a slow phase.
      const isReplayed = rule in TAMPERING_RULES && (LONG || isUsual) && !(isSlow(target) && /flip/.test(rule));
      if (isReplayed) recorded.expectNativeToAgree();
    });

    if (LONG || (isThorough && isUsual && !isSlow(target))) {
      test("the scalar build's run is the same natively", async () => {
        const scalar = await RecordedCore.open(moduleNameOf(target), SCALAR);
        await subjectOn(scalar, target, inputs).honest(false);
        scalar.expectNativeToAgree();
      });
    }

    test("an unknown step and a wrong number of inputs are typed errors", async () => {
      for (const { role, step } of new Map(
        (await subject.honest(false)).calls.map((call) => [call.role + call.step, call]),
      ).values()) {
        subject.withRole(role, (own) => {
          expect(caught(() => own.call(step, Array(8).fill(new Uint8Array(1)))).code).toBe("BAD_ARGUMENT");
          expect(caught(() => own.call(`${step}s`, [])).code).toBe("BAD_ARGUMENT");
        });
      }
    });
  });
}

// The rules do not depend on a set's size, and tests/schemes has the large sets' known answers.
const scripted = SCRIPTED.map(
  (scheme) =>
    `${scheme.binding.scheme}/${!LONG && scheme.binding.sets.includes("toy") ? "toy:n=128:h=16" : quickestSetOf(scheme)}`,
);

test.for(conformanceChecks(scripted))("$target: $rule", async (check, { annotate }) => {
  const { skipped } = await check.run();
  if (skipped) await annotate(skipped);
});

test.each(["glp", "bliss"])(
  "flips in %s are judged rightly whatever the seed, though some change an attempt's fate",
  async (name) => {
    const target = resolveTarget(name);
    let retries = 0;
    for (let count = 0; count < 4 || (count < 200 && retries === 0); count++) {
      const subject = await Subject.open(target);
      const play = subject.play.bind(subject);
      subject.play = (options) => (retries++, play({ ...options, seed: `${count}` }));
      for (const [rule, check] of Object.entries(TAMPERING_RULES)) if (!/short/.test(rule)) await check(subject);
      const { messages } = await subject.honest();
      const plays = (bit, exempt) => flips(target.scheme, messages, { bit, exempt }).length;
      retries -= 1 + plays("first", false) + plays("last", false) + plays("first", true);
    }
    expect(retries).toBeGreaterThan(0);
  },
);
