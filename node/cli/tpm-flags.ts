// The flags for a real TPM, for its registers and for the makers' certificates.
import type { Command } from "commander";
import { AttestlabError, messageOf } from "../../common/errors.js";
import { decodeText } from "../../common/user-file.js";
import { SCHEMES } from "../../schemes/catalog/list.js";
import { targetsOf, type Target } from "../../schemes/catalog/targets.js";
import type { EndorsementKeyKind } from "../../schemes/shared/tpm2/endorsement.js";
import { parsePcrValues, PCR_FILE } from "../../schemes/shared/tpm2/pcr-file.js";
import { readPcrs, readPcrValues, type PcrValues } from "../../schemes/shared/tpm2/pcrs.js";
import type { RealTpm } from "../tpm/real-tpm.js";
import { readWithinLimit } from "../user-files.js";
import { collect } from "./parsers.js";

const ROOTS_FILE = { noun: "file of roots", limitBytes: 4 * 1024 * 1024 };
const PASSWORD_FILE = { noun: "password file", limitBytes: 1024 };

export interface TpmFlags {
  tpm?: string;
  tpmPasswordFile?: string;
}

export interface BootStateFlags {
  pcrs?: string;
  expect?: string;
  roots?: string[];
  endorsementKey?: EndorsementKeyKind;
}

export function addTpmFlags(command: Command): Command {
  return command
    .option("--tpm <where>", 'let a real TPM 2.0 play the TPM: a socket, a device, a TCTI, or "swtpm" to start one')
    .option("--tpm-password-file <file>", "the password of the key's hierarchy (default: ATTESTLAB_TPM_PASSWORD)");
}

export function addBootStateFlags(
  command: Command,
  ofPcrs = "quote these registers in place of signing, as in 0,7",
): Command {
  return command
    .option("--pcrs <registers>", ofPcrs)
    .option("--expect <file>", "as the verifier, take only quotes of these values, as tpm2_pcrread prints them")
    .option("--roots <file>", "as the issuer, take only TPMs with a certificate from these; may be repeated", collect)
    .option("--endorsement-key <kind>", "with roots, take only this kind: rsa (default), p256, p384, or any");
}

async function readRootsFile(path: string, signal: AbortSignal): Promise<Uint8Array> {
  const bytes = await readWithinLimit(ROOTS_FILE, path, signal);
  const { certificatesIn } = await import("../../schemes/shared/tpm2/roots/node.js");
  try {
    certificatesIn(bytes);
    return bytes;
  } catch (cause) {
    throw new AttestlabError("BAD_FILE", messageOf(cause).replace("the roots", `the roots in "${path}"`), { cause });
  }
}

/** Reads the files that the flags name. */
export async function bootStateOptions(
  { pcrs, expect, roots, endorsementKey }: BootStateFlags,
  signal: AbortSignal,
): Promise<{
  pcrs: number[] | undefined;
  expectedPcrs: PcrValues | undefined;
  roots: Uint8Array[] | undefined;
  endorsementKey: EndorsementKeyKind | undefined;
}> {
  const registers = pcrs === undefined ? undefined : readPcrs(pcrs);
  const values =
    expect === undefined ? undefined : parsePcrValues(await readWithinLimit(PCR_FILE, expect, signal), expect);
  const expectedPcrs = values && readPcrValues(values, registers);
  return {
    pcrs: registers,
    expectedPcrs,
    endorsementKey,
    roots: roots && (await Promise.all(roots.map((path) => readRootsFile(path, signal)))),
  };
}

/** Runs `work` with the TPM that --tpm names, if it names one. */
export async function withTpmFlag<T>(
  { tpm, tpmPasswordFile }: TpmFlags,
  targets: Target[],
  signal: AbortSignal,
  work: (options: { signal: AbortSignal; standIn?: RealTpm }) => Promise<T>,
): Promise<T> {
  if (tpm === undefined) {
    if (tpmPasswordFile !== undefined) throw new Error("--tpm-password-file goes with --tpm.");
    return work({ signal });
  }
  const takesOne = ({ scheme, choice }: Target): boolean => scheme.realTpmKey?.(choice) !== undefined;
  if (!targets.some(takesOne)) {
    const able = SCHEMES.flatMap((scheme) => targetsOf(scheme).find(takesOne) ?? []).map(({ scheme, choice }) =>
      [scheme.binding.scheme, ...choice.options].join("+"),
    );
    const names = targets.map(({ name }) => name).join(", ");
    throw new Error(`A real TPM cannot play in ${names}. --tpm works with ${able.join(", ")}.`);
  }

  // An editor ends the line, and that is no part of the password.
  const saved =
    tpmPasswordFile === undefined ? undefined : await readWithinLimit(PASSWORD_FILE, tpmPasswordFile, signal);
  const password = saved && decodeText(saved).replace(/[\r\n]+$/, "");
  const { withRealTpm } = await import("../tpm/real-tpm.js");
  return withRealTpm(tpm, (standIn) => work({ signal, standIn }), { signal, password });
}
