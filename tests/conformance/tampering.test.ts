// Conformance, on each scheme's quickest real set: no altered message traps or ends in acceptance.
import { beforeAll, describe, expect, test } from "vitest";
import { flips, isInconclusive, withBitFlipped, wrongLengths } from "../../dist/node/conformance/alterations.js";
import { SCHEMES } from "../../dist/schemes/list.js";
import { resolveTarget, targetsOf } from "../../dist/schemes/targets.js";
import { LONG, moduleNameOf, Stage } from "../support/builds.ts";
import { isSlow, quickestTargets, withBasenames } from "../support/cases.ts";
import { replacing } from "../support/play.ts";
import { playThriftily } from "../support/resuming.ts";

const cases = SCHEMES.flatMap(LONG ? targetsOf : quickestTargets).flatMap((target) => withBasenames(target));

/** An inconclusive flip gives way to one of a bit nearby. Undefined if the honest attempt's fate was so rare that all are. */
async function playAltered(stage, target, options, honest, alteration) {
  const { index, flip } = alteration;
  for (let tries = 0; tries < 64; tries++) {
    const bytes = tries === 0 ? alteration.bytes : withBitFlipped(honest[index].bytes, flip.bit ^ tries);
    const transcript = await playThriftily(stage, target, { ...options, tamper: replacing(index, bytes) });
    if (!isInconclusive(target.scheme, honest, transcript.messages, alteration)) return { ...transcript, tries };
  }
  return undefined;
}

describe.each(cases)("$label", ({ target, inputs }) => {
  const isUsual = !("basename" in inputs);
  let messages;
  let firstNew = 0;

  beforeAll(async () => {
    const stage = await Stage.open(moduleNameOf(target));
    ({ messages } = await playThriftily(stage, target, inputs));
    if (LONG || isUsual) return;
    // Up to the first message that differs, the case with a basename has tried everything.
    const usual = await playThriftily(stage, target);
    firstNew = messages.findIndex(({ hex }, at) => hex !== usual.messages[at]?.hex);
  });

  const isNew = ({ index }) => index >= firstNew;
  const isSlowPhase = (phase) => target.phases.some(({ name, timedOnce }) => timedOnce && name === phase);

  /** Returns the labels of the alterations that were accepted. A trap would throw. */
  async function accepted(alterations, { natively = LONG || isUsual, areExempt = false } = {}) {
    const stage = await Stage.open(moduleNameOf(target));
    const labels = [];
    const endings = new Set();
    for (const alteration of alterations) {
      const { label, index } = alteration;
      const [callsBefore, repliesBefore] = [stage.calls.length, stage.replies.length];
      const played = await playAltered(stage, target, inputs, messages, alteration);
      if (!played && areExempt) labels.push(label);
      if (!played) continue;
      const { rejection } = played;
      if (rejection) expect(rejection.explanation, rejection.failedCheck).not.toBe("");
      else labels.push(label);

      // The sanitizers are slow, so one run stands for each way that a run can end.
      const ending = `${messages[index].name} ${JSON.stringify(rejection)}`;
      if (!LONG && endings.has(ending)) [stage.calls.length, stage.replies.length] = [callsBefore, repliesBefore];
      endings.add(ending);
    }
    if (natively) stage.expectNativeToAgree();
    return labels;
  }

  const flipped = (bit, exempt) => flips(target.scheme, messages, { bit, exempt }).filter(isNew);

  test("a flipped bit in the first and last occurrence of each field is rejected", async () => {
    const [first, last] = [flipped("first", false), flipped("last", false)];
    const alterations = LONG ? [...first, ...last] : first.map((flip, at) => (at % 2 === 0 ? flip : last[at]));
    expect(alterations.length).toBeGreaterThan(0);
    // Under the sanitizers each flip would repeat a slow phase. Wrong lengths, below, are replayed for every target.
    expect(await accepted(alterations, { natively: LONG || (isUsual && !isSlow(target)) })).toEqual([]);
  });

  test("an exemption covers only what really goes unnoticed", async () => {
    const exempt = flipped("first", true);
    expect(await accepted(exempt, { natively: false, areExempt: true })).toEqual(exempt.map(({ label }) => label));
  });

  test("a short, an empty and a long message are rejected", async () => {
    // In a slow phase a message is only a byte short and a byte long.
    const isKept = ({ index, bytes }) =>
      LONG || !isSlowPhase(messages[index].phase) || Math.abs(bytes.length - messages[index].size) === 1;
    expect(await accepted(wrongLengths(messages).filter(isNew).filter(isKept))).toEqual([]);
  });
});

test.each(["glp", "bliss"])(
  "flips in %s are judged rightly whatever the seed, though some change an attempt's fate",
  async (name) => {
    const target = resolveTarget(name);
    const stage = await Stage.open(moduleNameOf(target));
    const retried = { true: 0, false: 0 };
    const hasMetBoth = () => retried.true > 0 && retried.false > 0;
    for (let count = 0; count < 4 || (count < 200 && !hasMetBoth()); count++) {
      const seed = `${count}`;
      const { messages } = await playThriftily(stage, target, { seed });
      for (const exempt of [false, true]) {
        for (const flip of flips(target.scheme, messages, { bit: "first", exempt })) {
          const played = await playAltered(stage, target, { seed }, messages, flip);
          if (played) expect(played.accepted, `${flip.label}, seed ${seed}`).toBe(exempt);
          retried[exempt] += played?.tries ?? 0;
          stage.calls.length = stage.replies.length = 0;
        }
      }
    }
    expect(hasMetBoth()).toBe(true);
  },
);
