// Our own verifiers as each other's peers: ECDAA against ECC-DAA, and a batch against its signatures one by one.
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { DEFAULT_BASENAME, DEFAULT_MESSAGE, localInputs } from "../../dist/schemes/shared/local-inputs.js";
import { LocalRole } from "../../dist/wasm/bindings/local-role.js";
import { castRoles, startEngine } from "../../dist/workers/cast.js";
import { Conductor } from "../../dist/workers/conductor.js";

/** @import { Peer } from "./peers.mjs" */

const BATCH = 64;

/** Gives a typed verifier, and so many different signatures for it. @type {(scheme: string) => Promise<{ verifier: any, signed: object[] }>} */
async function signaturesOf(scheme) {
  const target = resolveTarget(`${scheme}/bn-p256`);
  const engine = await startEngine(target, "simd");
  const conductor = new Conductor(
    castRoles(target, "peers", (setup) => new LocalRole(engine, setup)),
    localInputs({}),
  );
  /** @type {(phases: typeof target.phases) => Promise<Record<string, Uint8Array>>} */
  const sentIn = async (phases) =>
    Object.fromEntries((await conductor.playHonestly(phases)).messages.map(({ name, bytes }) => [name, bytes]));

  const { Verifier } = await import(`../../dist/schemes/${scheme}/roles.js`);
  const verifier = await Verifier.create({ set: "bn-p256", options: [], onWarning() {} });
  verifier.trust((await sentIn(target.phases.filter(({ repeats }) => !repeats)))["public-key"]);
  const signed = [];
  while (signed.length < BATCH) {
    const { signature, nonce } = await sentIn(target.phases.filter(({ repeats }) => repeats));
    signed.push({ signature, nonce, message: DEFAULT_MESSAGE });
  }
  return { verifier, signed };
}

/** @type {(verdicts: { accepted: boolean }[]) => void} */
function expectAccepted(verdicts) {
  if (!verdicts.every(({ accepted }) => accepted)) throw new Error("An honest signature was refused.");
}

/** @type {(scheme: string, count: number) => Peer["prepare"]} */
const verifyingEach = (scheme, count) => async () => {
  const { verifier, signed } = await signaturesOf(scheme);
  return () => expectAccepted(signed.slice(0, count).map((each) => verifier.verifyWithNonce(each, DEFAULT_BASENAME)));
};

/** @type {(scheme: string) => Peer} */
export const ownVerifying = (scheme) => ({
  name: `our ${scheme} verify`,
  about: "on bn-p256, under a basename",
  prepare: verifyingEach(scheme, 1),
});

/** @type {(scheme: string) => Peer} */
export const oneByOne = (scheme) => ({
  name: `our ${scheme}, one by one`,
  about: `the same ${BATCH} signatures`,
  prepare: verifyingEach(scheme, BATCH),
});

/** @type {(scheme: string) => Peer["prepare"]} */
export const asBatch = (scheme) => async () => {
  const { verifier, signed } = await signaturesOf(scheme);
  return () => expectAccepted(verifier.verifyBatch(signed, DEFAULT_BASENAME));
};
