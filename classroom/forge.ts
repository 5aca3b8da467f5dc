import { chunksOf, viewBytesOrText, type BytesOrText } from "../common/bytes.js";
import { AttestlabError } from "../common/errors.js";
import * as opt from "../common/options.js";
import { fivePassForgery } from "../schemes/codes/soundness.js";
import type { Received } from "../wasm/bindings/outcome.js";
import { Classroom, yielder, type ClassroomOptions } from "./keyless.js";

/** A forgery of this cost takes about an hour on a laptop. */
const MOST_FORGERY_BITS = 28;

const FORGE_OPTIONS = {
  signal: opt.signal,
  onProgress: opt.callback<(trials: number, expectedTrials: number) => void>(),
};

export type ForgeOptions = ClassroomOptions & opt.OptionsOf<typeof FORGE_OPTIONS>;

export interface Forgery {
  signature: Uint8Array;
  /** The forger tried this many hashes of the commitments, or of the βs. */
  trials: number;
}

/** Signs without the key, by cheating in every round and retrying until the hash asks nothing that it cannot answer. */
export async function forge(
  target: string,
  publicKey: Received,
  message: BytesOrText,
  options: ForgeOptions = {},
): Promise<Forgery> {
  const classroom = new Classroom(target, "sign", options, FORGE_OPTIONS);
  const { m, rounds, soundnessBits } = classroom.code;
  if (soundnessBits > MOST_FORGERY_BITS) {
    const reason = `A forgery of ${rounds} rounds takes 2^${Math.floor(soundnessBits)} trials, and the limit is 2^${MOST_FORGERY_BITS}.`;
    throw new AttestlabError("LIMIT", reason);
  }

  const { engine, bytes: forger } = await classroom.start("keyless", "forger", publicKey);
  forger("startSign");
  for (const chunk of chunksOf(viewBytesOrText(message, "message"))) forger("absorb", chunk);
  const hits = m > 1 ? fivePassForgery(m, rounds).hits : 0;
  forger("prepare", [hits & 0xff, hits >> 8]);

  let trials = 0;
  engine.onProgress = (done) => (trials += done);
  const yieldIfDue = yielder(options.signal, () => options.onProgress?.(trials, Math.round(2 ** soundnessBits)));
  for (;;) {
    await yieldIfDue();
    const signature = forger("grind");
    if (signature.length > 0) return { signature, trials };
  }
}
