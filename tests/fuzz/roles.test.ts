import { AttestlabError } from "attestlab";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SCHEMES, SCRIPTED } from "../../dist/schemes/catalog/list.js";
import { targetsOf } from "../../dist/schemes/catalog/targets.js";
import { MISUSE_CODES } from "../../dist/wasm/bindings/core.js";
import { LocalRole } from "../../dist/wasm/bindings/local-role.js";
import { startEngine } from "../../dist/workers/cast.js";
import { frameCall } from "../../scripts/fuzz/seeds.mjs";
import { hasNative, LONG, moduleNameOf, RecordedCore, subjectOn } from "../support/builds.ts";
import { hex, text } from "../support/bytes.ts";
import { isQuickest, isSlow, quickestTargets } from "../support/cases.ts";
import { byteEdits, editBytes, holds } from "../support/mutations.ts";

/** @module-tag full */
// The short pass over the core and the roles in TypeScript: real roles get damaged messages, steps out of order and damaged states. WebAssembly must
// not trap, and the sanitized build must end every call in the same way. `npm run fuzz` is the long one.

/** Later rounds are like the first ones. */
const MOST_CALLS_OF_A_ROLE = 14;

async function coreFor(target) {
  if (!target.scheme.script) return RecordedCore.open(moduleNameOf(target));
  const core = await startEngine(target, "simd");
  return { core, calls: [], replies: [], player: (setup) => new LocalRole(core, setup) };
}

/** Each is a role's set-up, perhaps with a saved state, and the calls that it got from then on. */
async function livesOf(target) {
  const lives = [];
  for (const { role, step, inputs, origin } of (await subjectOn(await coreFor(target), target).honest()).calls) {
    if (origin) lives.push({ setup: origin, calls: [] });
    const { calls } = lives.findLast(({ setup }) => setup.role === role);
    if (calls.length < MOST_CALLS_OF_A_ROLE) calls.push([step, inputs]);
  }
  // A role of a slow scheme that starts without a state goes on to search for primes.
  return lives.filter(({ setup }) => LONG || !isSlow(target) || setup.state);
}

/** A role whose calls are also kept for the native build, with how they ended, misuse included. */
class AbusedRole {
  constructor(recorded, { role, params, seed, state }) {
    this.recorded = recorded;
    this.#make(
      "c",
      [text(role), text(params), seed, new Uint8Array()],
      () => void (this.slot = recorded.core.create({ role, params, seed })),
    );
    if (state) this.#make("l", [state], () => recorded.core.load(this.slot, state));
  }

  step([step, inputs]) {
    this.#make("s", [text(step), ...inputs], () => this.recorded.core.step(this.slot, step, inputs).outcome);
  }

  stop() {
    this.recorded.core.destroy(this.slot);
    this.recorded.calls.push(frameCall({ operation: "d", items: [] }, 0));
  }

  #make(operation, items, work) {
    this.recorded.calls.push(frameCall({ operation, items }, 0));
    try {
      const { accepted = true, name = "", bytes = [], failedCheck } = work() ?? {};
      this.recorded.replies.push(accepted ? `0|${name}|${hex(bytes)}` : `1|${failedCheck}|`);
    } catch (error) {
      const status = Object.keys(MISUSE_CODES).find((each) => MISUSE_CODES[each] === error.code);
      if (!(error instanceof AttestlabError) || status === undefined) throw error;
      this.recorded.replies.push(status);
    }
  }
}

const ABUSES = {
  message(recorded, subject, { calls: [[step, inputs], ...later], pick, edits }) {
    subject.step([step, inputs.map((input, at) => (at === pick % inputs.length ? editBytes(input, edits) : input))]);
    later.slice(0, 1).forEach((call) => subject.step(call));
  },
  order(recorded, subject, { life, calls, pick }) {
    subject.step(life.calls[pick % life.calls.length]);
    subject.step(calls[0]);
  },
  state(recorded, subject, { life, calls, edits }) {
    const state = editBytes(recorded.core.save(subject.slot), edits);
    subject.stop();
    const restarted = new AbusedRole(recorded, { ...life.setup, state });
    restarted.step(calls[0]);
    return restarted;
  },
};

const targets = [
  ...SCHEMES.map((scheme) => quickestTargets(scheme).at(-1)),
  ...SCRIPTED.map((scheme) => targetsOf(scheme).find(isQuickest)),
];

test.each(targets)("$name", async (target) => {
  const lives = await livesOf(target);
  const recorded = await coreFor(target);
  const any = fc.noBias(fc.nat());
  const abuse = fc.noBias(fc.constantFrom("message", "message", "order", "state"));
  const property = fc.property(abuse, any, any, any, byteEdits, (kind, who, when, pick, edits) => {
    const life = lives[who % lives.length];
    const moment = when % life.calls.length;
    const subject = new AbusedRole(recorded, life.setup);
    life.calls.slice(0, moment).forEach((call) => subject.step(call));
    (ABUSES[kind](recorded, subject, { life, calls: life.calls.slice(moment), pick, edits }) ?? subject).stop();
  });
  holds(property, isSlow(target) ? 6 : 24);
  expect(recorded.replies.some((reply) => !reply.startsWith("0"))).toBe(true);

  if (!hasNative || target.scheme.script) return;
  const endingOf = (line) => (Number(line[0]) > 1 ? line[0] : line.split("|", 3).join("|"));
  expect(recorded.replayNatively().map(endingOf)).toEqual(recorded.replies);
});
