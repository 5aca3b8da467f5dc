// The operator's job of taking back a pin, an admission or a revocation.
import { fromHex } from "../../common/bytes.js";
import { refuseArgument } from "../../common/errors.js";
import { idOf, type Entries } from "../state/memory.js";
import { idOfEvidence } from "../state/revocation-store.js";
import { Side, SIGNED_LIST } from "../state/side.js";
import { checkKey, type AttestationRecord, type PartyKey, type RevocationList } from "./documents.js";
import { members } from "./keys.js";
import { readList } from "./revocations.js";
import { listedSigners, reviseSignedList } from "./signed-list.js";

/** The commands print this many digits of an id. */
const FEWEST_ID_DIGITS = 16;

/** A key, the id of one or its first 16 digits, a list of revocations, or an attestation whose signer is on a signed list. */
export type Removable = PartyKey | RevocationList | AttestationRecord | string;

export interface Removed {
  pins: number;
  members: number;
  revocations: number;
}

export const isKeyId = (text: string): boolean => new RegExp(`^[0-9a-f]{${FEWEST_ID_DIGITS},64}$`, "i").test(text);

function wantedId(side: Side, item: PartyKey | string): string {
  if (typeof item !== "string") return idOf(fromHex(checkKey(item, side.target.name).hex));
  return isKeyId(item) ? item.toLowerCase() : refuseArgument(`A key's id has ${FEWEST_ID_DIGITS} to 64 hex digits.`);
}

/** The place of each wanted id among the known ones. Each must name exactly one. */
function locate(wanted: string[], known: string[]): Map<number, string> {
  const places = new Map(wanted.map((id) => [id.slice(0, FEWEST_ID_DIGITS), [] as number[]]));
  known.forEach((id, at) => places.get(id.slice(0, FEWEST_ID_DIGITS))?.push(at));
  return new Map(
    wanted.map((id) => {
      const found = places.get(id.slice(0, FEWEST_ID_DIGITS))?.filter((at) => known[at]?.startsWith(id)) ?? [];
      const [at] = found;
      if (at !== undefined && found.length === 1) return [at, known[at] as string];
      const reason = at === undefined ? "is neither pinned nor admitted here" : "is the start of several ids";
      return refuseArgument(`Nothing was removed: the key ${id} ${reason}.`);
    }),
  );
}

interface Unpinned {
  /** An empty entry is a deletion. */
  changes: Entries;
  /** A platform without a TPM gets a new key, since its host starts anew. */
  ownKey: Side["ownKey"];
}

/** Works out how the side would be if it had never met the pinned key. */
async function withoutPin(side: Side, force: boolean): Promise<Unpinned> {
  const losses = [
    ...(side.memory.group("done").size > 0 ? ["its credential"] : []),
    ...(side.revocations.size + listedSigners(side).size > 0 ? ["its revocation list"] : []),
  ];
  if (losses.length > 0 && !force) {
    refuseArgument(
      `Nothing was removed: with that key the party would lose ${losses.join(" and ")}. That needs --force.`,
    );
  }
  // A TPM keeps its endorsement key, and every other role that pinned the key starts anew.
  const pinning = side.pinRoutes.map(({ to }) => to);
  const renewed = pinning.filter((role) => role !== "tpm");
  const isKept = (name: string): boolean =>
    name !== SIGNED_LIST &&
    !/^(public-key|(done|left|seen|revocation)\/)|^once\/.*\.trust$/.test(name) &&
    !renewed.some((role) => name === `role/${role}` || name.startsWith(`once/${role}.`));
  const before = new Map(side.memory.entries);
  const kept = new Map([...before].filter(([name]) => isKept(name)));
  const unpinned = await Side.open({ source: side.pool.source, roles: [...side.roles], entries: kept });
  try {
    if (pinning.includes("tpm")) await unpinned.role("tpm").call("distrust", []);
    await unpinned.commit();
    const after = unpinned.memory.entries;
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
      (name) => before.get(name) !== after.get(name),
    );
    const changes = new Map(changed.map((name) => [name, after.get(name) ?? new Uint8Array()]));
    return { changes, ownKey: unpinned.ownKey };
  } finally {
    await unpinned.close();
  }
}

const isAttestation = (item: Removable): item is AttestationRecord =>
  typeof item === "object" && "messages" in Object(item);

/** Only the issuer can shorten a signed list, and it does so in a new version. */
async function pardon(side: Side, items: readonly Removable[]): Promise<Removed> {
  if (!side.target.scheme.operator?.signedList || !side.roles.includes("issuer") || !items.every(isAttestation)) {
    refuseArgument("Nothing was removed: attestations go alone, to an issuer that keeps a signed list of them.");
  }
  const before = listedSigners(side).size;
  const pardoned = await side.allOrNothing(async () => {
    for (const item of items) {
      const refusal = await reviseSignedList(side, "pardonSigner", item);
      if (refusal) return refusal;
    }
    return { accepted: true };
  });
  if (!pardoned.accepted)
    refuseArgument("Nothing was removed: an attestation is not on the list. Give the very one that was revoked.");
  return { pins: 0, members: 0, revocations: before - listedSigners(side).size };
}

/** Removes all of them, or none. */
export async function remove(side: Side, items: readonly Removable[], force: boolean): Promise<Removed> {
  if (items.some(isAttestation)) return pardon(side, items);
  const isList = (item: Removable): item is RevocationList => typeof item === "object" && "entries" in Object(item);
  const evidence = items
    .filter(isList)
    .flatMap((list) => readList(side, list) ?? refuseArgument("Nothing was removed: that list is another issuer's."));
  if (evidence.length > 0 && evidence.every(({ kind }) => kind === side.target.scheme.operator?.signedList?.kind)) {
    refuseArgument("Nothing was removed: only the issuer can shorten a signed list. Give it the signer's attestation.");
  }
  const wanted = items.flatMap((item) => (isList(item) || isAttestation(item) ? [] : [wantedId(side, item)]));

  const isIssuer = side.roles.includes("issuer");
  if (isIssuer && !side.target.scheme.operator) {
    refuseArgument(
      "Nothing was removed: a plug-in's issuer keeps its members in its own state, where remove cannot reach.",
    );
  }
  const pin = side.pinRoutes.length > 0 && side.keyId !== null ? [side.keyId] : [];
  const admitted = isIssuer && wanted.length > 0 ? (await members(side)).map(({ id }) => id) : [...side.cards.admitted];
  const found = locate(wanted, [...new Set([...admitted, ...pin])]);
  const removesPin = [...found.values()].some((id) => pin.includes(id));
  if (side.bootState.gate && found.size > Number(removesPin)) {
    refuseArgument("Nothing was removed: this issuer has roots, so the TPM could join again with its certificate.");
  }
  const unpinned = removesPin ? await withoutPin(side, force) : undefined;

  const { memory } = side;
  const revocations = await memory
    .change(() => {
      const count = side.revocations.size;
      if (unpinned) {
        side.unpinnings++;
        for (const [name, bytes] of unpinned.changes) memory.set(name, bytes);
        side.revocations.forget();
        side.forgetInstances();
      }
      if (isIssuer) side.lists.removeMembers(found);
      else if (side.cardJudge !== undefined) for (const id of found.values()) side.cards.remove(id);
      side.revocations.remove(evidence.map(idOfEvidence));
      return count - side.revocations.size;
    })
    .finally(() => unpinned && side.forgetInstances()); // a failed write brings the pin back
  if (unpinned) side.ownKey = unpinned.ownKey;
  return { pins: Number(removesPin), members: found.size - Number(removesPin), revocations };
}
