// The phases that schemes with a card and a reader share.
import { CHUNK_BYTES, chunksOf } from "../../common/bytes.js";
import type { Choice } from "../../wasm/bindings/binding.js";
import type { KeyedCard, SigningCard, TrustingReader, VerifyingReader } from "./card-roles.js";
import type { Actor, FlowContext, Parcel, Phase } from "./definition.js";

/** The first phase of every scheme with a card and a reader. */
export const KEYGEN: Phase<{ card: Actor<KeyedCard>; reader: Actor<TrustingReader> }> = {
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

/** Every signature scheme has these phases. With the setting `messageSize`, that many counting bytes stand in for the message. */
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
