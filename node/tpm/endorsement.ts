// The TPM's side of a join by certificate.
import { randomBytes } from "node:crypto";
import * as tpm from "../../schemes/shared/tpm2/structures.js";
import { hex, number, sized } from "../../schemes/shared/tpm2/structures.js";
import type { Outcome } from "../../wasm/bindings/outcome.js";
import type { TpmConnection } from "./connection.js";
import { isRefusal, RC_FAILURE, RC_HANDLE, TpmRefusal } from "./failure.js";
import { createPrimary, type DaaKey } from "./keys.js";
import { byPassword, HIERARCHIES } from "./wire.js";

/** Every TPM reads this much of its memory at once. */
const PIECE_BYTES = 512;
const MOST_BLOB_BYTES = 132;

/** A chip may search for the primes of an RSA key for minutes. */
const KEY_SLOWNESS = 20;

/** tpm2_makecredential's file starts with this. */
const TOOLS_HEADER = hex("badcc0de 00000001");

async function readCertificate(connection: TpmConnection, nvIndex: number): Promise<Buffer | undefined> {
  const index = number(nvIndex, 4);
  let size: number;
  try {
    const described = (await connection.ask("TPM2_NV_ReadPublic", { handles: [index] })).takeSized("the index");
    size = described.length >= 2 ? described.readUInt16BE(described.length - 2) : 0;
  } catch (error) {
    if (isRefusal(error, RC_HANDLE)) return undefined;
    throw error;
  }
  const pieces: Buffer[] = [];
  for (let at = 0; at < size; at += PIECE_BYTES) {
    const length = Math.min(PIECE_BYTES, size - at);
    const parts = { handles: [index, index], sessions: [byPassword()], parameters: [number(length, 2), number(at, 2)] };
    const response = await connection.ask("TPM2_NV_Read", parts);
    response.take("parameterSize", 4);
    pieces.push(response.takeSized("the data").subarray(0, length));
  }
  return size > 0 ? Buffer.concat(pieces) : undefined;
}

/** Gives the message "endorsement", with the first of these kinds that the TPM has a certificate for. */
export async function endorse(
  connection: TpmConnection,
  key: DaaKey,
  kinds: readonly tpm.EndorsementKind[],
): Promise<Outcome> {
  for (const { nvIndex } of kinds) {
    const certificate = await readCertificate(connection, nvIndex);
    if (certificate)
      return tpm.messageOf("endorsement", { certificate: sized(certificate), "public area": sized(key.area) });
  }
  return { accepted: false, failedCheck: "endorsement-certificate" };
}

/** The older templates let the key be used only by one who shows the hierarchy's password to a policy session. */
async function startPolicySession(connection: TpmConnection): Promise<Buffer> {
  const handles = [HIERARCHIES.none, HIERARCHIES.none];
  const parameters = [sized(randomBytes(32)), hex("0000 01 0010 000b")];
  const session = connection.keep(await connection.ask("TPM2_StartAuthSession", { handles, parameters }));
  await connection.ask("TPM2_PolicySecret", {
    handles: [HIERARCHIES.endorsement, session],
    sessions: [byPassword(connection.password)],
    parameters: [Buffer.alloc(10)],
  });
  return session;
}

/** Unwraps the issuer's nonce. The secret's length tells which endorsement key it is for. */
export async function activate(connection: TpmConnection, key: DaaKey, given: Buffer): Promise<Outcome> {
  const activation = given.subarray(0, TOOLS_HEADER.length).equals(TOOLS_HEADER)
    ? given.subarray(TOOLS_HEADER.length)
    : given;
  const { strings: [blob, secret] = [], rest } = tpm.splitSized(activation, 2) ?? {};
  const kind = tpm.ENDORSEMENT_KINDS.find(({ secretBytes }) => secretBytes === secret?.length);
  if (!blob || !kind || rest?.length !== 0 || blob.length > MOST_BLOB_BYTES)
    return { accepted: false, failedCheck: "length" };

  const endorsementKey = await createPrimary(connection, "endorsement", kind.template, KEY_SLOWNESS);
  const session = kind.needsPolicy ? await startPolicySession(connection) : undefined;
  // The session is kept open, so that it is flushed alike after success and failure.
  const sessions = [byPassword(), session ? Buffer.concat([session, hex("0000 01 0000")]) : byPassword()];
  const parts = { handles: [key.handle, endorsementKey.handle], sessions, parameters: [activation] };
  try {
    const response = await connection.ask("TPM2_ActivateCredential", parts);
    response.take("parameterSize", 4);
    return tpm.messageOf("join-request", { nI: response.takeSized("the value") });
  } catch (error) {
    // Every bad input gets one answer, since telling which was wrong, and how, could make the TPM a padding oracle.
    // Bits 6 and 7 of the code blame a parameter.
    const isOfInput =
      error instanceof TpmRefusal && ((error.responseCode & 0xc0) === 0xc0 || error.responseCode === RC_FAILURE);
    if (isOfInput) return { accepted: false, failedCheck: "activation" };
    throw error;
  }
}
