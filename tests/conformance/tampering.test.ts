// Conformance, on each scheme's quickest real set: no altered message traps or ends in acceptance.
import { beforeAll, describe, expect, test } from "vitest";
import { SCHEMES } from "../../dist/schemes/list.js";
import { targetsOf } from "../../dist/schemes/targets.js";
import { cutIntoFields } from "../../dist/workers/transcript.js";
import { LONG, moduleNameOf, Stage } from "../support/builds.ts";
import { flipBit, join } from "../support/bytes.ts";
import { replacing } from "../support/play.ts";
import { playThriftily } from "../support/resuming.ts";

const cases = SCHEMES.flatMap(targetsOf)
  .filter(({ scheme, choice }) => LONG || choice.set === scheme.quickestSet)
  .flatMap((target) => [
    { label: target.name, target, inputs: {}, replay: true },
    ...(target.scheme.inputs.includes("basename")
      ? [{ label: `${target.name}, no basename`, target, inputs: { basename: null }, replay: LONG }]
      : []),
  ]);

function firstAndLast(items, keyOf) {
  const keys = items.map(keyOf);
  return items.filter((_, at) => at === keys.indexOf(keys[at]) || at === keys.lastIndexOf(keys[at]));
}

const routeOf = ({ from, to, name }) => `${name} from ${from} to ${to}`;

describe.each(cases)("$label", ({ target, inputs, replay }) => {
  let messages;
  let fields;

  beforeAll(async () => {
    ({ messages } = await playThriftily(await Stage.open(moduleNameOf(target)), target, inputs));
    fields = messages.flatMap((message, index) =>
      cutIntoFields(message).map(({ name, start, bytes }) => ({
        index,
        label: `${name} of ${routeOf(message)}`,
        bits: [8 * start, 8 * (start + bytes.length) - 1],
        exempt: target.scheme.exemptions.some(({ applies }) => applies(messages, index, name)),
      })),
    );
  });

  /** Returns the labels of the alterations that were accepted. A trap would throw. */
  async function accepted(alterations, { natively = false } = {}) {
    const stage = await Stage.open(moduleNameOf(target));
    const labels = [];
    const slowEndings = new Set();
    for (const { label, index, bytes } of alterations) {
      const [callsBefore, repliesBefore] = [stage.calls.length, stage.replies.length];
      const { rejection } = await playThriftily(stage, target, { ...inputs, tamper: replacing(index, bytes) });
      if (rejection) expect(rejection.explanation, rejection.failedCheck).not.toBe("");
      else labels.push(label);

      // A phase that is timed once takes seconds under the sanitizers, so one run stands for each way it can end.
      if (LONG || !target.phases.some(({ name, timedOnce }) => timedOnce && name === rejection?.phase)) continue;
      const ending = `${messages[index].name} ${JSON.stringify(rejection)}`;
      if (slowEndings.has(ending)) [stage.calls.length, stage.replies.length] = [callsBefore, repliesBefore];
      slowEndings.add(ending);
    }
    if (natively) stage.expectNativeToAgree();
    return labels;
  }

  function flips(exempt, end) {
    const chosen = firstAndLast(
      fields.filter((field) => field.exempt === exempt),
      ({ label }) => label,
    );
    return chosen.map(({ label, index, bits }) => ({
      label,
      index,
      bytes: flipBit(messages[index].bytes, bits.at(end)),
    }));
  }

  test.each([0, -1])("a flip of bit %i in the first and last occurrence of each field is rejected", async (end) => {
    expect(flips(false, end).length).toBeGreaterThan(0);
    expect(await accepted(flips(false, end), { natively: replay && (LONG || end === -1) })).toEqual([]);
  });

  test("an exemption covers only what really goes unnoticed", async () => {
    const exempt = flips(true, 0);
    expect(await accepted(exempt)).toEqual(exempt.map(({ label }) => label));
  });

  test("a short, an empty and a long message are rejected", async () => {
    const chosen = firstAndLast([...messages.entries()], ([, message]) => routeOf(message));
    const alterations = chosen.flatMap(([index, message]) => {
      const { bytes } = message;
      const shorter = bytes.length > 0 ? [bytes.slice(0, -1), new Uint8Array()] : [];
      const longer = [join(bytes, Uint8Array.of(0)), join(bytes, new Uint8Array(5000))];
      return [...shorter, ...longer].map((altered) => ({
        label: `${routeOf(message)}, ${altered.length} B`,
        index,
        bytes: altered,
      }));
    });
    expect(await accepted(alterations, { natively: replay })).toEqual([]);
  });
});
