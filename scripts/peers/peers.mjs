// The other libraries' work, each as a function that does it once.
import { createMLDSA44 } from "@oqs/liboqs-js/sig";
import { createSHA3 } from "hash-wasm";
import { pair, sign, verify } from "./mcl-daa.mjs";

const BASENAME = "verifier.example";

/** A peer that did less than the whole job would flatter nobody. @type {(holds: boolean, what: string) => void} */
function expect(holds, what) {
  if (!holds) throw new Error(`The peer is set up wrongly: ${what}`);
}

/** @returns {Promise<Record<string, () => void>>} */
export async function preparePeers() {
  const signature = sign(BASENAME);
  expect(!verify({ ...signature, T: signature.R }, BASENAME), "mcl-wasm accepts an altered signature");

  const sha3 = await createSHA3(256);
  const mebibyte = Uint8Array.from({ length: 1024 * 1024 }, (_, at) => at);

  const mlDsa = await createMLDSA44();
  const { publicKey, secretKey } = mlDsa.generateKeyPair();
  const challenge = new Uint8Array(32);

  return {
    "mcl-wasm pairing": pair,
    "mcl-wasm sign": () => void sign(BASENAME),
    "mcl-wasm verify": () => expect(verify(signature, BASENAME), "mcl-wasm refuses its own signature"),
    "hash-wasm": () => void sha3.init().update(mebibyte).digest("binary"),
    U: () => {
      crypto.getRandomValues(challenge);
      expect(mlDsa.verify(challenge, mlDsa.sign(challenge, secretKey), publicKey), "ML-DSA refuses its own signature");
    },
  };
}
