// The peers on BLS12-381: a pairing, and BBS.
import { createRequire } from "node:module";
import { load } from "../../dist/schemes/bbs/roles.js";
import { expect } from "./peers.mjs";

/** @import { Peer } from "./peers.mjs" */

/** It has another name than `require`, so that the type checker leaves MATTR's sources alone. */
const loadPackage = createRequire(import.meta.url);

/** @type {Peer} */
export const blsPairing = {
  name: "mcl-wasm BLS pairing",
  about: "on BLS12-381",
  async prepare() {
    // A copy of the package serves one curve, and the BN rows have one already.
    for (const path of Object.keys(loadPackage.cache)) if (path.includes("mcl-wasm")) delete loadPackage.cache[path];
    /** @type {typeof import("mcl-wasm")} */
    const mcl = loadPackage("mcl-wasm");
    await mcl.init(mcl.BLS12_381);
    const [P, Q] = [mcl.hashAndMapToG1("P"), mcl.hashAndMapToG2("Q")];
    expect(P.serialize().length === 48, "it is on another curve");
    return () => mcl.pairing(P, Q);
  },
};

const messages = Array.from({ length: 10 }, (_, at) => new Uint8Array(32).fill(at));
const indexes = [0, 2, 4, 6];
const disclosedMessages = messages.filter((_, at) => indexes.includes(at));
const [header, presentationHeader] = [new Uint8Array(16), new Uint8Array(32)];

/** Each side starts from the encoded key and signature on every call. @type {Peer["prepare"]} */
export async function ourBbs() {
  const { generateKey, sign, prove, verifyProof } = await load();
  const { secretKey, publicKey } = generateKey();
  const signature = sign({ secretKey, publicKey, header, messages });
  const shown = { publicKey, header, presentationHeader, disclosedIndexes: indexes };
  return () => {
    const proof = prove({ ...shown, signature, messages });
    expect(verifyProof({ ...shown, proof, disclosedMessages }).accepted, "it refuses its own proof");
  };
}

const ABOUT = "prove + verify, with 4 of 10 messages disclosed and SHA-256";

/** @type {Peer} */
export const mattr = {
  name: "MATTR",
  about: `${ABOUT}, in @mattrglobal/pairing-crypto. It follows an older draft`,
  async prepare() {
    const suite = loadPackage("@mattrglobal/pairing-crypto").bbs.bls12381_sha256;
    const { secretKey, publicKey } = await suite.generateKeyPair({ ikm: new Uint8Array(32), keyInfo: header });
    const signature = await suite.sign({ secretKey, publicKey, header, messages });
    const marked = messages.map((value, at) => ({ value, reveal: indexes.includes(at) }));
    const byIndex = Object.fromEntries(indexes.map((at) => [at, messages[at]]));
    const shown = { publicKey, header, presentationHeader };
    return async () => {
      const proof = await suite.deriveProof({ ...shown, signature, verifySignature: false, messages: marked });
      expect((await suite.verifyProof({ ...shown, proof, messages: byIndex })).verified, "it refuses its own proof");
    };
  },
};

/** @type {Peer} */
export const digitalBazaar = {
  name: "Digital Bazaar",
  about: `${ABOUT}, in @digitalbazaar/bbs-signatures`,
  async prepare() {
    // @ts-expect-error The package has no types.
    const bbs = await import("@digitalbazaar/bbs-signatures");
    const ciphersuite = "BLS12-381-SHA-256";
    const { secretKey, publicKey } = await bbs.generateKeyPair({ ciphersuite });
    const signature = await bbs.sign({ secretKey, publicKey, header, messages, ciphersuite });
    const shown = { publicKey, header, presentationHeader, disclosedMessageIndexes: indexes, ciphersuite };
    return async () => {
      const proof = await bbs.deriveProof({ ...shown, signature, messages });
      expect(await bbs.verifyProof({ ...shown, proof, disclosedMessages }), "it refuses its own proof");
    };
  },
};
