// What operators pass from hand to hand. Each is plain JSON, with its bytes in hex.
import * as v from "valibot";
import { refuseArgument } from "../../common/errors.js";
import type { FileKind } from "../../common/user-file.js";

const hex = v.pipe(
  v.string(),
  v.check((text) => text.length % 2 === 0 && !/[^0-9a-f]/i.test(text), "it is not bytes in hex"),
);
const id = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/, "it is not 64 hex digits"));

export const KEY_FORMAT = "attestlab-party-key/1";
export const ATTESTATION_FORMAT = "attestlab-attestation/1";
export const REVOCATIONS_FORMAT = "attestlab-revocations/1";

const MIB = 1024 * 1024;

const keySchema = v.object({ format: v.literal(KEY_FORMAT), target: v.string(), name: v.string(), hex });

const attestationSchema = v.object({
  format: v.literal(ATTESTATION_FORMAT),
  target: v.string(),
  messages: v.record(v.string(), hex),
  signed: hex,
  basename: v.nullable(hex),
});

const revocationsSchema = v.object({
  format: v.literal(REVOCATIONS_FORMAT),
  target: v.string(),
  issuer: id,
  entries: v.array(v.object({ kind: v.string(), parts: v.pipe(v.array(hex), v.maxLength(8)) })),
});

/** An issuer's or a card's public key, or a TPM's endorsement key. `name` is that of its message. */
export type PartyKey = v.InferOutput<typeof keySchema>;

/** A signature with all that it takes to check it again: the run's messages by name, and what was signed. */
export type AttestationRecord = v.InferOutput<typeof attestationSchema>;

/** The evidence against each platform, under the issuer with that key. */
export type RevocationList = v.InferOutput<typeof revocationsSchema>;

export const KEY_FILE: FileKind<PartyKey> = {
  noun: "key file",
  format: KEY_FORMAT,
  schema: keySchema,
  limitBytes: 16 * MIB,
};

export const ATTESTATION_FILE: FileKind<AttestationRecord> = {
  noun: "recorded attestation",
  format: ATTESTATION_FORMAT,
  schema: attestationSchema,
  limitBytes: 32 * MIB,
};

export const REVOCATIONS_FILE: FileKind<RevocationList> = {
  noun: "revocation list",
  format: REVOCATIONS_FORMAT,
  schema: revocationsSchema,
  // A list is read as one string, and engines stop a little above 500 MiB.
  limitBytes: 448 * MIB,
};

function checkDocument<Content extends { target: string }>(
  schema: v.GenericSchema<unknown, Content>,
  value: unknown,
  noun: string,
  target: string,
): Content {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (!result.success) {
    const place = v.getDotPath(result.issues[0]);
    refuseArgument(`That is no ${noun}${place ? `: "${place}" is missing or wrong` : ""}.`);
  }
  if (result.output.target === target) return result.output;
  const found = result.output.target.slice(0, 100);
  refuseArgument(`The ${noun} is for ${found}, and this party plays ${target}.`);
}

export const checkKey = (value: unknown, target: string): PartyKey => checkDocument(keySchema, value, "key", target);

export const checkAttestation = (value: unknown, target: string): AttestationRecord =>
  checkDocument(attestationSchema, value, "attestation", target);

export const checkRevocations = (value: unknown, target: string): RevocationList =>
  checkDocument(revocationsSchema, value, "revocation list", target);
