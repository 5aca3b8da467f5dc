import type { Slot } from "../../wasm/bindings/core.js";
import { AttestlabError, type ErrorCode } from "../../wasm/bindings/errors.js";
import { withBitFlipped } from "./alterations.js";
import type { Call, Rehearsal } from "./rehearsal.js";
import { demand, demandAccepted, demandNone, type HonestRun, type Rule } from "./rules.js";

/** Rounds repeat themselves, so only a role's first and last moments are tried. */
const MOMENTS = { first: 8, last: 3 };
const FLIPS_OF_A_STATE = 64;

/** True if the work throws this code. Any other error passes on. */
function isRefused(code: ErrorCode, work: () => unknown): boolean {
  try {
    work();
    return false;
  } catch (error) {
    if (error instanceof AttestlabError && error.code === code) return true;
    throw error;
  }
}

function distinct(calls: Call[]): Call[] {
  return [...new Map(calls.map((call) => [`${call.role} ${call.step}`, call])).values()];
}

function intrude(rehearsal: Rehearsal, own: Call[], moment: number, intruder: Call): void {
  rehearsal.withRole(intruder.role, (slot) => {
    const play = ({ step, inputs }: Call): boolean => rehearsal.engine.step(slot, step, inputs).outcome.accepted;
    own.slice(0, moment).forEach(play);
    if (!isRefused("OUT_OF_ORDER", () => play(intruder))) return;
    const complaint = `The ${intruder.role} refused "${intruder.step}" as out of order, and then could not go on.`;
    let finished = false;
    isRefused("OUT_OF_ORDER", () => (finished = own.slice(moment).every(play)));
    demand(finished, complaint);
  });
}

/** Saves and replaces every role before each phase. Returns the last states, or nothing if a role cannot save. */
async function playWithRestarts({ rehearsal }: HonestRun): Promise<Map<string, Uint8Array> | undefined> {
  const { engine, target } = rehearsal;
  const cannotSave = (role: string): boolean =>
    rehearsal.withRole(role, (slot) => isRefused("BAD_ARGUMENT", () => engine.save(slot)));
  if (target.scheme.roles.some(cannotSave)) return undefined;

  const states = new Map<string, Uint8Array>();
  function restart(slots: Record<string, Slot>, phase: string, isMidProof: boolean): void {
    if (phase === target.phases[0]?.name) return;
    for (const [role, slot] of Object.entries(slots)) {
      if (isMidProof && role === "verifier") continue; // its state never holds an open nonce
      const state = engine.save(slot);
      states.set(role, state);
      engine.destroy(slot);
      slots[role] = rehearsal.newRole(role, `before ${phase}`);
      engine.load(slots[role], state);
      demand(Buffer.from(state).equals(engine.save(slots[role])), `The ${role} saves another state than it loaded.`);
    }
  }
  demandAccepted(await rehearsal.play({ beforePhase: restart }), "The run with restarts");
  return states;
}

const KEEPS_NO_STATE = "not every role has save and load";

export const MISUSE_RULES: Record<string, Rule> = {
  "a later phase's step on a new role is out of order"({ rehearsal, transcript: { steps }, calls }) {
    const firstPhase = rehearsal.target.phases[0]?.name;
    const early = calls.filter((_, at) => steps[at]?.phase === firstPhase);
    // A role that had no part in the first phase starts its life in a later one.
    const later = distinct(calls).filter(
      ({ role, step }) =>
        early.some((call) => call.role === role) && !early.some((call) => call.role === role && call.step === step),
    );
    if (later.length === 0) return "it has no such step";
    const allowed = later.filter(({ role, step, inputs }) =>
      rehearsal.withRole(role, (slot) => !isRefused("OUT_OF_ORDER", () => rehearsal.engine.step(slot, step, inputs))),
    );
    demandNone(
      allowed.map(({ role, step }) => `${role}.${step}`),
      "These ran without what the first phase leaves. Guard them with need",
    );
  },

  "a step at any other moment is an outcome or out of order, and that error harms nothing"({ rehearsal, calls }) {
    for (const role of rehearsal.target.scheme.roles) {
      const own = calls.filter((call) => call.role === role);
      const moments = [...own.keys()].filter((at) => at < MOMENTS.first || at >= own.length - MOMENTS.last);
      for (const moment of moments) for (const intruder of distinct(own)) intrude(rehearsal, own, moment, intruder);
    }
  },

  async "the life cycle completes with every role restarted between phases"(honest) {
    return (await playWithRestarts(honest)) ? undefined : KEEPS_NO_STATE;
  },

  async "a state that is cut short is refused, and an altered one does no worse"(honest) {
    const states = await playWithRestarts(honest);
    if (!states) return KEEPS_NO_STATE;
    const { rehearsal } = honest;
    for (const [role, state] of states) {
      const refuses = (bytes: Uint8Array): boolean =>
        rehearsal.withRole(role, (slot) => isRefused("BAD_STATE", () => rehearsal.engine.load(slot, bytes)));
      demand(state.length < 2 || refuses(state.slice(0, -1)), `The ${role} loaded a state that was cut short.`);
      const stride = Math.ceil((8 * state.length) / FLIPS_OF_A_STATE) | 1;
      for (let bit = 0; bit < 8 * state.length; bit += stride) refuses(withBitFlipped(state, bit));
    }
  },
};
