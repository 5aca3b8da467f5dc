import * as opt from "../common/options.js";
import { readCount } from "../common/setting.js";
import { oddsOfOneRound } from "../schemes/codes/soundness.js";
import type { LocalRole } from "../wasm/bindings/local-role.js";
import type { Outcome, Received } from "../wasm/bindings/outcome.js";
import { Classroom, yielder, type ClassroomOptions } from "./keyless.js";

/** The cheat has the steps of the scheme's own card, so a real reader can be played against it. */
export interface CheatingCard {
  commit(): Outcome;
  /** Only a scheme with five passes has this step. */
  blend(scalar: Received): Outcome;
  respond(challenge: Received): Outcome;
}

/** A card that knows only the public key. In each round it prepares for all challenges but one. */
export async function cheatingCard(
  target: string,
  publicKey: Received,
  options: ClassroomOptions = {},
): Promise<CheatingCard> {
  const { step } = await new Classroom(target, "identify", options).start("keyless", "card", publicKey);
  return {
    commit: () => step("commit"),
    blend: (scalar) => step("blend", scalar),
    respond: (challenge) => step("respond", challenge),
  };
}

function passes(card: LocalRole, reader: LocalRole, { code }: Classroom): boolean {
  let proof = card.step("commit");
  for (let round = 0; round < code.rounds; round++) {
    if (code.m > 1) {
      const scalar = reader.step("scale", proof);
      if (!scalar.accepted) return false;
      proof = card.step("blend", scalar);
    }
    const challenge = reader.step("challenge", proof);
    if (!challenge.accepted) return false;
    proof = card.step("respond", challenge);
  }
  return reader.step("finish", proof).accepted;
}

export interface Impersonation {
  runs: number;
  wins: number;
  /** The share of runs that theory says the cheat wins. */
  predicted: number;
}

const IMPERSONATE_OPTIONS = {
  /** The default is 1000. */
  runs: opt.unchecked<number>(),
  signal: opt.signal,
  onProgress: opt.callback<(soFar: Impersonation) => void>(),
};

export type ImpersonateOptions = ClassroomOptions & opt.OptionsOf<typeof IMPERSONATE_OPTIONS>;

/** Plays the cheating card against the real reader, again and again. */
export async function impersonate(
  target: string,
  publicKey: Received,
  options: ImpersonateOptions = {},
): Promise<Impersonation> {
  const classroom = new Classroom(target, "identify", options, IMPERSONATE_OPTIONS);
  const wanted = readCount("runs", options.runs ?? 1000, 1, 10_000_000);
  const [card, reader] = [
    await classroom.start("keyless", "card", publicKey),
    await classroom.start("honest", "reader", publicKey),
  ];
  const tally = { runs: 0, wins: 0, predicted: oddsOfOneRound(classroom.code.m) ** classroom.code.rounds };
  const yieldIfDue = yielder(options.signal, () => options.onProgress?.({ ...tally }));
  while (tally.runs < wanted) {
    await yieldIfDue();
    tally.wins += Number(passes(card, reader, classroom));
    tally.runs++;
  }
  return tally;
}
