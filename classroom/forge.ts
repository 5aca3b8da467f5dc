import { chunksOf, viewBytesOrText, type BytesOrText } from "../common/bytes.js";
import { AttestlabError } from "../common/errors.js";
import * as opt from "../common/options.js";
import { fivePassForgery } from "../schemes/codes/soundness.js";
import type { LocalRole } from "../wasm/bindings/local-role.js";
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

/** Leaves the forger ready for its first trial. */
function prepare({ bytes: forger }: LocalRole, { code: { m, rounds } }: Classroom, message: Uint8Array): void {
  forger("startSign");
  for (const chunk of chunksOf(message)) forger("absorb", chunk);
  const hits = m > 1 ? fivePassForgery(m, rounds).hits : 0;
  forger("prepare", [hits & 0xff, hits >> 8]);
}

const PACE_MS = 80;

/** Gives the milliseconds that one trial takes at any number of rounds, without the forger's start. */
export async function forgingPace(target: string, publicKey: Received, options: ClassroomOptions): Promise<number> {
  const classroom = new Classroom(target, "sign", options);
  const forger = await classroom.start("keyless", "forger", publicKey);
  prepare(forger, classroom, new Uint8Array());
  function grind(): number {
    const start = performance.now();
    let trials = 0;
    forger.engine.onProgress = (done) => (trials += done);
    while (performance.now() - start < PACE_MS) {
      if (forger.bytes("grind").length > 0) prepare(forger, classroom, new Uint8Array());
    }
    return (performance.now() - start) / trials;
  }
  // The first turn also has the engine compile the code.
  return Math.min(grind(), grind());
}

/** Signs without the key, by cheating in every round and retrying until the hash asks nothing that it cannot answer. */
export async function forge(
  target: string,
  publicKey: Received,
  message: BytesOrText,
  options: ForgeOptions = {},
): Promise<Forgery> {
  const classroom = new Classroom(target, "sign", options, FORGE_OPTIONS);
  const { rounds, soundnessBits } = classroom.code;
  if (soundnessBits > MOST_FORGERY_BITS) {
    const reason = `A forgery of ${rounds} rounds takes 2^${Math.floor(soundnessBits)} trials, and the limit is 2^${MOST_FORGERY_BITS}.`;
    throw new AttestlabError("LIMIT", reason);
  }

  const forger = await classroom.start("keyless", "forger", publicKey);
  prepare(forger, classroom, viewBytesOrText(message, "message"));

  let trials = 0;
  forger.engine.onProgress = (done) => (trials += done);
  const yieldIfDue = yielder(options.signal, () => options.onProgress?.(trials, Math.round(2 ** soundnessBits)));
  for (;;) {
    await yieldIfDue();
    const signature = forger.bytes("grind");
    if (signature.length > 0) return { signature, trials };
  }
}
