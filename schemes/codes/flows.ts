import { chunksOf } from "../../wasm/bindings/bytes.js";
import type { Code } from "../../wasm/bindings/codes/binding.js";
import type { SigningCard, VerifyingReader } from "../../wasm/bindings/codes/roles.js";
import type { Card, Reader } from "../../wasm/bindings/schemes/cve.js";
import { fillerChunks } from "../chunks.js";
import type { Actor, FlowContext, Parcel, Phase } from "../definition.js";
import { KEYGEN } from "../keygen.js";

/** A three-pass card has all of these steps but `blend`, and its reader all but `scale`. */
interface Identifying {
  card: Actor<Card>;
  reader: Actor<Reader>;
}

async function identify({ card, reader }: Identifying, { m, rounds }: Code): Promise<void> {
  let proof = await card.commit();
  for (let round = 0; round < rounds; round++) {
    // The reader's first step of a round checks the previous response.
    if (m > 1) proof = await card.blend(await reader.scale(proof));
    proof = await card.respond(await reader.challenge(proof)); // carries the next commitments
  }
  await reader.finish(proof);
}

export function identificationPhases(code: Code): Phase<Identifying>[] {
  return [KEYGEN, { name: "identify", repeats: true, flow: (actors) => identify(actors, code) }];
}

interface Signing {
  card: Actor<SigningCard>;
  reader: Actor<VerifyingReader>;
}

/** With a `messageSize`, that many counting bytes stand in for the message. */
export function signaturePhases(messageSize: number | undefined): Phase<Signing>[] {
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
