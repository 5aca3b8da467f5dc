import { run } from "../../workers/run.js";
import { Rehearsal, SEED } from "./rehearsal.js";
import { demand, demandNone, type Rule } from "./rules.js";

const OWN_RANDOMNESS = "A role must draw only from its own random, and keep no state outside itself.";

export const HONEST_RULES: Record<string, Rule> = {
  "an honest run is accepted, and has every phase and role"({ rehearsal: { target }, transcript: { steps } }) {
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

  async "one seed gives one transcript, with SIMD and without"({ rehearsal, inputs, transcript }) {
    demand((await rehearsal.play()).fingerprint === transcript.fingerprint, `A second run differs. ${OWN_RANDOMNESS}`);
    const scalar = await Rehearsal.open(rehearsal.target, inputs, false);
    demand((await scalar.play()).fingerprint === transcript.fingerprint, "The run without SIMD differs.");
  },

  async "roles share only bytes: a worker for each, and inspection, change no message"(honest) {
    const apart = await run(honest.rehearsal.target.name, { ...honest.inputs, seed: SEED, inspect: true });
    demand(
      apart.accepted && apart.fingerprint === honest.transcript.fingerprint,
      `That run differs. ${OWN_RANDOMNESS}`,
    );
  },

  async "another seed gives another transcript"({ rehearsal, transcript }) {
    const { fingerprint } = await rehearsal.play({ seed: "another" });
    demand(fingerprint !== transcript.fingerprint, "No message depends on the roles' randomness.");
  },

  "every message has a name, and no field is empty"({ transcript: { messages } }) {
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

  "the notes have a sentence for every field"({ rehearsal: { target }, transcript: { messages } }) {
    const noted = target.scheme.notes.messages;
    if (Object.keys(noted).length === 0) return "it has no notes on messages";
    const lacking = messages.flatMap(({ name, fields }) =>
      fields.filter((field) => !noted[name]?.fields[field.name]).map((field) => `${field.name} of ${name}`),
    );
    demandNone(lacking, "These have none");
  },
};
