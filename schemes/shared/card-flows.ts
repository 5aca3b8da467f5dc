// The phases that schemes with a card and a reader share.
import { CHUNK_BYTES, chunksOf } from "../../common/bytes.js";
import type { Choice } from "../../wasm/bindings/binding.js";
import type { RetryingCard, RetryingReader, SigningCard, VerifyingReader } from "./card-roles.js";
import type { Actor, Exemption, FlowContext, Having, Parcel, Phase } from "./definition.js";

/** The first phase of every scheme with a card and a reader. */
export const KEYGEN: Phase<Having<{ card: "generateKey"; reader: "trust" }>> = {
  name: "keygen",
  repeats: false,
  async flow({ card, reader }) {
    await reader.trust(await card.generateKey());
  },
};

let filler: Uint8Array | undefined;

/** A message of `length` counting bytes, in chunks, without ever holding it whole. */
export function* fillerChunks(length: number): Generator<Uint8Array> {
  filler ??= Uint8Array.from({ length: CHUNK_BYTES }, (_, at) => at);
  for (let left = length; left > 0; left -= CHUNK_BYTES) yield filler.subarray(0, Math.min(left, CHUNK_BYTES));
}

interface Signing {
  card: Actor<SigningCard>;
  reader: Actor<VerifyingReader>;
}

/** Every signature scheme has these phases. The setting `messageSize` replaces the message with counting bytes. */
export function signaturePhases({ settings: { messageSize } = {} }: Choice): Phase<Signing>[] {
  const chunks = (message: Uint8Array): Iterable<Uint8Array> =>
    messageSize === undefined ? chunksOf(message) : fillerChunks(messageSize);

  async function sign({ card }: Signing, { message }: FlowContext): Promise<Parcel> {
    await card.startSign();
    for (const chunk of chunks(message)) await card.absorb(chunk);
    return card.finishSign();
  }

  async function verify({ reader }: Signing, { previous: signature, message }: FlowContext): Promise<void> {
    await reader.startVerify(signature);
    for (const chunk of chunks(message)) await reader.absorb(chunk);
    await reader.finishVerify();
  }

  return [KEYGEN, { name: "sign", repeats: true, flow: sign }, { name: "verify", repeats: true, flow: verify }];
}

interface RetryingActors {
  card: Actor<RetryingCard>;
  reader: Actor<RetryingReader>;
}

/** Leads from the card's commitment to its response or its abort. */
type AttemptFlow<Actors> = (actors: Actors, commitment: Parcel) => Promise<Parcel>;

export const threePassAttempt: AttemptFlow<RetryingActors> = async ({ card, reader }, commitment) =>
  card.respond(await reader.challenge(commitment));

export function retryingPhases<Actors extends RetryingActors>(
  attempt: AttemptFlow<Actors>,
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
  reason: "The card aborted this attempt, so nothing in it is verified, and a later one passed.",
  applies(messages, index) {
    const ending = messages.slice(index).find(({ name }) => name === "abort" || name === "response");
    return messages[index]?.name !== "public-key" && ending?.name === "abort";
  },
};
