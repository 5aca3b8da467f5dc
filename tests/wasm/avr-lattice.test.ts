// The lattice cards on an 8-bit chip with a 16-bit int, 32-bit doubles and 16 KB of RAM give the same bytes.
import { describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/targets.js";
import { castRoles } from "../../dist/workers/cast.js";
import { buildFirmware, compiler, emulate } from "../support/avr-chip.ts";
import { LONG } from "../support/builds.ts";
import { text } from "../support/bytes.ts";
import { EMPTY, identify, pair, stageFor, unrecorded } from "../support/lattice-parties.ts";

/** A seed whose run has this many attempts, since each takes the emulator seconds. */
function seedWith(stage, name, attempts) {
  for (let tried = 0; ; tried++) {
    const parties = pair(stage, name, { seed: `${tried}` });
    if (identify(parties).attempts.length === attempts) return `${tried}`;
    parties.card.stop();
    parties.reader.stop();
  }
}

describe.skipIf(!compiler).each([
  { module: "glp", attempts: { "glp/paper": 1, "glp/paper+hashed": LONG ? 2 : 1 } },
  { module: "bliss", attempts: { "bliss/paper": LONG ? 2 : 1 } },
  { module: "dousti-jalili", attempts: { "dousti-jalili/paper": 2, "dousti-jalili/exact": 1 } },
])("$module on an ATmega1284P", ({ module, attempts }) => {
  let flash;

  test.each(Object.entries(attempts))("%s, in %i attempts", async (name, count) => {
    flash ??= buildFirmware(module);
    const stage = unrecorded(await stageFor(name));
    const seed = seedWith(stage, name, count);
    const setup = castRoles(resolveTarget(name), seed, (each) => each).card;
    const parties = pair(stage, name, { seed });
    const chip = emulate(flash);
    chip(text("card"), text(setup.params), setup.seed, EMPTY);
    expect(chip(text("generateKey"))).toEqual(parties.key.bytes);

    function both(step, ...inputs) {
      const outcome = parties.card(step, ...inputs);
      expect(chip(text(step), ...inputs.map(({ bytes }) => bytes))).toEqual(outcome.bytes);
      return outcome;
    }
    expect(identify({ ...parties, card: both }).verdict.accepted).toBe(true);
  });
});
