import { messageOf } from "../../wasm/bindings/errors.js";
import { flips, isInconclusive, wrongLengths, type Alteration } from "./alterations.js";
import { demandNone, type HonestRun, type Rule } from "./rules.js";

/** The labels of those that end as `accepted` says. Bad bytes must be rejected, so an error breaks the rule too. */
async function ending(
  { rehearsal, transcript: honest }: HonestRun,
  alterations: Alteration[],
  accepted: boolean,
): Promise<string[]> {
  const labels: string[] = [];
  for (const alteration of alterations) {
    const { label, index, bytes } = alteration;
    const transcript = await rehearsal
      .play({ tamper: (_, at) => (at === index ? bytes : undefined) })
      .catch((cause: unknown) => {
        throw new Error(`An altered ${label} gave an error, not a rejection. ${messageOf(cause)}`, { cause });
      });
    if (isInconclusive(rehearsal.target.scheme, honest.messages, transcript.messages, alteration)) continue;
    if (transcript.accepted === accepted) labels.push(label);
  }
  return labels;
}

function flipped({ rehearsal, transcript }: HonestRun, exempt: boolean, bit: "first" | "last"): Alteration[] {
  return flips(rehearsal.target.scheme, transcript.messages, { bit, exempt });
}

export const TAMPERING_RULES: Record<string, Rule> = {
  async "a flip of the first or last bit of a field is rejected"(honest) {
    const alterations = [...flipped(honest, false, "first"), ...flipped(honest, false, "last")];
    demandNone(await ending(honest, alterations, true), "A flip went unnoticed in");
  },

  async "an exemption covers only what really goes unnoticed"(honest) {
    const alterations = flipped(honest, true, "first");
    if (alterations.length === 0) return "no field of this run is exempt";
    demandNone(await ending(honest, alterations, false), "These are exempt, but a flip was rejected");
  },

  async "a short, an empty and a long message are rejected"(honest) {
    demandNone(await ending(honest, wrongLengths(honest.transcript.messages), true), "These were accepted");
  },
};
