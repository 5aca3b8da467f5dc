import { shake256 } from "js-sha3";
import type { Choice } from "../../wasm/bindings/binding.js";
import { chosenByHost, endorseTpm, verifySignature, type DaaActors } from "../shared/attestation-flows.js";
import type { FlowContext, Operator, Parcel, Phase, Scheme, Strength } from "../shared/definition.js";
import { FIXTURE_PRIMES } from "./fixture.js";
import { rsaDaaGuide } from "./guide.js";
import { rsaDaaNotes } from "./notes.js";
import { Issuer, type Host, type RsaDaaSet, type Tpm, type Verifier } from "./roles.js";

const ISSUER_NAME = new TextEncoder().encode("issuer");
const ROGUE_ENTRY_BITS = { "2048": 208, "3072": 320 };

const FIXTURE_WARNING =
  "The issuer's key is built on a fixture whose primes are public knowledge, so anyone can forge its credentials. " +
  "--fresh-key 1 makes new ones.";

type Actors = DaaActors<Tpm, Host, Issuer, Verifier>;

const usesFixture = ({ settings }: Choice): boolean => !settings?.freshKey;

async function setup({ tpm, host, issuer, verifier }: Actors, primes: Uint8Array | undefined): Promise<void> {
  await endorseTpm({ tpm, host, issuer });
  const publicKey = await issuer.generateKey(ISSUER_NAME, primes);
  await verifier.trust(publicKey);
  await host.trust(publicKey);
  await host.checkKey(await issuer.proveKey());
}

/** Other platforms' secrets are uniform numbers, so a verifier does the same work for these. */
function listRogues({ verifier }: Actors, bits: number): Promise<Parcel> {
  return verifier.importRogueList(new Uint8Array(shake256.arrayBuffer("rogues", bits)));
}

async function join({ tpm, host, issuer }: Actors): Promise<void> {
  const request = await host.forwardRequest(await tpm.startJoin(await host.startJoin(ISSUER_NAME)));
  const challenge = await issuer.request(await host.endorsementKey(), request);
  const proof = await tpm.respond(await host.forwardChallenge(challenge, await tpm.commitJoin()));
  const credential = await issuer.issue(await host.forwardResponse(proof), challenge);
  await tpm.finishJoin(await host.finishJoin(credential));
}

async function sign({ tpm, host, verifier }: Actors, { message, basename }: FlowContext): Promise<Parcel> {
  const commitment = await tpm.commit(await host.startSign(await verifier.challenge(), basename));
  return host.finishSign(await tpm.sign(await host.forwardCommitment(commitment), message));
}

function phases(choice: Choice<RsaDaaSet, never>): Phase<Actors>[] {
  const primes = usesFixture(choice) ? FIXTURE_PRIMES[choice.set] : undefined;
  const revoked = choice.settings?.revoked ?? 0;
  const once = { repeats: false, timedOnce: true };
  const listing: Phase<Actors> = {
    name: "list",
    ...once,
    hidden: true,
    flow: (actors) => listRogues(actors, revoked * ROGUE_ENTRY_BITS[choice.set]),
  };
  return [
    { name: "setup", ...once, flow: (actors) => setup(actors, primes) },
    ...(revoked > 0 ? [listing] : []),
    { name: "join", repeats: false, flow: join },
    { name: "sign", repeats: true, flow: sign },
    { name: "verify", repeats: true, flow: verifySignature },
  ];
}

function strength(choice: Choice<RsaDaaSet, never>): Strength {
  const own = Issuer.binding.strength(choice);
  return usesFixture(choice) ? { ...own, warning: `${own.warning} ${FIXTURE_WARNING}` } : own;
}

const operator: Operator<Actors> = {
  attestation: ["signature", "nonce"],
  leak: async ({ tpm, host }) => [await tpm.leakSecret(), await host.leakCredential()],
  pseudonyms: "equal",
  listing: { "leaked-key": { issuer: "revoke", verifier: "revoke" } },
};

export const rsaDaa: Scheme<RsaDaaSet, never> = {
  binding: Issuer.binding,
  family: "daa",
  title: "RSA-DAA",
  summary: "The first direct anonymous attestation: a TPM proves that it holds an RSA-based credential, unseen.",
  roles: ["tpm", "host", "issuer", "verifier"],
  inputs: ["message", "basename"],
  traits: () => ({ assumption: "strong RSA, DDH", postQuantum: false, zeroKnowledge: "yes" }),
  phases,
  strength,
  images: ({ set }) => ({ "cortex-m0": set === "3072" ? "rsa-daa-3072" : "rsa-daa" }),
  operator,
  guide: rsaDaaGuide,
  exemptions: [chosenByHost("secret", ["cnt"])],
  notes: rsaDaaNotes,
};
