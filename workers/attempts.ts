// Cuts a phase that retries into what it always costs, and what each further attempt adds.
import type { Phase } from "../schemes/shared/definition.js";
import type { Played, StepRecord } from "./conductor.js";

/** This is as much of a recorded message as the cut needs. */
type Sent = Pick<Played["messages"][number], "phase" | "from" | "name" | "receivedBy">;

export interface Attempt<Message extends Sent = Sent> {
  steps: StepRecord[];
  messages: Message[];
}

export interface Attempts<Message extends Sent = Sent> {
  /** The run as it would have been if its last attempt had been its first. */
  base: Attempt<Message>;
  /** Each extra runs from just after one attempt's opening message up to and including the next one's. */
  extras: Attempt<Message>[];
}

function splitAfter<Item>(items: Item[], openings: (Item | undefined)[]): { base: Item[]; extras: Item[][] } {
  const ends = openings.map((opening) => items.findIndex((item) => item === opening) + 1);
  return {
    base: [...items.slice(0, ends[0] ?? 0), ...items.slice(ends.at(-1) ?? 0)],
    extras: ends.slice(1).map((end, at) => items.slice(ends[at], end)),
  };
}

/** A message belongs to the phase in which it was written. */
export function attemptsOf<Message extends Sent>(
  { steps, messages }: Attempt<Message>,
  { name, attemptOpensWith }: Phase,
): Attempts<Message> {
  const sent = messages.filter(({ phase }) => phase === name);
  const openings = sent.filter((message) => message.name === attemptOpensWith);
  const writers = openings.map(({ from, receivedBy }) =>
    steps.slice(0, receivedBy).findLast(({ role }) => role === from),
  );
  const taken = steps.filter(({ phase }) => phase === name);
  const ofSteps = splitAfter(taken, writers);
  const ofMessages = splitAfter(sent, openings);
  return {
    base: { steps: ofSteps.base, messages: ofMessages.base },
    extras: ofSteps.extras.map((extra, at) => ({ steps: extra, messages: ofMessages.extras[at] ?? [] })),
  };
}
