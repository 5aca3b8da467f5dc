// The operator's jobs on revocations.
import { fromHex, toHex } from "../../common/bytes.js";
import { AttestlabError, refuseArgument } from "../../common/errors.js";
import { refuseRevocation } from "../../schemes/catalog/settings.js";
import type { Operator } from "../../schemes/shared/definition.js";
import type { Outcome, Rejected } from "../../wasm/bindings/outcome.js";
import type { OwnParcel } from "../play/side-flow.js";
import { idOf } from "../state/memory.js";
import { idOfEvidence, type Checked, type Evidence } from "../state/revocation-store.js";
import type { Side } from "../state/side.js";
import {
  checkAttestation,
  checkRevocations,
  REVOCATIONS_FORMAT,
  type AttestationRecord,
  type RevocationList,
} from "./documents.js";
import { heldSignedList, listedSigners, reviseSignedList, takeSignedLists } from "./signed-list.js";

export type Revoked =
  | {
      accepted: true;
      added: number;
      listed: number;
      /** No verifier can enforce an order against an attestation that had no basename. Only its TPM can obey it. */
      enforceable?: false;
    }
  | Rejected;

export function operatorOf({ target }: Side): Operator {
  if (target.scheme.operator) return target.scheme.operator;
  return refuseArgument(`${target.name} has no links and no revocation. Attestation schemes do.`);
}

/** Gives the operator of a scheme that can revoke, and refuses any other by name. */
function revokingOperatorOf(side: Side): Operator & Required<Pick<Operator, "leak">> {
  const { leak, ...operator } = operatorOf(side);
  return leak ? { ...operator, leak } : refuseRevocation(side.target.scheme);
}

function issuerIdOf({ keyId }: Side): string {
  if (keyId) return keyId;
  throw new AttestlabError("OUT_OF_ORDER", "This party trusts no issuer's public key yet.");
}

function listOf(side: Side, evidence: Iterable<Evidence>): RevocationList {
  const entries = Array.from(evidence, ({ kind, parts }) => ({ kind, parts: parts.map(toHex) }));
  return { format: REVOCATIONS_FORMAT, target: side.target.name, issuer: issuerIdOf(side), entries };
}

/** Gives undefined if the list is another issuer's. */
export function readList(side: Side, given: RevocationList): Evidence[] | undefined {
  const { listing, signedList } = revokingOperatorOf(side);
  const { issuer, target, entries } = checkRevocations(given, side.target.name);
  if (issuer !== issuerIdOf(side)) return undefined;
  return entries.map(({ kind, parts }) => {
    if (!Object.hasOwn(listing, kind) && kind !== signedList?.kind)
      refuseArgument(`${target} has no revocation of the kind "${kind.slice(0, 60)}".`);
    return { kind, parts: parts.map(fromHex) };
  });
}

export function revocationList(side: Side): RevocationList {
  revokingOperatorOf(side);
  return listOf(side, [...side.revocations.all.values(), ...heldSignedList(side)]);
}

export async function leak(side: Side): Promise<RevocationList> {
  const { leak: flow } = revokingOperatorOf(side);
  if (!["tpm", "host"].every((role) => side.roles.includes(role))) {
    refuseArgument("Only a party that plays the tpm and the host has a key to leak.");
  }
  if (side.bootState.tpm) refuseArgument("This platform's key is in a real TPM, which never gives it out.");
  const parcels = (await side.playAlone(flow, (role, ...call) => side.role(role).call(...call))) as OwnParcel[];
  return listOf(side, [{ kind: "leaked-key", parts: parcels.map(({ bytes }) => bytes) }]);
}

/** Has a verifier check each piece, and make its record. The first refusal stands for all. */
export async function checkEvidence(side: Side, evidence: Evidence[]): Promise<Checked[] | Rejected> {
  const checked = new Map<Evidence, Checked>();
  for (const [kind, steps] of Object.entries(operatorOf(side).listing)) {
    const ofKind = evidence.filter((each) => each.kind === kind);
    const inputs = ofKind.map(({ parts }) => parts);
    const results = await side.helpers.stepEach("verifier", steps.verifier ?? "", inputs, ({ outcome, writes }) =>
      outcome.accepted ? writes[0] : outcome,
    );
    for (const [at, each] of ofKind.entries()) {
      const result = results[at] ?? { accepted: false, failedCheck: "length" };
      if ("accepted" in result) return result;
      checked.set(each, { ...each, ...result });
    }
  }
  return evidence.flatMap((each) => checked.get(each) ?? []);
}

/** Lists all of the evidence, or none of it if any fails its check or there is no room. */
export async function listEvidence(side: Side, evidence: Evidence[]): Promise<Revoked> {
  const { revocations, memory, screening, pool } = side;
  const fresh = evidence.filter((each) => !revocations.all.has(idOfEvidence(each)));
  const checked = await checkEvidence(side, fresh);
  if (!Array.isArray(checked)) return checked;
  const added = await memory.change(() => revocations.add(checked));
  await screening.refresh(pool.source.onProgress);
  return { accepted: true, added, listed: revocations.size + listedSigners(side).size };
}

/** Changes the signed list and adds other evidence, both or neither. */
function changeSignedList(
  side: Side,
  change: () => Promise<Rejected | undefined>,
  others: Evidence[],
): Promise<Revoked> {
  return side.allOrNothing(async () => {
    const before = listedSigners(side);
    const refusal = await change();
    if (refusal) return refusal;
    await side.saveRoles();
    const listed = await listEvidence(side, others);
    return listed.accepted
      ? { ...listed, added: listed.added + [...listedSigners(side)].filter((entry) => !before.has(entry)).length }
      : listed;
  });
}

export async function revoke(side: Side, given: RevocationList): Promise<Revoked> {
  const { listing, signedList } = revokingOperatorOf(side);
  const listers = Object.values(listing).flatMap((steps) => Object.keys(steps));
  const keepers = new Set(["issuer", ...listers, ...(signedList?.takers(side.target.choice) ?? [])]);
  if (!side.roles.some((role) => keepers.has(role))) {
    refuseArgument(`Only the ${[...keepers].join(" or the ")} takes a revocation list.`);
  }
  const evidence = readList(side, given);
  if (!evidence) return { accepted: false, failedCheck: "pinned-key" };
  const signed = evidence.filter(({ kind }) => kind === signedList?.kind);
  const others = evidence.filter(({ kind }) => kind !== signedList?.kind);
  if (signed.length > 0) return changeSignedList(side, () => takeSignedLists(side, signed), others);
  if (!side.roles.includes("tpm")) return listEvidence(side, evidence);

  // The TPM checks each order itself. Its erased key and the list then reach the store in one write.
  return side.allOrNothing(async () => {
    for (const { kind, parts } of evidence) {
      const obey = listing[kind]?.tpm;
      if (obey) await side.role("tpm").call(obey, parts);
    }
    await side.saveRoles();
    return listEvidence(side, evidence);
  });
}

async function orderAgainst(side: Side, step: string, inputs: Uint8Array[]): Promise<Evidence | Rejected> {
  side.role("issuer"); // any other party is refused by name
  const { outcome } = await side.helpers.step("issuer", step, inputs);
  return outcome.accepted ? { kind: outcome.name, parts: [outcome.bytes] } : outcome;
}

export async function revokeSigner(side: Side, given: AttestationRecord): Promise<Revoked> {
  const { order, signedList } = revokingOperatorOf(side);
  if (signedList) return changeSignedList(side, () => reviseSignedList(side, "revokeSigner", given), []);
  if (!order) refuseArgument(`${side.target.name} revokes only a leaked key, and not by a signature.`);
  const { messages, basename } = checkAttestation(given, side.target.name);
  const made = await orderAgainst(side, order.step, [fromHex(messages[order.takes] ?? "")]);
  if ("accepted" in made) return made;
  const revoked = await revoke(side, listOf(side, [made]));
  return revoked.accepted && basename === null ? { ...revoked, enforceable: false } : revoked;
}

/** In a run the issuer hands over the order that its operator made against this pseudonym, and makes none. */
export async function deliverOrder(side: Side, step: string, inputs: Uint8Array[]): Promise<Outcome> {
  const trial = await orderAgainst(side, step, inputs); // it never leaves, and only tells which pseudonym this is
  const checked = "accepted" in trial ? trial : await checkEvidence(side, [trial]);
  if (!Array.isArray(checked)) return checked;
  const [listed] = checked.flatMap(({ record }) => side.revocations.bySubject.get(idOf(record)) ?? []);
  if (!listed?.parts[0]) return { accepted: false, failedCheck: "ordered" };
  return { accepted: true, name: listed.kind, bytes: listed.parts[0], fields: [] };
}
