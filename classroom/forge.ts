import { chunksOf, viewBytesOrText, type BytesOrText } from "../common/bytes.js";
import { AttestlabError } from "../common/errors.js";
import { optionalCallback, optionalSignal, type OptionsOf } from "../common/options.js";
import { fivePassForgery } from "../schemes/codes/soundness.js";
import type { Received } from "../wasm/bindings/local-role.js";
import { breather, Classroom, type ClassroomOptions } from "./keyless.js";

/** About an hour on a laptop. */
const MOST_FORGERY_BITS = 28;

const FORGE_OPTIONS = {
  signal: optionalSignal,
  onProgress: optionalCallback<(trials: number, expectedTrials: number) => void>(),
};

export type ForgeOptions = ClassroomOptions & OptionsOf<typeof FORGE_OPTIONS>;

export interface Forgery {
  signature: Uint8Array;
  /** How many hashes of the commitments, or of the βs, it tried. */
  trials: number;
}

/** Signs without the key, by cheating in every round and retrying until the hash asks nothing that it cannot answer. */
export async function forge(
  target: string,
  publicKey: Received,
  message: BytesOrText,
  options: ForgeOptions = {},
): Promise<Forgery> {
  const room = new Classroom(target, "sign", options, FORGE_OPTIONS);
  const { m, rounds, soundnessBits } = room.code;
  if (soundnessBits > MOST_FORGERY_BITS) {
    const reason = `A forgery of ${rounds} rounds takes 2^${Math.floor(soundnessBits)} trials, and the limit is 2^${MOST_FORGERY_BITS}.`;
    throw new AttestlabError("LIMIT", reason);
  }

  const { engine, bytes: forger } = await room.start("keyless", "forger", publicKey);
  forger("startSign");
  for (const chunk of chunksOf(viewBytesOrText(message, "message"))) forger("absorb", chunk);
  const hits = m > 1 ? fivePassForgery(m, rounds).hits : 0;
  forger("prepare", [hits & 0xff, hits >> 8]);

  let trials = 0;
  engine.onProgress = (done) => (trials += done);
  const breathe = breather(options.signal, () => options.onProgress?.(trials, Math.round(2 ** soundnessBits)));
  for (;;) {
    await breathe();
    const signature = forger("grind");
    if (signature.length > 0) return { signature, trials };
  }
}
