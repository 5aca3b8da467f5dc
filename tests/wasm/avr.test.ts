// The code-based cards on an 8-bit chip with a 16-bit int and 16 KB of RAM give the same bytes.
import { expect, test } from "vitest";
import { buildFirmware, compiler, emulate } from "../support/avr-chip.ts";
import { Stage } from "../support/builds.ts";
import { counting, text } from "../support/bytes.ts";

const threeRounds = [0, 1, 2].map((b) => ["respond", Uint8Array.of(b)]);
const fivePassRounds = [0, 1, 1].flatMap((b) => [
  ["blend", Uint8Array.of(77)],
  ["respond", Uint8Array.of(b)],
]);

// The paper's random matrices (18 KB and 6 KB) leave the rest no room, so that kind is tried on shorter codes.
test.skipIf(!compiler).each([
  ["stern", ["n=768 w=76 matrix=qc", "n=250 w=25 matrix=random"], threeRounds],
  ["veron", ["n=768 w=76 matrix=qd"], threeRounds],
  ["cve", ["n=144 w=55 m=8 matrix=qc", "n=64 w=24 m=8 matrix=random"], fivePassRounds],
])("the %s card on an ATmega1284P", async (scheme, codes, rounds) => {
  const flash = buildFirmware(scheme);
  const stage = await Stage.open(scheme);
  for (const code of codes) {
    const [params, seed] = [`${code} hashBytes=20 rounds=3 label=avr`, counting(32)];
    const [chip, reference] = [emulate(flash), stage.player({ role: "card", params, seed })];
    chip(text("card"), text(params), seed, new Uint8Array());
    for (const [step, ...inputs] of [["generateKey"], ["commit"], ...rounds]) {
      expect(chip(text(step), ...inputs)).toEqual(reference.step(step, ...inputs).bytes);
    }
  }
});
