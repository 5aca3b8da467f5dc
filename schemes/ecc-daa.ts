import { Issuer, type Curve, type Host, type Tpm, type Verifier } from "../wasm/bindings/schemes/ecc-daa.js";
import { endorseTpm, relayedJoin, type DaaActors } from "./daa-flows.js";
import type { Exemption, FlowContext, Parcel, Scheme } from "./definition.js";
import { eccDaaGuide } from "./guides/attestation.js";
import { eccDaaNotes } from "./ecc-daa-notes.js";
import type { Operator } from "./operator.js";
import { curveStrength, daaPhases } from "./pairing-daa.js";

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

const firstJoin: Exemption = {
  reason: "The host may choose which key the TPM derives, as long as the issuer has not yet certified another.",
  applies(messages, index, field) {
    const certifiedBefore = messages.slice(0, index).some(({ name }) => name === "credential");
    return !certifiedBefore && (field === "KI" || field === "cnt");
  },
};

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
  quickestSet: "bn-cps",
  phases: (choice) => daaPhases<Actors>({ setup, join: relayedJoin, sign }, choice),
  strength: (choice) => curveStrength(binding, choice, choice.set === "bn-cps" ? 128 : null),
  operator,
  guide: eccDaaGuide,
  exemptions: [firstJoin],
  notes: eccDaaNotes,
};
