// The operator's jobs on keys, members and signatures.
import { fromHex, toHex } from "../../wasm/bindings/bytes.js";
import { refuseArgument } from "../../wasm/bindings/errors.js";
import type { Accepted, Rejected } from "../../wasm/bindings/outcome.js";
import {
  attestationSchema,
  checkDocument,
  KEY_FORMAT,
  keySchema,
  type AttestationRecord,
  type PartyKey,
} from "./documents.js";
import { idOf } from "./memory.js";
import { operatorOf, withBlankVerifier } from "./revocations.js";
import { admitCard } from "./run-roles.js";
import type { Side } from "./side.js";

const MEMBER_ID_BYTES = 32;

export interface Member {
  /** SHA3-256 of its key, in hex. */
  id: string;
  /** Always true for a reader's card, which has nothing to join. */
  joined: boolean;
}

export type KeyTaken = { accepted: true; id: string } | Rejected;
export type Linked = { accepted: true; linked: boolean } | Rejected;

export function exportKey({ introduction, target, roles }: Side): PartyKey {
  if (!introduction) refuseArgument(`The ${roles.join(", ")} has no key of its own to hand out.`);
  return { format: KEY_FORMAT, target: target.name, name: introduction.name, hex: toHex(introduction.bytes) };
}

function readKey(side: Side, given: PartyKey, wantsPublicKey: boolean): Uint8Array {
  const { name, hex } = checkDocument(keySchema, given, "key", side.target.name);
  if ((name === "public-key") !== wantsPublicKey) {
    refuseArgument(
      wantsPublicKey ? "That is a TPM's key, not a public key." : "That is a public key, not a TPM's key.",
    );
  }
  return fromHex(hex);
}

export async function trust(side: Side, key: PartyKey): Promise<KeyTaken> {
  const routes = side.surveys[0]?.routes.filter(({ to, step }) => step === "trust" && side.roles.includes(to)) ?? [];
  if (routes.length === 0) refuseArgument(`The ${side.roles.join(", ")} pins no public key.`);
  const bytes = readKey(side, key, true);
  for (const { to, step } of routes) {
    const outcome = await side.callOnce(to, step, [bytes]);
    if (!outcome.accepted) return outcome;
  }
  await side.commit();
  return { accepted: true, id: idOf(bytes) };
}

async function admitToReader(side: Side, publicKey: Uint8Array): Promise<Accepted | Rejected> {
  const { instance } = await side.role("reader").borrowFor("");
  const outcome = instance.call("trust", [publicKey]);
  instance.stop();
  if (outcome.accepted && idOf(publicKey) !== side.keyId) admitCard(side, publicKey);
  return outcome;
}

/** The state is written once, however many keys there are. */
export async function admit(side: Side, keys: readonly PartyKey[]): Promise<KeyTaken[]> {
  const isReader = side.roles.includes("reader");
  if (!isReader && !side.roles.includes("issuer")) refuseArgument("Only an issuer or a reader admits keys.");
  const results: KeyTaken[] = [];
  try {
    for (const bytes of keys.map((key) => readKey(side, key, isReader))) {
      const outcome = await (isReader ? admitToReader(side, bytes) : side.role("issuer").call("admit", [bytes]));
      results.push(outcome.accepted ? { accepted: true, id: idOf(bytes) } : outcome);
    }
  } finally {
    await side.commit(); // also when there is no room for the rest
  }
  return results;
}

export async function members(side: Side): Promise<Member[]> {
  if (side.roles.includes("reader")) {
    const ids = new Set([side.keyId ?? [], [...side.memory.group("card")]].flat());
    return [...ids].map((id) => ({ id, joined: true }));
  }
  if (!side.roles.includes("issuer")) refuseArgument("Only an issuer or a reader has members.");
  const { bytes } = (await side.role("issuer").call("members", [])) as Accepted;
  return Array.from({ length: bytes.length / (MEMBER_ID_BYTES + 1) }, (_, index) => {
    const at = index * (MEMBER_ID_BYTES + 1);
    return { id: toHex(bytes.subarray(at, at + MEMBER_ID_BYTES)), joined: bytes[at + MEMBER_ID_BYTES] === 1 };
  });
}

/** With no revocation list, so that a revoked platform's old signatures can still be linked. */
export async function link(side: Side, first: AttestationRecord, second: AttestationRecord): Promise<Linked> {
  const names = operatorOf(side).attestation;
  const records = [first, second].map((given) =>
    checkDocument(attestationSchema, given, "attestation", side.target.name),
  );
  const [basename, other] = records.map((record) => record.basename?.toLowerCase());
  if (basename === undefined || other === undefined) refuseArgument("Signatures without a basename cannot be linked.");
  if (basename !== other) refuseArgument("Signatures under different basenames cannot be linked.");
  const inputs = records.flatMap(({ messages, signed }) => [
    ...names.map((name) => messages[name] ?? refuseArgument(`An attestation lacks its ${name}.`)),
    signed,
  ]);
  const outcome = await withBlankVerifier(side, (verifier) =>
    verifier.call("link", [...inputs, basename].map(fromHex)),
  );
  return outcome.accepted ? { accepted: true, linked: outcome.bytes[0] === 1 } : outcome;
}
