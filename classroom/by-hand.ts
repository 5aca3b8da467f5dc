// One round of Stern on the toy set, in which a student may make any move. The same plan always gives the same
// round, so asking again with another challenge is rewinding the card.
import { toHex } from "../common/bytes.js";
import { resolveTarget, withSettings, type Target } from "../schemes/catalog/targets.js";
import type { Accepted, Outcome } from "../wasm/bindings/outcome.js";
import { cutIntoFields } from "../workers/transcript.js";
import { seedOfHardKey } from "./hard-key.js";
import { CLASSROOM_MODULES } from "./keyless-modules.js";
import { startRole, type StudiedRole } from "./roles.js";

export type Challenge = 0 | 1 | 2;
export type Bits = number[];

export interface RoundPlan {
  seed: string;
  /** Rounds count from 0, which is the first round of `run` with this seed. */
  round: number;
  /** This passes over a key that a cheat would get for free. */
  needsHardKey?: boolean | undefined;
  /** A cheat takes the owner's place, and prepares for all challenges but this one. */
  givesUp?: Challenge | undefined;
  /** If no challenge is given, the reader draws its own. */
  challenge?: Challenge | undefined;
  /** These bits are sent in place of z or t. */
  reply?: Bits | undefined;
}

export interface HandRound {
  H: Bits[];
  y: Bits;
  /** The card holds these values. A cheat's s is its fake. */
  card: { s: Bits; sigma: number[]; u: Bits };
  commitments: string[];
  challenge: Challenge;
  /** The reader learnt σ, z and t from the response, and rebuilt the slots. */
  reader: Partial<Record<"sigma" | "z" | "t" | "slot0" | "slot1" | "slot2", number[] | undefined>>;
  failedCheck: string | null;
}

const vectorOf = (role: StudiedRole, name: string): number[] | undefined =>
  role.shown.get(name) as number[] | undefined;

const fieldOf = (message: Accepted, name: string): Uint8Array | undefined =>
  cutIntoFields(message).find((field) => field.name === name)?.bytes;

const unpack = (bytes: Uint8Array): Bits =>
  Array.from({ length: 8 * bytes.length }, (_, at) => ((bytes[at >> 3] ?? 0) >> (at & 7)) & 1);

function packInto(bytes: Uint8Array, bits: Bits): void {
  for (const at of bytes.keys()) bytes[at] = bits.slice(8 * at, 8 * at + 8).reduceRight((sum, bit) => 2 * sum + bit, 0);
}

async function commitAsCheat(target: Target, publicKey: Uint8Array, plan: RoundPlan): Promise<[StudiedRole, Outcome]> {
  const options = { files: CLASSROOM_MODULES.stern, inspect: true };
  const cheat = await startRole(target, "card", `${plan.seed} cheat ${plan.round}`, options);
  cheat.bytes("trust", publicKey);
  // It picks what to give up at random, so it starts again until that is the student's pick.
  for (;;) {
    const commitments = cheat.step("commit");
    if (cheat.bytes("confess")[0] === plan.givesUp) return [cheat, commitments];
  }
}

function commitAsOwner(owner: StudiedRole, { round }: RoundPlan): [StudiedRole, Outcome] {
  for (let skipped = 0; skipped < round; skipped++) owner.bytes("commit");
  return [owner, owner.step("commit")];
}

export async function playRound(plan: RoundPlan): Promise<HandRound> {
  const target = withSettings(resolveTarget("stern/toy"), { rounds: 1 });
  const keySeed = plan.needsHardKey ? await seedOfHardKey(target, plan.seed) : plan.seed;
  const owner = await startRole(target, "card", keySeed, { inspect: true });
  const publicKey = owner.bytes("generateKey");
  const isCheat = plan.givesUp !== undefined;
  const [card, commitments] = isCheat ? await commitAsCheat(target, publicKey, plan) : commitAsOwner(owner, plan);

  // A two-byte word below 3 is drawn as itself.
  const coins = plan.challenge === undefined ? undefined : Uint8Array.of(plan.challenge, 0);
  const readerSeed = plan.round === 0 ? plan.seed : `${plan.seed} round ${plan.round}`;
  const reader = await startRole(target, "reader", readerSeed, { inspect: true, coins });
  reader.bytes("trust", publicKey);
  const challenge = reader.bytes("challenge", commitments);

  const response = card.step("respond", challenge) as Accepted;
  const [z, t] = [fieldOf(response, "z"), fieldOf(response, "t")];
  const replaced = z ?? t;
  if (plan.reply && replaced) packInto(replaced, plan.reply);
  const verdict = reader.step("finish", response);

  const [u = [], shuffled = [], sigma = []] = ["u", "t", "σ"].map((name) => vectorOf(card, name));
  const [slot0, slot1, slot2] = [0, 1, 2].map((slot) => vectorOf(reader, `slot ${slot}`));
  return {
    H: reader.shown.get("H") as Bits[],
    y: vectorOf(reader, "y") ?? [],
    card: { s: sigma.map((_, at) => shuffled[sigma.indexOf(at)] ?? 0), sigma, u },
    commitments: ["C0", "C1", "C2"].map((name) => toHex(fieldOf(commitments as Accepted, name) ?? new Uint8Array())),
    challenge: challenge[0] as Challenge,
    reader: { sigma: vectorOf(reader, "σ"), z: z && unpack(z), t: t && unpack(t), slot0, slot1, slot2 },
    failedCheck: verdict.accepted ? null : verdict.failedCheck,
  };
}
