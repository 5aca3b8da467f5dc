// The flow and the notes that the lattice schemes share.
import { KEYGEN } from "./card-flows.js";
import type { RetryingCard, RetryingReader } from "./card-roles.js";
import type { Actor, Exemption, Notes, Parcel, Phase } from "./definition.js";
import { COMMON_CHECKS } from "./notes.js";

export interface RetryingActors {
  card: Actor<RetryingCard>;
  reader: Actor<RetryingReader>;
}

/** Leads from the card's commitment to its response or its abort. */
type Attempt<Actors> = (actors: Actors, commitment: Parcel) => Promise<Parcel>;

export const threePassAttempt: Attempt<RetryingActors> = async ({ card, reader }, commitment) =>
  card.respond(await reader.challenge(commitment));

export function retryingPhases<Actors extends RetryingActors>(
  attempt: Attempt<Actors>,
  meanAttempts: number,
): Phase<Actors>[] {
  async function identify(actors: Actors): Promise<void> {
    const { card, reader } = actors;
    let ending = await attempt(actors, await card.commit());
    while (ending.name === "abort") {
      const retry = await reader.retry(ending); // rejects after too many
      ending = await attempt(actors, await card.recommit(retry));
    }
    await reader.finish(ending);
  }

  return [KEYGEN, { name: "identify", repeats: true, attemptOpensWith: "commitment", meanAttempts, flow: identify }];
}

export const abortedAttempt: Exemption = {
  reason: "The card aborted this attempt, so nothing in it is verified.",
  applies(messages, index) {
    const ending = messages.slice(index).find(({ name }) => name === "abort" || name === "response");
    return messages[index]?.name !== "public-key" && ending?.name === "abort";
  },
};

/** Adds the sentences that do not differ between the schemes. */
export function retryingNotes(mostAttempts: number, { parts, messages, checks }: Notes): Notes {
  return {
    parts: {
      "Key Export": "Writes the public key again.",
      Retry: "Counts the abort, and asks for another attempt.",
      Reset: "Gives up an open run.",
      ...parts,
    },
    messages: {
      abort: { about: "An empty message: the card gives up this attempt, and does not say why.", fields: {} },
      retry: { about: "An empty message: the reader lets the card begin again, with new coins.", fields: {} },
      ...messages,
    },
    checks: {
      ...COMMON_CHECKS,
      "coefficient-range": "Every coefficient of a ring element is below q.",
      "attempt-limit": `The card responds within ${mostAttempts} attempts.`,
      ...checks,
    },
  };
}
