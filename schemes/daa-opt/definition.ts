import { daaPhases, type DaaActors } from "../shared/attestation-flows.js";
import type { ActorStep, FlowContext, Operator, Parcel, Scheme, TpmCurve } from "../shared/definition.js";
import { daaOptGuide } from "./guide.js";
import { daaOptNotes } from "./notes.js";
import { Issuer, type Curve, type Host, type Tpm, type Verifier } from "./roles.js";

const { binding } = Issuer;

const TPM_CURVES: Record<Curve, TpmCurve> = {
  "bn-p256": { name: "BN_P256", id: 0x10, bytes: 32 },
  "bn-p638": { name: "BN_P638", id: 0x11, bytes: 80 },
};

type Actors = DaaActors<Tpm, Host, Issuer, Verifier>;

/** Commit, Hash and Sign, and again for as long as the host asks. */
async function proveWithTpm({ tpm, host }: Actors, command: Parcel, finish: ActorStep): Promise<Parcel> {
  let next = command;
  while (next.name === "commit-command") {
    const hashCommand = await host.forwardCommitment(await tpm.commit(next));
    const signCommand = await host.forwardDigest(await tpm.hash(hashCommand));
    next = await finish(await tpm.sign(signCommand));
  }
  return next;
}

async function setup({ tpm, host, issuer, verifier }: Actors): Promise<void> {
  const publicKey = await issuer.generateKey();
  for (const receiver of [host, verifier]) await receiver.trust(publicKey);
  await host.attach(await tpm.generateKey());
  await issuer.admit(await tpm.publicKey()); // in life, TPM2_ActivateCredential ties it to an endorsement key
}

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
  phases: (choice) => daaPhases<Actors>({ setup, join, sign }, choice),
  realTpmCurve: ({ set }) => TPM_CURVES[set],
  strength: binding.strength,
  operator,
  guide: daaOptGuide,
  notes: daaOptNotes,
};
