// Conformance, on each scheme's quickest real set: steps out of order, and saved state.
import { AttestlabError } from "attestlab";
import { beforeAll, describe, expect, test } from "vitest";
import { SCHEMES } from "../../dist/schemes/list.js";
import { localInputs } from "../../dist/schemes/local-inputs.js";
import { targetsOf } from "../../dist/schemes/targets.js";
import { castRoles } from "../../dist/workers/cast.js";
import { Conductor } from "../../dist/workers/conductor.js";
import { moduleNameOf, Stage } from "../support/builds.ts";
import { flipBit } from "../support/bytes.ts";
import { caught, playOn } from "../support/play.ts";

const targets = SCHEMES.flatMap(targetsOf).filter(({ scheme, choice }) => choice.set === scheme.quickestSet);

describe.each(targets)("$name", (target) => {
  const setups = castRoles(target, "test", (setup) => setup);
  let stage;
  let calls;

  beforeAll(async () => {
    stage = await Stage.open(moduleNameOf(target));
    calls = [];
    const wrap = (player, role) => ({
      call(step, inputs) {
        calls.push({ role, step, inputs });
        return player.call(step, inputs);
      },
    });
    const { steps } = await playOn(stage, target, { wrap });
    steps.forEach(({ phase }, at) => (calls[at].phase = phase));
  });

  const distinctCalls = () => [...new Map(calls.map((call) => [`${call.role} ${call.step}`, call])).values()];

  function withRole(role, work) {
    const slot = stage.core.create(setups[role]);
    try {
      return work(slot);
    } finally {
      stage.core.destroy(slot);
    }
  }

  test("a later phase's step on a new role is a typed error", () => {
    const later = distinctCalls().filter(({ phase }) => phase !== target.phases[0].name);
    expect(later.length).toBeGreaterThan(0);
    for (const { role, step, inputs } of later) {
      const error = withRole(role, (slot) => caught(() => stage.core.step(slot, step, inputs)));
      expect(error).toBeInstanceOf(AttestlabError);
      expect(error).toMatchObject({ code: "OUT_OF_ORDER", role, step });
    }
  });

  test("a step at any other moment is an outcome or OUT_OF_ORDER, and the error harms nothing", () => {
    for (const intruder of distinctCalls()) {
      const own = calls.filter(({ role }) => role === intruder.role);
      const moments = [...own.keys()].filter((at) => at < 12 || at > own.length - 4);
      for (const moment of moments) {
        withRole(intruder.role, (slot) => {
          const play = ({ step, inputs }) => stage.core.step(slot, step, inputs).outcome.accepted;
          own.slice(0, moment).forEach(play);
          try {
            play(intruder);
          } catch (error) {
            expect(error.code).toBe("OUT_OF_ORDER");
            expect(own.slice(moment).every(play)).toBe(true);
          }
        });
      }
    }
  });

  test("an unknown step and a wrong number of inputs are typed errors", () => {
    for (const { role, step } of distinctCalls()) {
      withRole(role, (slot) => {
        const tooMany = Array(8).fill(new Uint8Array(1));
        expect(caught(() => stage.core.step(slot, step, tooMany)).code).toBe("BAD_ARGUMENT");
        expect(caught(() => stage.core.step(slot, `${step}s`, [])).code).toBe("BAD_ARGUMENT");
      });
    }
  });

  /** Plays the life cycle with every role saved and replaced after each phase. Returns the last states. */
  async function playWithRestarts() {
    const { core } = stage;
    const slots = castRoles(target, "first", (setup) => core.create(setup));
    const players = castRoles(target, "", ({ role }) => ({
      call: (step, inputs) => core.step(slots[role], step, inputs),
    }));
    const conductor = new Conductor(players, localInputs({}), { onMessage: ({ bytes }) => bytes, onStep() {} });
    let states;
    for (const phase of target.phases) {
      expect(await conductor.play(phase)).toBeUndefined();
      states = castRoles(target, `after ${phase.name}`, (setup) => {
        const state = core.save(slots[setup.role]);
        core.destroy(slots[setup.role]);
        slots[setup.role] = core.create(setup);
        core.load(slots[setup.role], state);
        expect(core.save(slots[setup.role])).toEqual(state);
        return state;
      });
    }
    Object.values(slots).forEach((slot) => core.destroy(slot));
    return states;
  }

  test("the life cycle completes with every role restarted between phases", async () => {
    expect(Object.keys(await playWithRestarts())).toEqual(target.scheme.roles);
  });

  test("a state that is cut short or altered never traps", async () => {
    for (const [role, state] of Object.entries(await playWithRestarts())) {
      const load = (bytes) => withRole(role, (slot) => stage.core.load(slot, bytes));
      expect(caught(() => load(state.slice(0, -1))).code).toBe("BAD_STATE");
      for (let bit = 0; bit < 8 * state.length; bit += Math.ceil(state.length / 8) | 1) {
        try {
          load(flipBit(state, bit));
        } catch (error) {
          expect(error.code).toBe("BAD_STATE");
        }
      }
    }
  });
});
