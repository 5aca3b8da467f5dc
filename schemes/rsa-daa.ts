import { shake256 } from "js-sha3";
import type { Choice } from "../wasm/bindings/binding.js";
import { Issuer, type Host, type Tpm, type Verifier } from "../wasm/bindings/schemes/rsa-daa.js";
import { endorseTpm, verifySignature, type DaaActors } from "./daa-flows.js";
import type { Exemption, FlowContext, Parcel, Phase, Scheme, Strength } from "./definition.js";
import type { Operator } from "./operator.js";
import { rsaDaaGuide } from "./guides/attestation.js";
import { FIXTURE_PRIMES } from "./rsa-daa-fixture.js";
import { rsaDaaNotes } from "./rsa-daa-notes.js";
import { rate } from "./strength.js";

const ISSUER_NAME = new TextEncoder().encode("issuer");
const ROGUE_ENTRY_BITS = 208;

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
function listRogues({ verifier }: Actors, count: number): Promise<Parcel> {
  return verifier.importRogueList(new Uint8Array(shake256.arrayBuffer("rogues", count * ROGUE_ENTRY_BITS)));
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

function phases(choice: Choice): Phase<Actors>[] {
  const primes = usesFixture(choice) ? FIXTURE_PRIMES : undefined;
  const revoked = choice.settings?.revoked ?? 0;
  const once = { repeats: false, timedOnce: true };
  const listing: Phase<Actors> = { name: "list", ...once, hidden: true, flow: (actors) => listRogues(actors, revoked) };
  return [
    { name: "setup", ...once, flow: (actors) => setup(actors, primes) },
    ...(revoked > 0 ? [listing] : []),
    { name: "join", repeats: false, flow: join },
    { name: "sign", repeats: true, flow: sign },
    { name: "verify", repeats: true, flow: verifySignature },
  ];
}

function strength(choice: Choice<"2048", never>): Strength {
  return rate({
    claimedBits: null,
    estimatedBits: 80,
    method:
      "The least of its parts, for a key whose primes are secret: the 160-bit hash resists collisions to 80 bits, " +
      "hiding is statistical to 2^-80, the 1632-bit field with its 208-bit subgroup gives about 100 bits, and the " +
      "2048-bit modulus about 112. A quantum computer breaks it.",
    weakness: [Issuer.binding.warning(choice), usesFixture(choice) && FIXTURE_WARNING].filter(Boolean).join(" "),
  });
}

const freeCounter: Exemption = {
  reason: "The host may choose which secret the TPM derives, as long as the issuer has not yet certified another.",
  applies: (messages, index, field) =>
    field === "cnt" && messages.slice(0, index).every(({ name }) => name !== "credential"),
};

const operator: Operator<Actors> = {
  attestation: ["signature", "nonce"],
  leak: async ({ tpm, host }) => [await tpm.leakSecret(), await host.leakCredential()],
  pseudonyms: "equal",
  listing: { "leaked-key": { issuer: "revoke", verifier: "revoke" } },
};

export const rsaDaa: Scheme<"2048", never> = {
  binding: Issuer.binding,
  family: "daa",
  title: "RSA-DAA",
  summary: "The first direct anonymous attestation: a TPM proves that it holds an RSA-based credential, unseen.",
  roles: ["tpm", "host", "issuer", "verifier"],
  inputs: ["message", "basename"],
  traits: () => ({ assumption: "strong RSA, DDH", postQuantum: false, zeroKnowledge: "yes" }),
  quickestSet: "2048",
  phases,
  strength,
  operator,
  guide: rsaDaaGuide,
  exemptions: [freeCounter],
  notes: rsaDaaNotes,
};
