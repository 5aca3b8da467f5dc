import { toHex } from "../../common/bytes.js";
import type { Delivery } from "../../workers/conductor.js";
import { run } from "../../workers/run.js";
import { demand, demandNone, type Rule } from "./rules.js";
import { SEED, Subject } from "./subject.js";

const OWN_RANDOMNESS = "A role must draw only from its own random, and keep no state outside itself.";

export const HONEST_RULES: Record<string, Rule> = {
  async "an honest run is accepted, and has every phase and role"(subject) {
    const [{ target }, { steps }] = [subject, await subject.honest(false)];
    const phases = target.phases.map(({ name }) => name);
    demandNone(
      phases.filter((name) => !steps.some(({ phase }) => phase === name)),
      "These phases have no step",
    );
    demandNone(
      target.scheme.roles.filter((name) => !steps.some(({ role }) => role === name)),
      "These roles never play",
    );
  },

  async "one seed gives one transcript, with SIMD and without"(subject) {
    const { fingerprint } = await subject.honest(false);
    // A slow run is repeated only once, in the other build.
    if (!subject.isSlow)
      demand((await subject.play()).fingerprint === fingerprint, `A second run differs. ${OWN_RANDOMNESS}`);
    const scalar = await Subject.open(subject.target, subject.inputs, false);
    demand((await scalar.play({ restarts: false })).fingerprint === fingerprint, "The run without SIMD differs.");
  },

  async "roles share only bytes: a worker for each, and inspection, change no message"(subject) {
    const { fingerprint } = await subject.honest(false);
    const apart = await run(subject.target.name, { ...subject.inputs, seed: SEED, inspect: true });
    demand(apart.accepted && apart.fingerprint === fingerprint, `That run differs. ${OWN_RANDOMNESS}`);
  },

  async "another seed gives another transcript"(subject) {
    const { messages } = await subject.honest(false);
    // A slow run is cut off at the first message that differs.
    let differs = false;
    const tamper = ({ bytes }: Delivery, at: number): Uint8Array | undefined =>
      (differs ||= toHex(bytes) !== messages[at]?.hex) && subject.isSlow ? new Uint8Array() : undefined;
    await subject.play({ seed: "another", restarts: false, tamper });
    demand(differs, "No message depends on the roles' randomness.");
  },

  async "every message has a name, and no field is empty"(subject) {
    const { messages } = await subject.honest(false);
    demand(messages.length > 0, "No role hands anything to another.");
    demandNone(
      messages.filter(({ name }) => name === "").map(({ from }) => from),
      "A step that returned nothing was sent on, by",
    );
    const empty = messages.flatMap(({ name, fields }) =>
      fields.filter(({ end }, at) => end === (fields[at - 1]?.end ?? 0)).map((field) => `${field.name} of ${name}`),
    );
    demandNone(empty, "These fields are empty");
  },

  async "the notes have a sentence for every field"(subject) {
    const { messages } = await subject.honest(false);
    const noted = subject.target.scheme.notes.messages;
    if (Object.keys(noted).length === 0) return "it has no notes on messages";
    const lacking = messages.flatMap(({ name, fields }) =>
      fields.filter((field) => !noted[name]?.fields[field.name]).map((field) => `${field.name} of ${name}`),
    );
    demandNone(lacking, "These have none");
  },
};
