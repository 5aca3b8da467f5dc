import { groupBy } from "../../common/collections.js";
import { hasCode, type ErrorCode } from "../../common/errors.js";
import { setupOf } from "../../workers/cast.js";
import { withBitFlipped } from "./alterations.js";
import type { Origin, StartedRole } from "./resuming.js";
import { demand, demandNone, type Rule } from "./rules.js";
import { SEED, type Call, type Subject } from "./subject.js";

/** Rounds repeat themselves, so only a role's first and last moments are tried. */
const MOMENTS = { first: 12, last: 3 };
const FLIPS_OF_A_STATE = 64;

/** Says whether the work throws this code. Any other error passes on. */
function isRefused(code: ErrorCode, work: () => unknown): boolean {
  try {
    work();
    return false;
  } catch (error) {
    if (hasCode(error, code)) return true;
    throw error;
  }
}

function distinct(calls: Call[]): Call[] {
  return [...new Map(calls.map((call) => [`${call.role} ${call.step}`, call])).values()];
}

/** Brings a role to just before one of its calls, and offers it each intruder. Those that it refuses must harm nothing. */
function intrude(subject: Subject, own: Call[], moment: number): void {
  const restart = Math.max(
    0,
    own.findLastIndex(({ origin }, at) => origin && at < moment),
  );
  const next = own.findIndex(({ origin }, at) => origin && at > restart);
  const atTheMoment = <T>(work: (play: (call: Call) => boolean, role: StartedRole) => T): T =>
    subject.withRole(own[restart]?.origin as Origin, (role) => {
      const play = ({ step, inputs }: Call): boolean => role.call(step, inputs).outcome.accepted;
      own.slice(restart, moment).forEach(play);
      return work(play, role);
    });
  // An outcome may change the role, so a new one takes over after each.
  const [untried, refused] = [distinct(own), [] as Call[]];
  while (untried.length > 0) {
    atTheMoment((play) => {
      for (let call; (call = untried.shift()) && isRefused("OUT_OF_ORDER", play.bind(null, call));) refused.push(call);
    });
  }
  atTheMoment((play, role) => {
    let finished = refused.every((call) => isRefused("OUT_OF_ORDER", () => play(call)));
    if (isRefused("OUT_OF_ORDER", () => (finished &&= own.slice(moment, next < 0 ? undefined : next).every(play))))
      finished = false;
    const state = own[next]?.origin?.state;
    const steps = refused.map(({ step }) => `"${step}"`).join(", ");
    demand(
      finished && (!state || Buffer.from(state).equals(role.save())),
      `The ${own[0]?.role} refused ${steps} as out of order, and then could not go on.`,
    );
  });
}

/** Gives each role's state at its last restart, or nothing if a role cannot save. */
async function lastStates(subject: Subject): Promise<{ role: string; state: Uint8Array }[] | undefined> {
  const cannotSave = (name: string): boolean =>
    subject.withRole(name, (role) => isRefused("BAD_ARGUMENT", () => role.save()));
  if (subject.target.scheme.roles.some(cannotSave)) return undefined;
  return Object.values((await subject.honest(true)).origins).flatMap(({ role, state }) =>
    state ? { role, state } : [],
  );
}

const KEEPS_NO_STATE = "not every role has save and load";

export const MISUSE_RULES: Record<string, Rule> = {
  async "a later phase's step on a new role is out of order"(subject) {
    const { steps, calls } = await subject.honest();
    const early = calls.filter((_, at) => steps[at]?.phase === subject.target.phases[0]?.name);
    // A role that had no part in the first phase starts its life in a later one.
    const later = distinct(calls).filter(
      ({ role, step }) =>
        early.some((call) => call.role === role) && !early.some((call) => call.role === role && call.step === step),
    );
    if (later.length === 0) return "it has no such step";
    const allowed = later.filter(({ role, step, inputs }) =>
      subject.withRole(role, (own) => !isRefused("OUT_OF_ORDER", () => own.call(step, inputs))),
    );
    demandNone(
      allowed.map(({ role, step }) => `${role}.${step}`),
      "These ran without what the first phase leaves. Guard them with need",
    );
  },

  async "a step at any other moment is an outcome or out of order, and that error harms nothing"(subject) {
    const { calls } = await subject.honest();
    for (const own of groupBy(calls, ({ role }) => role).values()) {
      const moments = [...own.keys()].filter((at) => at < MOMENTS.first || at >= own.length - MOMENTS.last);
      // In a slow target an intruder may be a step that takes a second.
      for (const moment of moments.filter((_, at) => !subject.isSlow || at % 3 === 2)) intrude(subject, own, moment);
    }
  },

  async "the life cycle completes with every role restarted between phases"(subject) {
    const states = await lastStates(subject);
    if (!states) return KEEPS_NO_STATE;
    for (const { role, state } of states) {
      const saved = subject.withRole({ ...setupOf(subject.target, role, SEED), state }, (own) => own.save());
      demand(Buffer.from(state).equals(saved), `The ${role} saves another state than it loaded.`);
    }
  },

  async "a state that is cut short is refused, and an altered one does no worse"(subject) {
    const states = await lastStates(subject);
    if (!states) return KEEPS_NO_STATE;
    for (const { role, state } of states) {
      const refuses = (bytes: Uint8Array): boolean =>
        subject.withRole(role, (own) => isRefused("BAD_STATE", () => own.load(bytes)));
      demand(state.length < 2 || refuses(state.slice(0, -1)), `The ${role} loaded a state that was cut short.`);
      const stride = Math.ceil((8 * state.length) / FLIPS_OF_A_STATE) | 1;
      for (let bit = 0; bit < 8 * state.length; bit += stride) refuses(withBitFlipped(state, bit));
    }
  },
};
