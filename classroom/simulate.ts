import { joinBytes, littleEndian } from "../common/bytes.js";
import { AttestlabError, refuseArgument } from "../common/errors.js";
import { wordBytes } from "../schemes/shared/script/stream.js";
import { viewReceived, type Outcome, type Received } from "../wasm/bindings/outcome.js";
import { Classroom, type ClassroomOptions } from "./keyless.js";

/**
 * Any reader, honest or not. Given the messages so far, it returns a challenge below `bound`. For α, which is
 * never zero, 1 is added to that. A rewound reader is simply asked again.
 */
export type ReaderStrategy = (seen: readonly Uint8Array[], bound: number) => number;

export interface Simulation {
  messages: Uint8Array[];
  /** This counts every round that was begun, including those that were rewound. */
  tries: number;
}

/** A reader that cannot see into the commitments gets this far in one round of 2^100. */
const MOST_TRIES_PER_ROUND = 100;

/** Makes a transcript without the key: it runs the cheat, and rewinds whenever the reader asks the wrong thing. */
export async function simulate(
  target: string,
  publicKey: Received,
  reader: ReaderStrategy,
  options: ClassroomOptions = {},
): Promise<Simulation> {
  const classroom = new Classroom(target, "identify", options);
  const { m, rounds } = classroom.code;
  const { bytes: card } = await classroom.start("keyless", "card", publicKey);

  function ask(seen: Uint8Array[], bound: number): number {
    const answer = reader(seen, bound);
    if (Number.isInteger(answer) && answer >= 0 && answer < bound) return answer;
    refuseArgument(`The reader must return a whole number below ${bound}, but gave ${answer}.`);
  }

  /** Returns the rest of the open round, or undefined if the cheat gave up the challenge that it gets. */
  function tryRound(before: Uint8Array[]): Uint8Array[] | undefined {
    const sent: Uint8Array[] = [];
    if (m > 1) {
      const alpha = littleEndian(1 + ask(before, 2 ** m - 1), Math.ceil(m / 8));
      sent.push(alpha, card("blend", alpha));
    }
    const b = Uint8Array.of(ask([...before, ...sent], classroom.slots));
    return card("confess")[0] === b[0] ? undefined : [...sent, b, card("respond", b)];
  }

  const messages = [card("commit")];
  let tries = 0;
  for (let round = 0; round < rounds; round++) {
    let rest = tryRound(messages);
    for (let failed = 1; !rest; failed++, tries++) {
      if (failed === MOST_TRIES_PER_ROUND)
        throw new AttestlabError("LIMIT", "The reader never asked a challenge that fits.");
      // The round's commitments end the last message.
      const [fresh, last] = [card("rewind"), messages.pop() ?? new Uint8Array()];
      messages.push(joinBytes(last.subarray(0, -fresh.length), fresh));
      rest = tryRound(messages);
    }
    tries++;
    messages.push(...rest);
  }
  return { messages, tries };
}

/** Has the real reader check a recorded identification, with its coins fixed to the recorded challenges. */
export async function checkTranscript(
  target: string,
  publicKey: Received,
  messages: readonly Received[],
  options: ClassroomOptions = {},
): Promise<Outcome> {
  const classroom = new Classroom(target, "identify", options);
  const { m, rounds } = classroom.code;
  const sent = messages.map(viewReceived);
  const stepsOfRound = m > 1 ? ["scale", "challenge"] : ["challenge"];
  if (sent.length !== 2 * stepsOfRound.length * rounds + 1) return { accepted: false, failedCheck: "all-rounds" };

  const stepAt = (at: number): string => stepsOfRound[at % stepsOfRound.length] ?? "";
  const challenges = sent.filter((_, at) => at % 2 === 1);
  // A word below the bound is drawn as itself.
  const coins = challenges.map(([low = 0, high = 0], at) =>
    stepAt(at) === "scale" ? littleEndian(low + 256 * high - 1, wordBytes(2 ** m - 1)) : littleEndian(low, 2),
  );
  const { step } = await classroom.start("honest", "reader", publicKey, joinBytes(...coins));
  for (const [at, recorded] of challenges.entries()) {
    const asked = step(stepAt(at), sent[2 * at] ?? []);
    if (!asked.accepted) return asked;
    if (asked.bytes.join() !== recorded.join()) return { accepted: false, failedCheck: "challenge-range" };
  }
  return step("finish", sent.at(-1) ?? []);
}
