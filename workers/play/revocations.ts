// A party keeps the evidence for each revocation, so that it can pass its list on and the receiver can check it.
import type { Operator } from "../../schemes/operator.js";
import { fromHex, joinBytes, toHex } from "../../wasm/bindings/bytes.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import type { Accepted, Rejected } from "../../wasm/bindings/outcome.js";
import {
  attestationSchema,
  checkDocument,
  REVOCATIONS_FORMAT,
  revocationsSchema,
  type AttestationRecord,
  type RevocationList,
} from "./documents.js";
import { Instance } from "./kept-role.js";
import { idOf } from "./memory.js";
import type { OwnParcel } from "./side-flow.js";
import type { Side } from "./side.js";

const GROUP = "revoked";

interface Evidence {
  kind: string;
  parts: Uint8Array[];
}

export function operatorOf({ target }: Side): Operator {
  if (target.scheme.operator) return target.scheme.operator;
  throw new AttestlabError("BAD_ARGUMENT", `${target.name} has no links and no revocation. Attestation schemes do.`);
}

function issuerKeyOf({ publicKey, keyId }: Side): { bytes: Uint8Array; id: string } {
  if (publicKey && keyId) return { bytes: publicKey, id: keyId };
  throw new AttestlabError("OUT_OF_ORDER", "This party trusts no issuer's public key yet.");
}

/** Lends a verifier that knows the issuer's key and nothing else. */
export async function withBlankVerifier<T>(side: Side, work: (verifier: Instance) => T): Promise<T> {
  const { bytes } = issuerKeyOf(side);
  const verifier = await Instance.start(side.venue, "verifier");
  try {
    verifier.call("trust", [bytes]);
    return work(verifier);
  } finally {
    verifier.stop();
  }
}

const entryOf = ({ parts }: Evidence): string => `${GROUP}/${idOf(joinBytes(...parts))}`;

function keepEvidence({ memory }: Side, evidence: Evidence): void {
  const stored = JSON.stringify({ kind: evidence.kind, parts: evidence.parts.map(toHex) });
  memory.set(entryOf(evidence), new TextEncoder().encode(stored));
}

/** Keeps a revocation that a step of a run has made or listed. */
export function noteRevocation(
  side: Side,
  { role, step, inputs, outcome }: { role: string; step: string; inputs: Uint8Array[]; outcome: Accepted },
): void {
  for (const [kind, steps] of Object.entries(side.target.scheme.operator?.listing ?? {})) {
    if (outcome.name === kind) keepEvidence(side, { kind, parts: [outcome.bytes] });
    else if (steps[role] === step) keepEvidence(side, { kind, parts: inputs });
  }
}

function listOf(side: Side, entries: RevocationList["entries"]): RevocationList {
  return { format: REVOCATIONS_FORMAT, target: side.target.name, issuer: issuerKeyOf(side).id, entries };
}

export function revocationList(side: Side): RevocationList {
  operatorOf(side);
  const texts = [...side.memory.group(GROUP)].map((id) => new TextDecoder().decode(side.memory.get(`${GROUP}/${id}`)));
  return listOf(side, JSON.parse(`[${texts.join()}]`) as RevocationList["entries"]);
}

export async function leak(side: Side): Promise<RevocationList> {
  const { leak: flow } = operatorOf(side);
  if (!["tpm", "host"].every((role) => side.roles.includes(role))) {
    throw new AttestlabError("BAD_ARGUMENT", "Only a party that plays the tpm and the host has a key to leak.");
  }
  const parcels = (await side.playAlone(flow, (role, ...call) => side.role(role).call(...call))) as OwnParcel[];
  return listOf(side, [{ kind: "leaked-key", parts: parcels.map(({ bytes }) => toHex(bytes)) }]);
}

export type Revoked = { accepted: true; added: number; listed: number } | Rejected;

/** Takes the whole list, or none of it if any of its evidence fails. */
export async function revoke(side: Side, given: RevocationList): Promise<Revoked> {
  const { listing } = operatorOf(side);
  const list = checkDocument(revocationsSchema, given, "revocation list", side.target.name);
  const keepers = new Set(["issuer", ...Object.values(listing).flatMap((steps) => Object.keys(steps))]);
  if (!side.roles.some((role) => keepers.has(role))) {
    throw new AttestlabError("BAD_ARGUMENT", `Only the ${[...keepers].join(" or the ")} takes a revocation list.`);
  }
  if (list.issuer !== issuerKeyOf(side).id) return { accepted: false, failedCheck: "pinned-key" };
  const stepsFor = ({ kind }: Evidence): Record<string, string> => {
    if (Object.hasOwn(listing, kind)) return listing[kind] ?? {};
    throw new AttestlabError("BAD_ARGUMENT", `${list.target} has no revocation of the kind "${kind.slice(0, 60)}".`);
  };

  const all = list.entries.map(({ kind, parts }) => ({ kind, parts: parts.map(fromHex) }));
  const fresh = new Map(all.map((evidence) => [entryOf(evidence), evidence]));
  for (const entry of fresh.keys()) if (side.memory.get(entry)) fresh.delete(entry);
  const refusal = await withBlankVerifier(side, (verifier) => {
    for (const evidence of fresh.values()) {
      const outcome = verifier.call(stepsFor(evidence).verifier ?? "", evidence.parts);
      if (!outcome.accepted) return outcome;
    }
    return undefined;
  });
  if (refusal) return refusal;

  try {
    for (const evidence of fresh.values()) {
      for (const [role, step] of Object.entries(stepsFor(evidence))) {
        if (side.roles.includes(role)) await side.role(role).call(step, evidence.parts);
      }
      keepEvidence(side, evidence);
    }
  } finally {
    await side.commit(); // also when the list turns out to be full
  }
  return { accepted: true, added: fresh.size, listed: side.memory.group(GROUP).size };
}

export async function revokeSigner(side: Side, given: AttestationRecord): Promise<Revoked> {
  const { order } = operatorOf(side);
  if (!order) {
    throw new AttestlabError("BAD_ARGUMENT", `${side.target.name} revokes only a leaked key, and not by a signature.`);
  }
  const { messages } = checkDocument(attestationSchema, given, "attestation", side.target.name);
  const outcome = await side.role("issuer").call(order.step, [fromHex(messages[order.takes] ?? "")]);
  if (!outcome.accepted) return outcome;
  return revoke(side, listOf(side, [{ kind: outcome.name, parts: [toHex(outcome.bytes)] }]));
}
