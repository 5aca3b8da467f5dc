// One quote that its host wrote itself, before a verifier of each profile.
import { fromHex } from "../common/bytes.js";
import { load } from "../schemes/ecdaa/roles.js";
import type { Shown } from "../schemes/shared/batch.js";

/** Bytes are in hex. */
export interface ForgedQuote {
  issuerKey: string;
  nonce: string;
  basename: string;
  claimed: Record<number, string>;
  quote: string;
}

export async function judgeForgedQuote(forged: ForgedQuote): Promise<Record<"surrey" | "guarded", Shown>> {
  const ecdaa = await load();
  const [issuerKey, nonce, quote] = [fromHex(forged.issuerKey), fromHex(forged.nonce), fromHex(forged.quote)];
  const given = { issuerKey, nonce, quote, basename: forged.basename, pcrs: forged.claimed };
  return { surrey: ecdaa.verifyQuote({ ...given, profile: "surrey" }), guarded: ecdaa.verifyQuote(given) };
}
