// Conformance, on each scheme's quickest real set: steps out of order, and saved state.
import { AttestlabError } from "attestlab";
import { beforeAll, describe, expect, test } from "vitest";
import { SCHEMES } from "../../dist/schemes/list.js";
import { localInputs } from "../../dist/schemes/local-inputs.js";
import { castRoles } from "../../dist/workers/cast.js";
import { Conductor } from "../../dist/workers/conductor.js";
import { LONG, moduleNameOf, Stage } from "../support/builds.ts";
import { flipBit } from "../support/bytes.ts";
import { isSlow, quickestTargets } from "../support/cases.ts";
import { caught } from "../support/play.ts";
import { playThriftily } from "../support/resuming.ts";

const targets = SCHEMES.flatMap(quickestTargets);

describe.each(targets)("$name", (target) => {
  const setups = castRoles(target, "test", (setup) => setup);
  let stage;
  let calls;
  let restarted;

  beforeAll(async () => {
    stage = await Stage.open(moduleNameOf(target));
    calls = [];
    const wrap = (player, role) => ({
      call(step, inputs) {
        calls.push({ role, step, inputs, origin: player.restartedFrom?.() });
        return player.call(step, inputs);
      },
    });
    const { steps } = await playThriftily(stage, target, { wrap });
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

  /** A role that has made its first `moment` calls. A call with an `origin` follows a restart from that. */
  function roleAt(own, moment) {
    const { core } = stage;
    const restart = own.findLastIndex(({ origin }, at) => origin && at < moment);
    const origin = own[restart]?.origin ?? own[0].origin ?? setups[own[0].role];
    const slot = core.create(origin);
    if (origin.state) core.load(slot, origin.state);
    const play = ({ step, inputs }) => core.step(slot, step, inputs).outcome.accepted;
    own.slice(Math.max(restart, 0), moment).forEach(play);
    return {
      play,
      stop: () => core.destroy(slot),
      /** From a restart on, a role with the honest run's state repeats the honest run. */
      expectToFinish() {
        const next = own.findIndex((call, at) => call.origin && at >= Math.max(moment, 1));
        expect(own.slice(moment, next < 0 ? undefined : next).every(play)).toBe(true);
        if (next >= 0) expect(core.save(slot)).toEqual(own[next].origin.state);
      },
    };
  }

  test.each(target.scheme.roles)(
    "a step of the %s at any other moment is an outcome or OUT_OF_ORDER, and the error harms nothing",
    (name) => {
      const own = calls.filter(({ role }) => role === name);
      const moments = [...own.keys()].filter((at) => at < 12 || at > own.length - 4);
      // An intruder may be a step that takes a second.
      for (const moment of moments.filter((_, at) => LONG || !isSlow(target) || at % 3 === 2)) {
        const refused = [];
        let role = roleAt(own, moment);
        for (const intruder of distinctCalls().filter((call) => call.role === name)) {
          try {
            role.play(intruder);
          } catch (error) {
            expect(error.code).toBe("OUT_OF_ORDER");
            refused.push(intruder);
            continue;
          }
          // An outcome may change the role, so a new one takes over, and meets the same errors.
          role.stop();
          role = roleAt(own, moment);
          for (const earlier of refused) expect(caught(() => role.play(earlier)).code).toBe("OUT_OF_ORDER");
        }
        role.expectToFinish();
        role.stop();
      }
    },
  );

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
        if (phase.name === "sign" && setup.role === "verifier") return state; // its open nonce is never saved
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
    expect(Object.keys(await (restarted ??= playWithRestarts()))).toEqual(target.scheme.roles);
  });

  test("a state that is cut short or altered never traps", async () => {
    for (const [role, state] of Object.entries(await (restarted ??= playWithRestarts()))) {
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
