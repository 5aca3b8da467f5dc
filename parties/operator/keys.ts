// The operator's jobs on keys, members and signatures.
import { fromHex, toHex } from "../../common/bytes.js";
import { refuseArgument } from "../../common/errors.js";
import { LISTED_MEMBER_BYTES, MEMBERS_PER_PAGE } from "../../schemes/shared/members.js";
import type { Accepted, Rejected } from "../../wasm/bindings/outcome.js";
import { MEMBERS } from "../state/issuer-lists.js";
import { idOf } from "../state/memory.js";
import type { Side } from "../state/side.js";
import { checkAttestation, checkKey, KEY_FORMAT, type AttestationRecord, type PartyKey } from "./documents.js";
import { operatorOf } from "./revocations.js";

export interface Member {
  /** The id is the SHA3-256 of the member's key, in hex. */
  id: string;
  /** A reader's card has nothing to join, and always counts as joined. */
  joined: boolean;
}

export type KeyTaken = { accepted: true; id: string } | Rejected;
export type Linked = { accepted: true; linked: boolean } | Rejected;

const inputsOf = (keys: Uint8Array[]): Uint8Array[][] => keys.map((key) => [key]);

export function exportKey({ ownKey, target, roles }: Side): PartyKey {
  if (!ownKey) refuseArgument(`The ${roles.join(", ")} has no key of its own to hand out.`);
  return { format: KEY_FORMAT, target: target.name, name: ownKey.name, hex: toHex(ownKey.bytes) };
}

function readKey(side: Side, given: PartyKey, wantsPublicKey: boolean): Uint8Array {
  const { name, hex } = checkKey(given, side.target.name);
  if ((name === "public-key") !== wantsPublicKey) {
    refuseArgument(
      wantsPublicKey ? "That is a platform's key, not a public key." : "That is a public key, not a platform's key.",
    );
  }
  return fromHex(hex);
}

export async function trust(side: Side, key: PartyKey): Promise<KeyTaken> {
  const routes = side.surveys[0]?.routes.filter(({ to, step }) => step === "trust" && side.roles.includes(to)) ?? [];
  if (routes.length === 0) refuseArgument(`The ${side.roles.join(", ")} pins no public key.`);
  const bytes = readKey(side, key, true);
  return side.allOrNothing<KeyTaken>(async () => {
    for (const { to, step } of routes) {
      const outcome = await side.callOnce(to, step, [bytes]);
      if (!outcome.accepted) return outcome;
    }
    return { accepted: true, id: idOf(bytes) };
  });
}

/** Each key needs a reader that has pinned no other. */
async function admitCards(side: Side, reader: string, keys: Uint8Array[]): Promise<(Rejected | undefined)[]> {
  const refusals = await side.helpers.stepEach(reader, "trust", inputsOf(keys), ({ outcome }) =>
    outcome.accepted ? undefined : outcome,
  );
  const taken = keys.filter((key, at) => !refusals[at] && idOf(key) !== side.keyId);
  await side.memory.change(() => taken.forEach((key) => side.cards.admit(key)));
  return refusals;
}

async function admitTpms(side: Side, keys: Uint8Array[]): Promise<(Rejected | undefined)[]> {
  if (!side.target.scheme.operator) {
    const refusals: (Rejected | undefined)[] = [];
    await side.allOrNothing(async () => {
      for (const key of keys) {
        const outcome = await side.admitToPlugin("issuer", [key]);
        refusals.push(outcome.accepted ? undefined : outcome);
      }
      return { accepted: true };
    });
    return refusals;
  }
  const results = await side.helpers.stepEach("issuer", "admit", inputsOf(keys), ({ outcome, writes: [written] }) =>
    outcome.accepted ? written : outcome,
  );
  const written = results.flatMap((result) => (result && "record" in result ? [result] : []));
  const { lists } = side;
  await side.memory.change(() => lists.put(written.filter(({ shape, record }) => !lists.find(shape, record))));
  return results.map((result) => (result && "accepted" in result ? result : undefined));
}

/** Admits every key that decodes, in one write, or none if there is no room for all. */
export async function admit(side: Side, given: readonly PartyKey[]): Promise<KeyTaken[]> {
  const { cardJudge } = side;
  if (!cardJudge && !side.roles.includes("issuer")) refuseArgument("Only an issuer or a reader admits keys.");
  const keys = given.map((key) => readKey(side, key, cardJudge !== undefined));
  const refusals = await (cardJudge ? admitCards(side, cardJudge, keys) : admitTpms(side, keys));
  return keys.map((key, at) => refusals[at] ?? { accepted: true, id: idOf(key) });
}

function decodeMembers({ bytes }: Accepted): Member[] {
  return Array.from({ length: bytes.length / LISTED_MEMBER_BYTES }, (_, index) => {
    const listed = bytes.subarray(index * LISTED_MEMBER_BYTES, (index + 1) * LISTED_MEMBER_BYTES);
    return { id: toHex(listed.subarray(0, -1)), joined: listed.at(-1) === 1 };
  });
}

export async function members(side: Side): Promise<Member[]> {
  if (side.cardJudge !== undefined) {
    const ids = new Set([side.keyId ?? [], [...side.cards.admitted]].flat());
    return [...ids].map((id) => ({ id, joined: true }));
  }
  if (!side.roles.includes("issuer")) refuseArgument("Only an issuer or a reader has members.");
  if (!side.target.scheme.operator) return decodeMembers((await side.role("issuer").call("members", [])) as Accepted);
  const list = side.lists.list(MEMBERS);
  const pages: Member[][] = [];
  for (let start = 0; list && start < list.size; start += MEMBERS_PER_PAGE) {
    const lent = { [MEMBERS]: list.view(start, MEMBERS_PER_PAGE).slice() };
    pages.push(decodeMembers((await side.helpers.step("issuer", "members", [], lent)).outcome as Accepted));
  }
  return pages.flat();
}

/** Linking ignores the revocation list, so that a revoked platform's old signatures can still be linked. */
export async function link(side: Side, first: AttestationRecord, second: AttestationRecord): Promise<Linked> {
  const names = operatorOf(side).attestation;
  const records = [first, second].map((given) => checkAttestation(given, side.target.name));
  const [basename, other] = records.map((record) => record.basename?.toLowerCase());
  if (basename === undefined || other === undefined) refuseArgument("Signatures without a basename cannot be linked.");
  if (basename !== other) refuseArgument("Signatures under different basenames cannot be linked.");
  const inputs = records.flatMap(({ messages, signed }) => [
    ...names.map((name) => messages[name] ?? refuseArgument(`An attestation lacks its ${name}.`)),
    signed,
  ]);
  const { outcome } = await side.helpers.step("verifier", "link", [...inputs, basename].map(fromHex));
  return outcome.accepted ? { accepted: true, linked: outcome.bytes[0] === 1 } : outcome;
}
