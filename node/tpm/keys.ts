// Primary keys. The TPM derives each from its seed and a template, so one template always gives the same key.
import type { TpmKey } from "../../schemes/shared/definition.js";
import { daaPointOf, daaTemplate, number, sized } from "../../schemes/shared/tpm2/structures.js";
import type { TpmConnection } from "./connection.js";
import { describeCode, isRefusal, RC_BAD_AUTH, RC_CURVE, tpmFailure } from "./failure.js";
import { byPassword, HIERARCHIES } from "./wire.js";

export interface PrimaryKey {
  handle: Buffer;
  area: Buffer;
}

export interface DaaKey extends PrimaryKey {
  /** The public point is in compressed form. */
  point: Buffer;
}

export async function createPrimary(
  connection: TpmConnection,
  hierarchy: TpmKey["hierarchy"],
  template: Buffer,
  slowness?: number,
): Promise<PrimaryKey> {
  const [noSecrets, noCreationData] = [sized(sized(), sized()), Buffer.concat([sized(), number(0, 4)])];
  const parts = {
    handles: [HIERARCHIES[hierarchy]],
    sessions: [byPassword(connection.password)],
    parameters: [noSecrets, sized(template), noCreationData],
  };
  const response = await connection.ask("TPM2_CreatePrimary", parts, slowness).catch((error: unknown) => {
    if (!isRefusal(error, RC_BAD_AUTH)) throw error;
    const has = connection.password.length > 0 ? "has another password than the one given" : "has a password";
    const remedy = "Give it in the file of --tpm-password-file, or in ATTESTLAB_TPM_PASSWORD";
    throw tpmFailure(`The TPM's ${hierarchy} hierarchy ${has}. ${remedy}.`, error);
  });
  const handle = connection.keep(response);
  response.take("parameterSize", 4);
  return { handle, area: response.takeSized("the public area") };
}

/** Each value of `unique` gives another key. */
export async function createDaaKey(
  connection: TpmConnection,
  { curve, hierarchy }: TpmKey,
  unique: Buffer,
): Promise<DaaKey> {
  const template = Buffer.concat([daaTemplate(curve), sized(unique), sized()]);
  const key = await createPrimary(connection, hierarchy, template).catch((error: unknown) => {
    if (!isRefusal(error, RC_CURVE)) throw error;
    throw tpmFailure(
      `The TPM does not support the curve ${curve.name}: it answered ${describeCode(error.responseCode)}.`,
    );
  });
  const point = daaPointOf(key.area, curve);
  if (!point) throw tpmFailure(`The TPM made another kind of key than the one on ${curve.name} that it was asked for.`);
  return { ...key, point };
}
