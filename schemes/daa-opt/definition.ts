import { daaPhases, type DaaActors } from "../shared/attestation-flows.js";
import type { FlowContext, Operator, Parcel, Scheme } from "../shared/definition.js";
import { proveWithTpm, setUpWithTpm, TPM_CURVES } from "../shared/tpm2/flows.js";
import { daaOptGuide } from "./guide.js";
import { daaOptNotes } from "./notes.js";
import { Issuer, type Curve, type Host, type Tpm, type Verifier } from "./roles.js";

const { binding } = Issuer;

type Actors = DaaActors<Tpm, Host, Issuer, Verifier>;

async function join(actors: Actors): Promise<void> {
  const { host, issuer } = actors;
  const command = await host.forwardRequest(await issuer.request(await host.startJoin()));
  await host.finishJoin(await issuer.issue(await proveWithTpm(actors, command, host.forwardResponse)));
}

async function sign(actors: Actors, { message, basename }: FlowContext): Promise<Parcel> {
  const { host, verifier } = actors;
  return proveWithTpm(actors, await host.startSign(await verifier.challenge(), message, basename), host.finishSign);
}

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
  phases: (choice) => daaPhases<Actors>({ setup: setUpWithTpm, join, sign }, choice),
  realTpmKey: ({ set }) => ({ curve: TPM_CURVES[set], hierarchy: "owner" }),
  strength: binding.strength,
  operator,
  guide: daaOptGuide,
  notes: daaOptNotes,
};
