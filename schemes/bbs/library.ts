// BBS by itself: signatures and proofs, blind issuance, and pseudonyms.
import { bigEndian16, cut, joinAll, viewBytes, viewBytesOrText } from "../../common/bytes.js";
import { refuseArgument } from "../../common/errors.js";
import { checkOptionNames } from "../../common/spelling.js";
import { encodeParams } from "../../wasm/bindings/binding.js";
import { freshSeed } from "../../wasm/bindings/fresh-seed.js";
import { LocalRole } from "../../wasm/bindings/local-role.js";
import type { Outcome } from "../../wasm/bindings/outcome.js";
import { randomnessFor } from "../../wasm/bindings/seed.js";
import { startLibrary, type KeyPair, type SignerLoadOptions, type Verdict } from "../shared/library.js";
import { Engine, INTERFACES, orThrow, SCALAR_BYTES, SIGNATURE_BYTES, type Inputs, type Step } from "./engine.js";
import type { Bbs, BlindBbs, Commitment, KeyMaterial, PseudonymousBbs } from "./library-types.js";
import { binding, type Ciphersuite } from "./sets.js";

const POINT_BYTES = 48;
const MOST_INFO_BYTES = 65_535;

const CIPHERSUITE_IDS: Record<Ciphersuite, string> = {
  "bls12-381-sha-256": "BBS_BLS12381G1_XMD:SHA-256_SSWU_RO_",
  "bls12-381-shake-256": "BBS_BLS12381G1_XOF:SHAKE-256_SSWU_RO_",
};

type Names = (keyof Inputs)[];

const SIGNING: Names = ["secretKey", "publicKey", "header", "messages"];
const HOLDING: Names = ["publicKey", "signature", "header", "messages"];
const DISCLOSING: Names = ["presentationHeader", "disclosedIndexes"];
const PRESENTED: Names = ["publicKey", "proof", "header", "disclosedMessages", ...DISCLOSING];
const HOLDING_BLIND: Names = [...HOLDING, "committedMessages", "proverBlind"];
const PROVING_BLIND: Names = [...HOLDING_BLIND, ...DISCLOSING, "disclosedCommittedIndexes"];
const PRESENTED_BLIND: Names = [
  ...PRESENTED,
  "signerMessageCount",
  "disclosedCommittedMessages",
  "disclosedCommittedIndexes",
];

/** A misspelt name would silently sign or disclose something else. */
function only(names: Names, inputs: Inputs = {}): Inputs {
  checkOptionNames(inputs, names);
  return inputs;
}

const verdictOf = (outcome: Outcome): Verdict => (outcome.accepted ? { accepted: true } : outcome);

const scalarsIn = (bytes: Uint8Array): Uint8Array[] => cut(bytes, SCALAR_BYTES).map((scalar) => scalar.slice());

function commitmentIn(outcome: Outcome): Commitment & { proverNyms: Uint8Array[] } {
  const { bytes, fields } = orThrow(outcome);
  const end = fields.find(({ name }) => name === "c")?.end;
  const [proverBlind, ...proverNyms] = scalarsIn(bytes.subarray(end)) as [Uint8Array];
  return { commitment: bytes.slice(0, end), proverBlind, proverNyms };
}

/** Only the commitment comes from another party. */
function signBlindly(engine: Engine, inputs: Inputs): Outcome {
  const outcome = engine.sign(inputs);
  const isOwnFault = !outcome.accepted && (outcome.failedCheck === "key-pair" || !inputs.commitment);
  return isOwnFault ? orThrow(outcome) : outcome;
}

function blindOn(engine: Engine): BlindBbs {
  return {
    commit(inputs) {
      const { commitment, proverBlind } = commitmentIn(engine.commit(only(["committedMessages"], inputs)));
      return { commitment, proverBlind };
    },
    sign(inputs) {
      const outcome = signBlindly(engine, only([...SIGNING, "commitment"], inputs));
      return outcome.accepted ? { accepted: true, signature: outcome.bytes } : outcome;
    },
    verify: (inputs) => verdictOf(engine.verify(only(HOLDING_BLIND, inputs))),
    prove: (inputs) => orThrow(engine.prove(only(PROVING_BLIND, inputs))).bytes,
    verifyProof: (inputs) => verdictOf(engine.verifyProof(only(PRESENTED_BLIND, inputs))),
  };
}

function pseudonymsOn(engine: Engine): PseudonymousBbs {
  return {
    commit: (inputs) => commitmentIn(engine.commit(only(["committedMessages", "nymCount"], inputs))),
    sign(inputs) {
      const outcome = signBlindly(engine, only([...SIGNING, "commitment", "nymCount"], inputs));
      if (!outcome.accepted) return outcome;
      const { bytes } = outcome;
      return { accepted: true, signature: bytes.slice(0, SIGNATURE_BYTES), entropy: bytes.slice(SIGNATURE_BYTES) };
    },
    verify(inputs) {
      const outcome = engine.verify(only([...HOLDING_BLIND, "proverNyms", "entropy"], inputs));
      return outcome.accepted ? { accepted: true, nymSecrets: scalarsIn(outcome.bytes) } : outcome;
    },
    prove(inputs) {
      const { bytes } = orThrow(engine.prove(only([...PROVING_BLIND, "nymSecrets", "context"], inputs)));
      return { proof: bytes.slice(0, -POINT_BYTES), pseudonym: bytes.slice(-POINT_BYTES) };
    },
    verifyProof: (inputs) =>
      verdictOf(engine.verifyProof(only([...PRESENTED_BLIND, "pseudonym", "context", "nymCount"], inputs))),
  };
}

function deriveKey(step: Step, set: Ciphersuite, from: KeyMaterial): KeyPair {
  checkOptionNames(from, ["keyMaterial", "keyInfo", "keyDst"]);
  const { keyMaterial = freshSeed("issuer"), keyInfo = "", keyDst = `${CIPHERSUITE_IDS[set]}KEYGEN_DST_` } = from;
  const material = viewBytes(keyMaterial, "keyMaterial");
  const [info, tag] = [viewBytesOrText(keyInfo, "keyInfo"), viewBytesOrText(keyDst, "keyDst")];
  if (material.length < 32) refuseArgument(`keyMaterial needs at least 32 bytes, but has ${material.length}.`);
  if (info.length > MOST_INFO_BYTES) refuseArgument("keyInfo has at most 65,535 bytes.");
  if (tag.length < 1 || tag.length > 255) refuseArgument("keyDst has from 1 to 255 bytes.");
  const { bytes } = orThrow(
    step("deriveKey", joinAll([material, Uint8Array.from(bigEndian16(info.length)), info]), tag),
  );
  return { secretKey: bytes.slice(0, SCALAR_BYTES), publicKey: bytes.slice(SCALAR_BYTES) };
}

/** `step` is that of the core's role "library". */
export function functionsOn(step: Step, set: Ciphersuite): Omit<Bbs, "target"> {
  const core = new Engine(step, INTERFACES.core);
  return {
    generateKey: (from = {}) => deriveKey(step, set, from),
    sign: (inputs) => orThrow(core.sign(only(SIGNING, inputs))).bytes,
    verify: (inputs) => verdictOf(core.verify(only(HOLDING, inputs))),
    prove: (inputs) => orThrow(core.prove(only([...HOLDING, ...DISCLOSING], inputs))).bytes,
    verifyProof: (inputs) => verdictOf(core.verifyProof(only(PRESENTED, inputs))),
    blind: blindOn(new Engine(step, INTERFACES.blind)),
    pseudonyms: pseudonymsOn(new Engine(step, INTERFACES.pseudonyms)),
  };
}

/** Gives plain functions on the drafts' bytes. */
export async function load(set?: Ciphersuite, options: SignerLoadOptions = {}): Promise<Bbs> {
  const { core, choice, target } = await startLibrary(binding, set, options);
  const params = encodeParams(binding, choice);
  const role = new LocalRole(core, { role: "library", params, ...randomnessFor("host") });

  // The role lasts, so that it keeps its generators. So each call clears up after itself.
  const step: Step = (name, ...inputs) => {
    try {
      return role.step(name, ...inputs);
    } finally {
      role.step("rest");
      core.wipeStack();
    }
  };
  return { target, ...functionsOn(step, choice.set as Ciphersuite) };
}
