import type { Choice } from "../../wasm/bindings/binding.js";
import { Issuer, type Host, type Tpm, type Verifier } from "../../wasm/bindings/schemes/v-ldaa.js";
import { SETS, type SetName } from "../../wasm/bindings/v-ldaa/sets.js";
import { endorseTpm, relayedJoin, revocationListPhases, type DaaActors } from "../daa-flows.js";
import type { FlowContext, Parcel, Phase, Scheme, Strength } from "../definition.js";
import { rate } from "../strength.js";
import type { Operator } from "../operator.js";
import { vLdaaGuide } from "../guides/v-ldaa.js";
import { CORE_SVP } from "../retrying.js";
import { vLdaaNotes } from "./notes.js";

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
  const order = await issuer.order(await host.certificate()); // in life, a verifier reports the certificate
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

/** The paper's figures, which rate Ring-LWE alone. */
const CLAIMED_BITS = { sound: null, 128: 138, 256: 261, toy: 42 };

function strength(choice: Choice<SetName, never>): Strength {
  const { label } = SETS[choice.set];
  const claimedBits = CLAIMED_BITS[choice.set];
  if (choice.set !== "sound") {
    const method =
      "A credential's bound is far above q, so one polynomial solves the issuer's equation without the trapdoor. " +
      "The paper estimates Ring-LWE, and never SIS.";
    return rate({ label, claimedBits, estimatedBits: 0, method, weakness: binding.warning(choice) });
  }
  return rate({
    label,
    claimedBits,
    estimatedBits: 132,
    method: `The weakest of eight lattice problems is Ring-LWE with ternary secrets, at 120 bits for a quantum computer. ${CORE_SVP}`,
    isOwnSet: true,
  });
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
  strength,
  facts: ({ set }) => (set === "sound" ? {} : { forgeable: true }),
  derivation: async ({ set }, own) => (await import("./derivation.js")).derive(set, own),
  memoryLimitBytes: ({ set }) => (set === "sound" ? 96 : 16) * MIB,
  operator,
  exemptions: [],
  notes: vLdaaNotes,
  guide: vLdaaGuide,
};
