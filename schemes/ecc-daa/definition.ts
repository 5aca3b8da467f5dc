import { chosenByHost, daaPhases, endorseTpm, relayedJoin, type DaaActors } from "../shared/attestation-flows.js";
import type { FlowContext, Operator, Parcel, Scheme } from "../shared/definition.js";
import { eccDaaGuide } from "./guide.js";
import { eccDaaNotes } from "./notes.js";
import { Issuer, type Curve, type Host, type Tpm, type Verifier } from "./roles.js";

const { binding } = Issuer;

type Actors = DaaActors<Tpm, Host, Issuer, Verifier>;

async function setup({ tpm, host, issuer, verifier }: Actors): Promise<void> {
  const publicKey = await issuer.generateKey();
  await host.trust(publicKey);
  await verifier.trust(publicKey);
  await endorseTpm({ tpm, host, issuer });
}

async function sign({ tpm, host, verifier }: Actors, { message, basename }: FlowContext): Promise<Parcel> {
  const command = await host.startSign(await verifier.challenge(), basename);
  return host.finishSign(await tpm.sign(command, message, basename));
}

const operator: Operator<Actors> = {
  attestation: ["signature", "nonce"],
  leak: async ({ tpm }) => [await tpm.leakSecret()],
  pseudonyms: "equal",
  listing: { "leaked-key": { issuer: "revoke", verifier: "revoke" } },
};

export const eccDaa: Scheme<Curve, "hardened"> = {
  binding,
  family: "daa",
  title: "ECC-DAA",
  summary: "A TPM proves that an issuer certified it, without saying which TPM it is. Built on pairings.",
  roles: ["tpm", "host", "issuer", "verifier"],
  inputs: ["message", "basename"],
  traits: () => ({ assumption: "LRSW, DDH", postQuantum: false, zeroKnowledge: "yes" }),
  phases: (choice) => daaPhases<Actors>({ setup, join: relayedJoin, sign }, choice),
  strength: binding.strength,
  images: ({ set }) => ({ "cortex-m0": `ecc-daa-${set}` }),
  operator,
  guide: eccDaaGuide,
  exemptions: [chosenByHost("key", ["KI", "cnt"])],
  notes: eccDaaNotes,
};
