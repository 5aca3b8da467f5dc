// The classroom's attacks run in their caller's thread, so the page gives them this one.
import { impersonate, type Impersonation } from "../../classroom/cheat.js";
import { attackCredential } from "../../classroom/credential-attacks.js";
import { extract } from "../../classroom/extract.js";
import { forge, forgingPace } from "../../classroom/forge.js";
import { judgeForgedQuote } from "../../classroom/forged-quote.js";
import { seedOfHardKey } from "../../classroom/hard-key.js";
import { startRole, type StudiedRole } from "../../classroom/roles.js";
import { chunksOf } from "../../common/bytes.js";
import { resolveTarget, withSettings, type Target } from "../../schemes/catalog/targets.js";
import type { SentMessage } from "../../schemes/shared/guide.js";
import { viewReceived, type Accepted, type Outcome, type Received } from "../../wasm/bindings/outcome.js";
import { reportProgress, serveCalls } from "../../workers/remote.js";

export interface Extraction {
  commitments: Accepted;
  answers: { challenge: number; response: Accepted }[];
  recovered: number[];
  /** The extractor never saw this, the card's own secret. */
  actual: number[];
}

export interface Forged {
  signature: Uint8Array;
  trials: number;
  ms: number;
  /** A reader with the forger's few rounds gives the first verdict, and one with the set's own the second. */
  verdict: Outcome;
  verdictInFull: Outcome;
}

const withRounds = (name: string, rounds: number): Target => withSettings(resolveTarget(name), { rounds });

/** Returns the card of a run with this seed, just after it has made its key. */
async function honestCard(target: Target, seed: string): Promise<{ card: StudiedRole; publicKey: Uint8Array }> {
  const card = await startRole(target, "card", seed, { inspect: true });
  return { card, publicKey: card.bytes("generateKey") };
}

async function verify(target: Target, seed: string, signature: Uint8Array, message: Uint8Array): Promise<Outcome> {
  const reader = await startRole(target, "reader", seed);
  reader.bytes("trust", (await honestCard(target, seed)).publicKey);
  const started = reader.step("startVerify", signature);
  if (!started.accepted) return started;
  for (const chunk of chunksOf(message)) reader.bytes("absorb", chunk);
  return reader.step("finishVerify");
}

const service = {
  judgeForgedQuote,

  /** The cheat goes against this key. */
  async publicKey(name: string, seed: string): Promise<Uint8Array> {
    const target = resolveTarget(name);
    return (await honestCard(target, await seedOfHardKey(target, seed))).publicKey;
  },

  cheat(name: string, publicKey: Uint8Array, rounds: number, runs: number, seed: string): Promise<Impersonation> {
    return impersonate(name, publicKey, { rounds, runs, seed });
  },

  async extract(name: string, seed: string): Promise<Extraction> {
    const target = withRounds(name, 1);
    const { card: original, publicKey } = await honestCard(target, seed);
    const answers: Extraction["answers"] = [];
    let commitments: Outcome | undefined;
    const rewind = async (): Promise<Record<"commit" | "blend" | "respond", (input?: Received) => Outcome>> => {
      const { step } = (await honestCard(target, seed)).card;
      return {
        commit: () => (commitments = step("commit")),
        blend: (scalar = []) => step("blend", scalar),
        respond(challenge = []) {
          const response = step("respond", challenge) as Accepted;
          answers.push({ challenge: viewReceived(challenge)[0] ?? 0, response });
          return response;
        },
      };
    };
    const recovered = await extract(name, publicKey, rewind, { rounds: 1, seed });
    return { commitments: commitments as Accepted, answers, recovered, actual: original.shown.get("s") as number[] };
  },

  async forge(name: string, rounds: number, text: string, seed: string): Promise<Forged> {
    const target = withRounds(name, rounds);
    const { publicKey } = await honestCard(target, seed);
    const message = new TextEncoder().encode(text);
    const start = performance.now();
    const { signature, trials } = await forge(name, publicKey, message, { rounds, seed, onProgress: reportProgress });
    const ms = performance.now() - start;

    const verdict = await verify(target, seed, signature, message);
    return {
      signature,
      trials,
      ms,
      verdict,
      verdictInFull: await verify(resolveTarget(name), seed, signature, message),
    };
  },

  async forgingPace(name: string, rounds: number, seed: string): Promise<number> {
    return forgingPace(name, (await honestCard(withRounds(name, rounds), seed)).publicKey, { rounds, seed });
  },

  forgeCredential(name: string, index: number, overheard: SentMessage[], seed: string): Promise<Outcome> {
    const forgery = resolveTarget(name).scheme.guide?.forgeries?.[index];
    if (!forgery) throw new Error(`${name} has no such forgery`);
    return attackCredential(name, forgery.name, overheard, seed);
  },
};

export type AttackService = typeof service;

serveCalls(service);
