// A recorded quote, before a verifier that works out from a list of software what it expects.
import { fromHex, joinBytes, toHex } from "../common/bytes.js";
import { resolveTarget } from "../schemes/catalog/targets.js";
import { load } from "../schemes/ecdaa/roles.js";
import { loadHashes } from "../schemes/primitives/library/hashes.js";
import type { Shown } from "../schemes/shared/batch.js";
import { DEFAULT_BASENAME, DEFAULT_MESSAGE } from "../schemes/shared/local-inputs.js";
import { startRole } from "./roles.js";

/** The recorded device measures its software into this register. */
export const BOOT_REGISTER = 7;

const REGISTER_BYTES = 32;

/** Bytes are in hex. */
export interface RecordedRun {
  seed: string;
  expectedPcrs: Record<number, string>;
  replies: { name: string; hex: string }[];
}

export interface BootPlan {
  log: string[];
  /** The verifier asks a second time, and gets the answer to its first question. */
  isReplayed: boolean;
}

export interface BootTrial {
  /** These are the register's values in hex, at power-on and after each entry of the log. */
  values: string[];
  outcome: Shown;
}

async function registerValues(log: readonly string[]): Promise<string[]> {
  const hashes = await loadHashes();
  let value: Uint8Array = new Uint8Array(REGISTER_BYTES);
  const values = [toHex(value)];
  for (const software of log) {
    value = hashes.sha256(joinBytes(value, hashes.sha256(software)));
    values.push(toHex(value));
  }
  return values;
}

export async function judgeBoot(run: RecordedRun, { log, isReplayed }: BootPlan): Promise<BootTrial> {
  const sent = (wanted: string): Uint8Array => fromHex(run.replies.find(({ name }) => name === wanted)?.hex ?? "");
  const issuerKey = sent("public-key");
  // With the recorded run's seed, a verifier first draws the nonce that the TPM answered.
  const verifier = await startRole(resolveTarget("ecdaa"), "verifier", run.seed);
  verifier.bytes("trust", issuerKey);
  const first = verifier.bytes("challenge");
  const nonce = isReplayed ? verifier.bytes("challenge") : first;

  const values = await registerValues(log);
  const pcrs = { ...run.expectedPcrs, [BOOT_REGISTER]: values.at(-1) ?? "" };
  const asked = { nonce, pcrs, message: DEFAULT_MESSAGE, basename: DEFAULT_BASENAME };
  return { values, outcome: (await load()).verifyQuote({ issuerKey, quote: sent("quote"), ...asked }) };
}
