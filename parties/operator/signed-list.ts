// The one signed list of a scheme that revokes by signature. The roles check it and hold it. The party keeps a copy, to
// pass it on. Call the changes inside `Side.allOrNothing`.
import { fromHex } from "../../common/bytes.js";
import type { Rejected } from "../../wasm/bindings/outcome.js";
import type { Evidence } from "../state/revocation-store.js";
import { SIGNED_LIST, type Side } from "../state/side.js";
import { checkAttestation, type AttestationRecord } from "./documents.js";

export function heldSignedList({ memory, target }: Side): Evidence[] {
  const [list, kind] = [memory.get(SIGNED_LIST), target.scheme.operator?.signedList?.kind];
  return list && kind !== undefined ? [{ kind, parts: [list] }] : [];
}

export function countSigners({ memory, target }: Side): number {
  const list = memory.get(SIGNED_LIST);
  return (list && target.scheme.operator?.signedList?.countOf(list)) ?? 0;
}

async function handToRoles(side: Side, list: Uint8Array): Promise<Rejected | undefined> {
  const { scheme, choice } = side.target;
  for (const role of scheme.operator?.signedList?.takers(choice) ?? []) {
    const outcome = side.roles.includes(role) ? await side.role(role).call("takeList", [list]) : undefined;
    if (outcome?.accepted === false) return outcome;
  }
  side.memory.set(SIGNED_LIST, list);
  return undefined;
}

/** An issuer has the newest version already, since it makes them all. */
export async function takeSignedLists(side: Side, lists: Evidence[]): Promise<Rejected | undefined> {
  if (side.roles.includes("issuer")) return undefined;
  for (const { parts } of lists) {
    const refusal = await handToRoles(side, parts[0] ?? new Uint8Array());
    if (refusal) return refusal;
  }
  return undefined;
}

/** Has the issuer list or pardon the signer of an attestation. */
export async function reviseSignedList(
  side: Side,
  step: "revokeSigner" | "pardonSigner",
  given: AttestationRecord,
): Promise<Rejected | undefined> {
  const issuer = side.role("issuer");
  const { messages, signed, basename } = checkAttestation(given, side.target.name);
  const whole = [messages.signature ?? "", messages.nonce ?? "", signed, ...(basename === null ? [] : [basename])];
  const outcome = await issuer.call(step, (step === "revokeSigner" ? whole : whole.slice(0, 1)).map(fromHex));
  return outcome.accepted ? handToRoles(side, outcome.bytes) : outcome;
}
