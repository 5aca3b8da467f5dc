// How devices identify themselves today: the reader sends a fresh nonce, and the card signs it.
import { toHex } from "../../common/bytes.js";
import { KEYGEN } from "../shared/card-flows.js";
import { COMMON_CHECKS } from "../shared/notes.js";
import { definePlugin, type Plugin, type Written } from "../shared/script/plugin.js";

const NONCE_BYTES = 32;

/** The noble libraries all sign through this interface. */
interface SignatureLibrary {
  keygen(seed: Uint8Array): { secretKey: Uint8Array; publicKey: Uint8Array };
  sign(message: Uint8Array, secretKey: Uint8Array, options: { extraEntropy: Uint8Array }): Uint8Array;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean;
}

interface Baseline extends Pick<
  Plugin,
  "name" | "title" | "summary" | "implementation" | "sets" | "traits" | "strength"
> {
  lengths: { seed: number; publicKey: number; signature: number };
  loadLibrary(this: void): Promise<SignatureLibrary>;
}

const NOTES: Plugin["notes"] = {
  parts: {
    "Key Generation": "Expands a random seed into the key pair.",
    "Key Import": "Stores the public key. The library decodes it anew for each signature.",
    Challenge: "Draws the nonce.",
    Response: "Signs the nonce.",
    Verification: "Verifies the signature on the nonce that was sent.",
  },
  messages: {
    "public-key": {
      about: "All that the reader needs to recognise the card.",
      fields: { key: "The verification key." },
    },
    nonce: { about: "It is fresh, so no recorded answer fits it.", fields: { nonce: "32 random bytes." } },
    signature: {
      about: "Unlike a zero-knowledge proof, it shows anyone later that this card answered this nonce.",
      fields: { signature: "The card's signature on the nonce." },
    },
  },
  checks: { ...COMMON_CHECKS, signature: "The signature verifies, under the trusted key and on the reader's nonce." },
};

export function challengeAndResponse({ lengths, loadLibrary, ...description }: Baseline): Plugin {
  return definePlugin({
    ...description,
    family: "identification",
    facts: { publicKeyBytes: lengths.publicKey },
    notes: NOTES,
    prepare: loadLibrary,
    roles: {
      card({ prepared: library, random, split, need, part }) {
        let seed: Uint8Array | undefined;
        let secretKey: Uint8Array | undefined;
        function expand(from: Uint8Array): Uint8Array {
          const keys = library.keygen(from);
          [seed, secretKey] = [from, keys.secretKey];
          return keys.publicKey;
        }
        return {
          generateKey(): Written {
            part("Key Generation");
            need(seed === undefined, "it already has a key");
            return { name: "public-key", fields: { key: expand(random(lengths.seed)) } };
          },
          respond(message: Uint8Array): Written {
            part("Response");
            const key = need(secretKey, "it has no key yet");
            const [nonce] = split(message, NONCE_BYTES);
            return { name: "signature", fields: { signature: library.sign(nonce, key, { extraEntropy: random(32) }) } };
          },
          save: () => seed ?? new Uint8Array(),
          load(state: Uint8Array): void {
            if (state.length > 0) expand(split(state, lengths.seed)[0]);
          },
        };
      },

      reader({ prepared: library, random, split, need, check, part }) {
        let publicKey: Uint8Array | undefined;
        let nonce: Uint8Array | undefined;
        function pin(message: Uint8Array): void {
          const [key] = split(message, lengths.publicKey);
          check(publicKey === undefined || toHex(publicKey) === toHex(key), "pinned-key");
          publicKey = key;
        }
        return {
          trust(message: Uint8Array): void {
            part("Key Import");
            pin(message);
          },
          challenge(): Written {
            part("Challenge");
            need(publicKey, "it trusts no public key yet");
            nonce = random(NONCE_BYTES);
            return { name: "nonce", fields: { nonce } };
          },
          finish(message: Uint8Array): void {
            part("Verification");
            const key = need(publicKey, "it trusts no public key yet");
            const asked = need(nonce, "it has sent no nonce");
            nonce = undefined; // each is good for one answer
            const [signature] = split(message, lengths.signature);
            check(library.verify(signature, asked, key), "signature");
          },
          save: () => publicKey ?? new Uint8Array(),
          load(state: Uint8Array): void {
            if (state.length > 0) pin(state);
          },
        };
      },
    },
    phases: [
      KEYGEN,
      {
        name: "identify",
        repeats: true,
        async flow({ card, reader }) {
          await reader.finish(await card.respond(await reader.challenge()));
        },
      },
    ],
  });
}
