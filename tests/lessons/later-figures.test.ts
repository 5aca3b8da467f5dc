// The figures on counted powers, on the boot log and on disclosure do what their lessons say.
import { describe, expect, test } from "vitest";
import { judgeBoot } from "../../dist/classroom/boot-log.js";
import { disclose } from "../../dist/classroom/disclosure.js";
import recording from "../../web/data/swtpm.json" with { type: "json" };
import { BASE, countPower, MODULUS } from "../../web/lessons/figures/count-powers.ts";
import { exponentOf, KEY_BITS } from "../../web/lessons/figures/toy-card.ts";

describe("counted powers", () => {
  const keys = Array.from({ length: 2 ** KEY_BITS }, (_, key) => key);
  const doors = Array.from({ length: KEY_BITS }, (_, at) => 2 ** at);

  /** Counts every exponent that a key and a door can give, and checks each power on the way. */
  async function countsOf(routine) {
    const counts = new Map();
    for (const exponent of new Set(keys.flatMap((key) => [0, ...doors].map((door) => exponentOf(key, door))))) {
      const { power, instructions } = await countPower(routine, exponent);
      expect(power).toBe(BASE ** BigInt(exponent) % MODULUS);
      counts.set(exponent, instructions);
    }
    return counts;
  }

  test("the lesson's rule reads every key off the variable-time routine", async () => {
    const counts = await countsOf("variable");
    const rises = (key, door) => counts.get(exponentOf(key, door)) > counts.get(exponentOf(key, 0));
    expect(keys.map((key) => doors.reduce((found, door) => found + (rises(key, door) ? 0 : door), 0))).toEqual(keys);
  });

  test("the constant-time routine has one count for every key and door, and another for another length", async () => {
    const [count, ...others] = new Set((await countsOf("constant")).values());
    expect(others).toEqual([]);
    expect((await countPower("constant", 2 * exponentOf(0, 0))).instructions).toBeGreaterThan(count);
  });
});

describe("the recorded quote", () => {
  const [kernel, rootkit] = ["the signed kernel", "a rootkit"];
  const judge = (log, isReplayed = false) => judgeBoot(recording.run, { log, isReplayed });

  test("the register's values are those that swtpm held", async () => {
    const { values } = await judge([kernel, rootkit]);
    expect(values).toEqual(["00".repeat(32), recording.run.expectedPcrs[7], recording.forgery.held[7]]);
  });

  test("is accepted for the software that was booted, and not again for a new nonce", async () => {
    expect((await judge([kernel])).outcome.accepted).toBe(true);
    expect((await judge([kernel], true)).outcome).toMatchObject({ failedCheck: "signature-proof" });
  });

  test.each([[[]], [[rootkit]], [[kernel, rootkit]], [[rootkit, kernel]], [[kernel, rootkit, kernel]]])(
    "is refused for %j",
    async (log) => expect((await judge(log)).outcome).toMatchObject({ failedCheck: "pcr-values" }),
  );
});

test("a disclosure is accepted if it is true, and its proof is new each time", async () => {
  const show = (...told) => disclose({ seed: "class", signed: ["a", "b"], told });
  const trials = [await show("a"), await show("a"), await show(), await show("b"), await show("a", "c")];
  expect(trials.map(({ accepted }) => accepted)).toEqual([true, true, true, false, false]);
  expect(trials[0].proof.subarray(0, 8)).not.toEqual(trials[1].proof.subarray(0, 8));
});
