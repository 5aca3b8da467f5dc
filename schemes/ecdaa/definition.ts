import { daaPhases, type DaaActors } from "../shared/attestation-flows.js";
import type { FlowContext, Having, Operator, Parcel, Scheme } from "../shared/definition.js";
import { proveWithTpm, setUpWithTpm, signWithTpm, TPM_CURVES } from "../shared/tpm2/flows.js";
import { ecdaaGuide } from "./guide.js";
import { ecdaaNotes } from "./notes.js";
import type { Host, Issuer, Tpm, Verifier } from "./roles.js";
import { binding, type Curve } from "./sets.js";

/** Only an issuer with roots wraps, and only a real TPM gets as far as activating. */
type Actors = DaaActors<Tpm, Host, Issuer, Verifier> & Having<{ issuer: "wrap"; tpm: "activate" }>;

async function join(actors: Actors): Promise<void> {
  const { tpm, host, issuer } = actors;
  let nonce = await issuer.request(await host.startJoin());
  if (nonce.name === "endorsement-request") nonce = await tpm.activate(await issuer.wrap(await tpm.endorse(nonce)));
  const response = await proveWithTpm(actors, await host.forwardRequest(nonce), host.forwardResponse);
  await host.finishJoin(await issuer.issue(response));
}

async function sign(actors: Actors, context: FlowContext): Promise<Parcel> {
  const { message, basename, quote } = context;
  if (!quote) return signWithTpm(actors, context);
  const { tpm, host, verifier } = actors;
  let next = await host.startQuote(await verifier.challenge(), message, quote.mask, basename);
  while (next.name === "commit-command") {
    next = await host.finishReport(await tpm.quote(await host.forwardCommitment(await tpm.commit(next))));
  }
  return next;
}

async function verify({ verifier }: Actors, { previous, message, basename, quote }: FlowContext): Promise<void> {
  if (quote) await verifier.verifyQuote(previous, message, quote.expected, basename);
  else await verifier.verify(previous, message, basename);
}

const operator: Operator<Actors> = {
  attestation: ["signature", "nonce"],
  leak: async ({ tpm }) => [await tpm.leakSecret()],
  pseudonyms: "equal",
  quotePseudonyms: "reportPseudonyms",
  listing: { "leaked-key": { verifier: "revoke" } },
};

export const ecdaa: Scheme<Curve, never> = {
  binding,
  family: "daa",
  title: "ECDAA",
  summary:
    "The form of ECC-DAA that a TPM 2.0 can hold. It also quotes the TPM's registers, and so proves a boot state.",
  roles: ["tpm", "host", "issuer", "verifier"],
  inputs: ["message", "basename"],
  traits: () => ({ assumption: "LRSW, DDH", postQuantum: false, zeroKnowledge: "yes" }),
  phases: (choice) => daaPhases<Actors>({ setup: setUpWithTpm, join, sign, verify }, choice),
  realTpmKey: ({ set }) => ({ curve: TPM_CURVES[set], hierarchy: "endorsement" }),
  provesBootState: true,
  strength: binding.strength,
  images: ({ set }) => ({ "cortex-m0": `ecdaa-${set}` }),
  operator,
  guide: ecdaaGuide,
  notes: ecdaaNotes,
};
