// The one signed list of a scheme that revokes by signature. The roles check it and hold it. The party keeps a copy, to
// pass it on. Call the changes inside `Side.allOrNothing`.
import { fromHex, toHex } from "../../common/bytes.js";
import type { Rejected } from "../../wasm/bindings/outcome.js";
import type { Evidence } from "../state/revocation-store.js";
import { SIGNED_LIST, type Side } from "../state/side.js";
import { checkAttestation, type AttestationRecord } from "./documents.js";

export function heldSignedList({ memory, target }: Side): Evidence[] {
  const [list, kind] = [memory.get(SIGNED_LIST), target.scheme.operator?.signedList?.kind];
  return list && kind !== undefined ? [{ kind, parts: [list] }] : [];
}

/** Gives the entries in hex. */
export function listedSigners({ memory, target }: Side): Set<string> {
  const list = memory.get(SIGNED_LIST);
  return new Set(list && target.scheme.operator?.signedList?.entriesOf(list).map(toHex));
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

/** Takes one of the issuer's steps that give the newest list, and passes that on. */
async function throughIssuer(side: Side, step: string, inputs: Uint8Array[]): Promise<Rejected | undefined> {
  const outcome = await side.role("issuer").call(step, inputs);
  return outcome.accepted ? handToRoles(side, outcome.bytes) : outcome;
}

export async function takeSignedLists(side: Side, lists: Evidence[]): Promise<Rejected | undefined> {
  for (const {
    parts: [list = new Uint8Array()],
  } of lists) {
    const refusal = await (side.roles.includes("issuer")
      ? throughIssuer(side, "takeList", [list])
      : handToRoles(side, list));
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
  const { messages, signed, basename } = checkAttestation(given, side.target.name);
  const whole = [messages.signature ?? "", messages.nonce ?? "", signed, ...(basename === null ? [] : [basename])];
  return throughIssuer(side, step, (step === "revokeSigner" ? whole : whole.slice(0, 1)).map(fromHex));
}
