// Three doors, each visited by its owner or by a thief who repeats the owner's first visit.
import { sha3_256 } from "js-sha3";
import { toHex } from "../common/bytes.js";
import { resolveTarget } from "../schemes/catalog/targets.js";
import { startRole } from "./roles.js";

export type Door = "password" | "same-challenge" | "fresh-challenge";

export interface Knock {
  seed: string;
  door: Door;
  /** Visit 0 is the one that the thief recorded. */
  visit: number;
  byThief: boolean;
}

export interface Visit {
  lines: { fromDoor: boolean; name: string; text: string }[];
  opened: boolean;
}

function knockWithPassword({ seed, byThief }: Knock): Visit {
  const password = `sesame-${sha3_256(seed).slice(0, 12)}`;
  const storedHash = sha3_256(password);
  const recording = password;
  const spoken = byThief ? recording : password;
  return { lines: [{ fromDoor: false, name: "password", text: spoken }], opened: sha3_256(spoken) === storedHash };
}

async function knockWithProof({ seed, door, visit, byThief }: Knock): Promise<Visit> {
  const target = resolveTarget("schnorr");
  const card = await startRole(target, "card", seed);
  const publicKey = card.bytes("generateKey");

  async function play(at: number, recording?: Uint8Array[]): Promise<{ sent: Uint8Array[]; opened: boolean }> {
    const reader = await startRole(target, "reader", door === "same-challenge" ? seed : `${seed} visit ${at}`);
    reader.bytes("trust", publicKey);
    const commitment = recording?.[0] ?? card.bytes("commit");
    const challenge = reader.bytes("challenge", commitment);
    const response = recording?.[2] ?? card.bytes("respond", challenge);
    return { sent: [commitment, challenge, response], opened: reader.step("finish", response).accepted };
  }

  const first = await play(0);
  // The owner's mask differs on each visit.
  for (let skipped = 1; skipped < visit; skipped++) card.bytes("commit");
  const { sent, opened } = visit === 0 ? first : await play(visit, byThief ? first.sent : undefined);
  const names = ["R", "c", "s"];
  return {
    lines: sent.map((bytes, at) => ({ fromDoor: at === 1, name: names[at] ?? "", text: toHex(bytes) })),
    opened,
  };
}

export async function knock(plan: Knock): Promise<Visit> {
  return plan.door === "password" ? knockWithPassword(plan) : knockWithProof(plan);
}
