import { messageOf } from "../../common/errors.js";
import { flips, isInconclusive, withBitFlipped, wrongLengths, type Alteration } from "./alterations.js";
import { demandNone, type Rule } from "./rules.js";
import type { Subject } from "./subject.js";

const MOST_TRIES = 64;

/**
 * Says whether the altered run is accepted. An inconclusive flip gives way to one of a bit nearby, and if all are
 * inconclusive the answer is undefined. Bad bytes must be rejected, so an error breaks the rule.
 */
async function isAccepted(subject: Subject, alteration: Alteration): Promise<boolean | undefined> {
  const { label, index, flip } = alteration;
  const { messages } = await subject.honest();
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const bytes = flip ? withBitFlipped(messages[index]?.bytes as Uint8Array, flip.bit ^ tries) : alteration.bytes;
    const altered = await subject
      .play({ tamper: (_, at) => (at === index ? bytes : undefined) })
      .catch((cause: unknown) => {
        throw new Error(`An altered ${label} gave an error, not a rejection. ${messageOf(cause)}`, { cause });
      });
    if (!isInconclusive(subject.target.scheme, messages, altered.messages, alteration)) return altered.accepted;
  }
  return undefined;
}

async function demandEnding(
  subject: Subject,
  alterations: Alteration[],
  accepted: boolean,
  complaint: string,
): Promise<void> {
  const labels: string[] = [];
  for (const alteration of alterations)
    if ((await isAccepted(subject, alteration)) === !accepted) labels.push(alteration.label);
  demandNone(labels, complaint);
}

async function flipped(subject: Subject, exempt: boolean, bit: "first" | "last"): Promise<Alteration[]> {
  return flips(subject.target.scheme, (await subject.honest()).messages, { bit, exempt });
}

export const TAMPERING_RULES: Record<string, Rule> = {
  async "a flip of the first or last bit of a field is rejected"(subject) {
    const both = [...(await flipped(subject, false, "first")), ...(await flipped(subject, false, "last"))];
    // A slow target has one flip in each field, at either end in turn.
    const alterations = both.filter(
      (_, at) => !subject.isSlow || (at % (both.length / 2)) % 2 === Number(at >= both.length / 2),
    );
    await demandEnding(subject, alterations, false, "A flip went unnoticed in");
  },

  async "an exemption covers only what really goes unnoticed"(subject) {
    const alterations = await flipped(subject, true, "first");
    if (alterations.length === 0) return "no field of this run is exempt";
    await demandEnding(subject, alterations, true, "These are exempt, but a flip was rejected");
  },

  async "a short, an empty and a long message are rejected"(subject) {
    await demandEnding(subject, wrongLengths((await subject.honest()).messages), false, "These were accepted");
  },
};
