import { daaPhases, type DaaActors } from "../shared/attestation-flows.js";
import type { Operator, Scheme } from "../shared/definition.js";
import { joinWithTpm, setUpWithTpm, signWithTpm, TPM_CURVES } from "../shared/tpm2/flows.js";
import { daaOptGuide } from "./guide.js";
import { daaOptNotes } from "./notes.js";
import { Issuer, type Curve, type Host, type Tpm, type Verifier } from "./roles.js";

const { binding } = Issuer;

type Actors = DaaActors<Tpm, Host, Issuer, Verifier>;

const operator: Operator<Actors> = {
  attestation: ["signature", "nonce"],
  leak: async ({ tpm, host }) => [await host.leakSecret(await tpm.leakSecret())],
  pseudonyms: "equal",
  listing: { "leaked-key": { verifier: "revoke" } },
};

export const daaOpt: Scheme<Curve, never> = {
  binding,
  family: "daa",
  title: "DAA_OPT",
  summary: "Anonymous attestation in which the TPM multiplies one point for each signature, with TPM 2.0's commands.",
  roles: ["tpm", "host", "issuer", "verifier"],
  inputs: ["message", "basename"],
  traits: () => ({ assumption: "q-SDH, DDH", postQuantum: false, zeroKnowledge: "yes" }),
  phases: (choice) => daaPhases<Actors>({ setup: setUpWithTpm, join: joinWithTpm, sign: signWithTpm }, choice),
  realTpmKey: ({ set }) => ({ curve: TPM_CURVES[set], hierarchy: "owner" }),
  strength: binding.strength,
  images: ({ set }) => ({ "cortex-m0": `daa-opt-${set}` }),
  operator,
  guide: daaOptGuide,
  notes: daaOptNotes,
};
