// No npm package implements our post-quantum schemes, so two current signatures are the units.
import { expect } from "./row.mjs";

/** @import { Peer } from "./row.mjs" */

/** @type {(factory: "createMLDSA44" | "createCrossRsdp128Fast") => Peer["prepare"]} */
const signAndVerify = (factory) => async () => {
  const scheme = await (await import("@oqs/liboqs-js/sig"))[factory]();
  const { publicKey, secretKey } = scheme.generateKeyPair();
  const challenge = new Uint8Array(32);
  return () => {
    crypto.getRandomValues(challenge);
    expect(scheme.verify(challenge, scheme.sign(challenge, secretKey), publicKey), "it refuses its own signature");
  };
};

/** @type {Peer} */
export const U = {
  name: "U",
  about: "ML-DSA-44 sign + verify in @oqs/liboqs-js",
  prepare: signAndVerify("createMLDSA44"),
};

/** @type {Peer} */
export const X = {
  name: "X",
  about: "CROSS-RSDP-128-fast sign + verify in @oqs/liboqs-js",
  prepare: signAndVerify("createCrossRsdp128Fast"),
};
