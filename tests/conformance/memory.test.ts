// Every call gives back what it took.
import { expect, test } from "vitest";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { quickestSetOf, resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { LocalRole } from "../../dist/wasm/bindings/local-role.js";
import { castRoles } from "../../dist/workers/cast.js";
import { LONG, moduleNameOf, RecordedCore } from "../support/builds.ts";
import { isSlow } from "../support/cases.ts";
import { playOn } from "../support/play.ts";

const QUICKEST = "stern/paper-768";

const ENDINGS = {
  accepted: () => undefined,
  rejected: ({ bytes }) => bytes.map((byte) => byte ^ 1),
  malformed: ({ bytes }) => new Uint8Array(bytes.length + 3000),
  cancelled: () => {
    throw new Error("cancelled");
  },
};

/** Each is played with all four endings. */
function runsOf(target) {
  if (target.name === QUICKEST) return LONG ? 1000 : 500;
  return isSlow(target) && !LONG ? 1 : 5;
}

test.each(SCHEMES.map((scheme) => `${scheme.binding.scheme}/${quickestSetOf(scheme)}`))(
  "%s: heap and stack are back at their start after accepted, rejected, malformed and cancelled runs",
  async (name) => {
    const target = resolveTarget(name);
    const { core } = await RecordedCore.open(moduleNameOf(target));
    const recorded = { player: (setup) => new LocalRole(core, setup) };
    const { messages } = await playOn(recorded, target);
    const before = core.memoryUse();

    const held = Object.values(castRoles(target, "held", recorded.player));
    expect(core.memoryUse().heapBytes).toBeGreaterThan(before.heapBytes);
    held.forEach((player) => player.stop());

    const runs = runsOf(target);
    const seen = { true: 0, false: 0, cancelled: 0 };
    for (let run = 0; run < runs; run++) {
      // An aborted attempt is never verified, so where there are retries the last message is the one to alter.
      const retries = target.phases.some(({ attemptOpensWith }) => attemptOpensWith);
      const last = retries && (await playOn(recorded, target, { seed: `${run}` })).messages.length - 1;
      for (const ending of Object.values(ENDINGS)) {
        const tamper = (message, index) => (index === (last || run % messages.length) ? ending(message) : undefined);
        const result = await playOn(recorded, target, { seed: `${run}`, tamper }).then(
          ({ accepted }) => accepted,
          (error) => error.message,
        );
        seen[result]++;
      }
    }
    expect(seen).toEqual({ true: runs, false: 2 * runs, cancelled: runs });
    expect(core.memoryUse()).toEqual(before);
  },
);
