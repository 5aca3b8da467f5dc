import { Issuer, type Curve, type Host, type Tpm, type Verifier } from "../wasm/bindings/schemes/ecc-daa.js";
import type { Actor, Exemption, FlowContext, Parcel, Phase, Scheme } from "./definition.js";
import { eccDaaNotes } from "./ecc-daa-notes.js";

const { binding } = Issuer;

interface Actors {
  tpm: Actor<Tpm>;
  host: Actor<Host>;
  issuer: Actor<Issuer>;
  verifier: Actor<Verifier>;
}

async function setup({ tpm, host, issuer, verifier }: Actors): Promise<void> {
  const publicKey = await issuer.generateKey();
  await host.trust(publicKey);
  await verifier.trust(publicKey);
  const endorsementKey = await tpm.generateKey();
  await host.attach(endorsementKey);
  await issuer.admit(endorsementKey); // in life, the chip's maker vouches for it
}

async function join({ tpm, host, issuer }: Actors): Promise<void> {
  const request = await issuer.request(await host.startJoin());
  const response = await tpm.respond(await host.forwardRequest(request));
  const credential = await issuer.issue(await host.forwardResponse(response));
  await host.finishJoin(await tpm.open(await host.forwardCredential(credential)));
}

async function sign({ tpm, host, verifier }: Actors, { message, basename }: FlowContext): Promise<Parcel> {
  const command = await host.startSign(await verifier.challenge(), basename);
  return host.finishSign(await tpm.sign(command, message, basename));
}

async function verify({ verifier }: Actors, { previous: signature, message, basename }: FlowContext): Promise<void> {
  await verifier.verify(signature, message, basename);
}

const PHASES: Phase<Actors>[] = [
  { name: "setup", repeats: false, flow: setup },
  { name: "join", repeats: false, flow: join },
  { name: "sign", repeats: true, flow: sign },
  { name: "verify", repeats: true, flow: verify },
];

const firstJoin: Exemption = {
  reason: "The host may choose which key the TPM derives, as long as the issuer has not yet certified another.",
  applies(messages, index, field) {
    const certifiedBefore = messages.slice(0, index).some(({ name }) => name === "credential");
    return !certifiedBefore && (field === "KI" || field === "cnt");
  },
};

export const eccDaa: Scheme<Curve, "hardened"> = {
  binding,
  family: "daa",
  title: "ECC-DAA",
  summary: "A TPM proves that an issuer certified it, without saying which TPM it is. Built on pairings.",
  roles: ["tpm", "host", "issuer", "verifier"],
  inputs: ["message", "basename"],
  quickestSet: "bn-cps",
  phases: () => PHASES,
  strength: (choice) => ({
    level: "weak",
    claimedBits: choice.set === "bn-cps" ? 128 : null,
    estimatedBits: 100,
    method:
      "Discrete logarithms in Fp12 by the extended tower number field sieve, as estimated for 256-bit BN curves by " +
      "Barbulescu and Duquesne (2019; recalled, not checked against the paper). A quantum computer breaks it.",
    warning: ["About 100 bits today, short of 128.", binding.warning(choice)].filter(Boolean).join(" "),
  }),
  exemptions: [firstJoin],
  notes: eccDaaNotes,
};
