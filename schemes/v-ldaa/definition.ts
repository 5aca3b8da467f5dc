import type { Choice } from "../../wasm/bindings/binding.js";
import { endorseTpm, relayedJoin, revocationListPhases, type DaaActors } from "../shared/attestation-flows.js";
import type { FlowContext, Operator, Parcel, Phase, Scheme } from "../shared/definition.js";
import { vLdaaGuide } from "./guide.js";
import { vLdaaNotes } from "./notes.js";
import { Issuer, type Host, type Tpm, type Verifier } from "./roles.js";
import type { SetName } from "./sets.js";

const { binding } = Issuer;

const MIB = 1024 * 1024;

export type Actors = DaaActors<Tpm, Host, Issuer, Verifier>;

async function setup({ tpm, host, issuer, verifier }: Actors): Promise<void> {
  const publicKey = await issuer.generateKey();
  await tpm.trust(publicKey);
  await host.trust(publicKey);
  await verifier.trust(publicKey);
  await endorseTpm({ tpm, host, issuer });
}

async function create({ tpm, host }: Actors, { basename }: FlowContext): Promise<void> {
  let next = await host.commit(await tpm.pseudonym(await host.startCreate(basename)));
  while (next.name === "attest-command") next = await host.respond(await tpm.attest(next));
}

async function sign({ tpm, host }: Actors, { message }: FlowContext): Promise<Parcel> {
  return host.finishSign(await tpm.sign(await host.startSign(message)));
}

/** Each `create` makes a new certificate, so the verifier has never seen this one. */
async function verify({ host, verifier }: Actors, { previous, message, basename }: FlowContext): Promise<void> {
  await verifier.verify(await host.certificate(), previous, message, basename);
}

/** A further message costs the verifier the same as this one again, and sending it again keeps signing out of it. */
async function verifyCached({ host, verifier }: Actors, { message, basename }: FlowContext): Promise<void> {
  await verifier.verifyCached(await host.shortSignature(), message, basename);
}

async function revoke({ tpm, host, issuer, verifier }: Actors): Promise<void> {
  const order = await issuer.order(await host.certificate()); // in practice a verifier reports the certificate
  const confirmation = await tpm.obey(await host.forwardOrder(order));
  await issuer.confirm(order, await host.forwardConfirmation(confirmation));
  await verifier.listOrder(order);
}

function phases(choice: Choice): Phase<Actors>[] {
  return [
    { name: "setup", repeats: false, flow: setup },
    { name: "join", repeats: false, flow: relayedJoin },
    ...revocationListPhases(choice),
    { name: "create", repeats: true, attemptOpensWith: "attest-command", flow: create },
    { name: "sign", repeats: true, flow: sign },
    { name: "verify", repeats: true, flow: verify },
    { name: "verify-cached", repeats: true, alternative: true, flow: verifyCached },
    { name: "revoke", repeats: false, onRequest: true, flow: revoke },
  ];
}

const operator: Operator<Actors> = {
  attestation: ["certificate", "signature"],
  leak: async ({ tpm }) => [await tpm.leakSecret()],
  pseudonyms: "near",
  listing: { "leaked-key": { verifier: "revoke" }, order: { verifier: "listOrder", tpm: "obey" } },
  order: { step: "order", takes: "certificate" },
};

export const vLdaa: Scheme<SetName, never> = {
  binding,
  family: "daa",
  title: "V-LDAA",
  summary: "Attestation from lattices, for vehicles: a TPM signs under pseudonyms that the issuer can revoke unseen.",
  roles: ["tpm", "host", "issuer", "verifier"],
  inputs: ["message", "basename"],
  traits: () => ({ assumption: "Ring-LWE, Ring-SIS", postQuantum: true, zeroKnowledge: "yes" }),
  quickestSet: "toy",
  phases,
  strength: binding.strength,
  images: () => ({ "cortex-m0": "v-ldaa" }),
  facts: ({ set }) => (set === "sound" ? {} : { forgeable: true }),
  derivation: async ({ set }, own) => (await import("./derivation.js")).derive(set, own),
  memoryLimitBytes: ({ set }) => (set === "sound" ? 96 : 16) * MIB,
  operator,
  notes: vLdaaNotes,
  guide: vLdaaGuide,
};
