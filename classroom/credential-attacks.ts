import type { SentMessage } from "../schemes/shared/guide.js";
import type { Outcome } from "../wasm/bindings/outcome.js";
import { forgeCertificate, forgeSignature, type CertificateForgery } from "./v-ldaa-forgeries.js";

/** Makes the forgery that a guide names, from the messages of an honest run. Returns what the real verifier says. */
export async function attackCredential(
  target: string,
  name: string,
  overheard: readonly SentMessage[],
  seed: string,
): Promise<Outcome> {
  const [publicKey = [], certificate = []] = ["public-key", "certificate"].map(
    (wanted) => overheard.find((message) => message.name === wanted)?.bytes,
  );
  const forged =
    name === "keyless"
      ? await forgeSignature(target, publicKey, certificate, "I never said this.", { seed })
      : await forgeCertificate(target, publicKey, name as CertificateForgery, { seed });
  return forged.verdict;
}
