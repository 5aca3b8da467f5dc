import { verifySignature } from "../shared/attestation-flows.js";
import type { Actor, FlowContext, Parcel, Phase, Scheme } from "../shared/definition.js";
import { bbsGuide } from "./guide.js";
import { bbsNotes } from "./notes.js";
import type { Host, Issuer, Verifier } from "./roles.js";
import { binding, type Ciphersuite } from "./sets.js";

interface Actors {
  host: Actor<Host>;
  issuer: Actor<Issuer>;
  verifier: Actor<Verifier>;
}

async function setup({ host, issuer, verifier }: Actors): Promise<void> {
  const publicKey = await issuer.generateKey();
  for (const receiver of [host, verifier]) await receiver.trust(publicKey);
  await issuer.admit(await host.generateKey());
}

async function join({ host, issuer }: Actors): Promise<void> {
  const request = await issuer.request(await host.startJoin());
  await host.finishJoin(await issuer.issue(await host.respond(request)));
}

async function sign({ host, verifier }: Actors, { message, basename }: FlowContext): Promise<Parcel> {
  return host.sign(await verifier.challenge(), message, basename);
}

const PHASES: Phase<Actors>[] = [
  { name: "setup", repeats: false, flow: setup },
  { name: "join", repeats: false, flow: join },
  { name: "sign", repeats: true, flow: sign },
  { name: "verify", repeats: true, flow: verifySignature },
];

export const bbs: Scheme<Ciphersuite, never> = {
  binding,
  family: "daa",
  title: "BBS",
  summary: "The CFRG's drafts of anonymous credentials, with pseudonyms. It has no TPM and no revocation.",
  roles: ["host", "issuer", "verifier"],
  inputs: ["message", "basename"],
  traits: () => ({ assumption: "q-SDH, DDH", postQuantum: false, zeroKnowledge: "yes" }),
  phases: () => PHASES,
  strength: binding.strength,
  operator: { attestation: ["signature", "nonce"], pseudonyms: "equal", listing: {} },
  guide: bbsGuide,
  notes: bbsNotes,
};
