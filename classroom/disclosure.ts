// The holder of a BBS credential shows some of its lines, and perhaps lies about them.
import { load } from "../schemes/bbs/roles.js";
import { seedFor } from "../wasm/bindings/seed.js";

export interface DisclosurePlan {
  seed: string;
  /** The issuer signs these lines. */
  signed: string[];
  /** The holder tells the verifier that the lines are these. A hidden line is undefined. */
  told: (string | undefined)[];
}

export interface Disclosure {
  signatureBytes: number;
  /** Each proof has fresh coins, whatever the seed is. */
  proof: Uint8Array;
  accepted: boolean;
}

export async function disclose({ seed, signed: messages, told }: DisclosurePlan): Promise<Disclosure> {
  const bbs = await load();
  const { secretKey, publicKey } = bbs.generateKey({ keyMaterial: seedFor("issuer", seed) });
  const signature = bbs.sign({ secretKey, publicKey, messages });
  const disclosedIndexes = [...told.keys()].filter((at) => told[at] !== undefined);
  const asked = { publicKey, presentationHeader: seedFor("verifier"), disclosedIndexes };
  const proof = bbs.prove({ ...asked, signature, messages });
  const disclosedMessages = told.filter((line) => line !== undefined);
  const { accepted } = bbs.verifyProof({ ...asked, proof, disclosedMessages });
  return { signatureBytes: signature.length, proof, accepted };
}
