// What a TPM tells anyone, with no key.
import { cut } from "../../common/bytes.js";
import { maskOf, readPcrs, type Pcrs } from "../../schemes/shared/tpm2/pcrs.js";
import { hex, number, sized } from "../../schemes/shared/tpm2/structures.js";
import type { TpmConnection } from "./connection.js";
import { tpmFailure } from "./failure.js";
import { byPassword, HIERARCHIES, IDENTITY_QUESTION, readIdentity, withHeader } from "./wire.js";

const SHA256 = hex("000b");
const MOST_DATA_BYTES = 1024;

export async function identify(connection: TpmConnection): Promise<string> {
  return readIdentity(await connection.ask("TPM2_GetCapability", { parameters: IDENTITY_QUESTION }));
}

export async function readPcrValues(connection: TpmConnection, pcrs: Pcrs): Promise<Record<number, string>> {
  const values: Record<number, string> = {};
  for (const register of readPcrs(pcrs)) {
    const parameters = [number(1, 4), SHA256, number(3, 1), maskOf([register])];
    const response = await connection.ask("TPM2_PCR_Read", { parameters });
    response.take("the count of updates", 4);
    for (let banks = response.take("the selection", 4).readUInt32BE(); banks > 0; banks--) {
      response.take("the selection", response.take("the selection", 3).readUInt8(2));
    }
    const value = response.take("the count", 4).readUInt32BE() === 1 ? response.takeSized("the value") : undefined;
    if (value?.length !== 32) throw tpmFailure(`The TPM has no register ${register} in the bank of SHA-256.`);
    values[register] = value.toString("hex");
  }
  return values;
}

export async function readPublic(connection: TpmConnection, handle: number): Promise<Uint8Array> {
  const response = await connection.ask("TPM2_ReadPublic", { handles: [number(handle, 4)] });
  return new Uint8Array(response.takeSized("the public area"));
}

/** Hashes data that is too long for TPM2_Hash, and gives the response that TPM2_Hash would. */
export async function hashInSequence(connection: TpmConnection, data: Buffer): Promise<Buffer> {
  const sequence = connection.keep(await connection.ask("TPM2_HashSequenceStart", { parameters: [sized(), SHA256] }));
  const authorised = { handles: [sequence], sessions: [byPassword()] };
  for (const piece of cut(data, MOST_DATA_BYTES)) {
    await connection.ask("TPM2_SequenceUpdate", { ...authorised, parameters: [sized(piece)] });
  }
  const response = await connection.ask("TPM2_SequenceComplete", {
    ...authorised,
    parameters: [sized(), HIERARCHIES.owner],
  });
  connection.forget(sequence);
  return withHeader(
    false,
    0,
    response.take("the digest and the ticket", response.take("parameterSize", 4).readUInt32BE()),
  );
}
