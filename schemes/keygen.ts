import type { KeyedCard, TrustingReader } from "../wasm/bindings/card-and-reader.js";
import type { Actor, Phase } from "./definition.js";

/** The first phase of every scheme with a card and a reader. */
export const KEYGEN: Phase<{ card: Actor<KeyedCard>; reader: Actor<TrustingReader> }> = {
  name: "keygen",
  repeats: false,
  async flow({ card, reader }) {
    await reader.trust(await card.generateKey());
  },
};
