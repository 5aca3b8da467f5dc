// A plug-in that adds a library's Falcon and SLH-DSA to any table:
//
//   npm install @noble/post-quantum
//   npx attestlab bench signature --plugin examples/yardsticks/post-quantum.mjs
import { falcon512padded } from "@noble/post-quantum/falcon.js";
import { slh_dsa_sha2_128f } from "@noble/post-quantum/slh-dsa.js";

const SIGNERS = { falcon: falcon512padded, slhDsa: slh_dsa_sha2_128f };

export default {
  name: "noble",
  title: "Falcon and SLH-DSA",
  family: "signature",
  implementation: "JavaScript, @noble/post-quantum",
  sets: {
    "falcon-512": { signer: "falcon", assumption: "NTRU lattices" },
    "slh-dsa-sha2-128f": { signer: "slhDsa", assumption: "hash functions" },
  },
  traits: ({ assumption }) => ({ assumption, postQuantum: true, zeroKnowledge: null }),
  strength: { level: "strong", claimedBits: 128, estimatedBits: 128, method: "NIST's category 1.", warning: null },
  prepare: ({ signer }) => SIGNERS[signer],

  roles: {
    card({ prepared: { keygen, sign, lengths }, random, need }) {
      let keys;
      return {
        generateKey() {
          keys = keygen(random(lengths.seed));
          return { name: "public-key", fields: { key: keys.publicKey } };
        },
        sign(message) {
          const { secretKey } = need(keys, "it has no key yet");
          const signature = sign(message, secretKey, { extraEntropy: random(lengths.signRand) });
          return { name: "signature", fields: { signature } };
        },
      };
    },

    reader({ prepared: { verify, lengths }, split, need, check }) {
      let publicKey;
      return {
        trust(message) {
          [publicKey] = split(message, lengths.publicKey);
        },
        verify(signed, message) {
          const key = need(publicKey, "it trusts no public key yet");
          const [signature] = split(signed, lengths.signature);
          check(verify(signature, message, key), "signature");
        },
      };
    },
  },

  phases: [
    { name: "keygen", repeats: false, flow: async ({ card, reader }) => reader.trust(await card.generateKey()) },
    { name: "sign", repeats: true, flow: ({ card }, { message }) => card.sign(message) },
    { name: "verify", repeats: true, flow: ({ reader }, { previous, message }) => reader.verify(previous, message) },
  ],
};
