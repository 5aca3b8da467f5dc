// The parts of a flow that several attestation schemes share.
import { bigEndian32 } from "../../common/bytes.js";
import type { Choice } from "../../wasm/bindings/binding.js";
import type { Actor, Exemption, FlowContext, Having, Phase } from "./definition.js";

export interface DaaActors<Tpm, Host, Issuer, Verifier> {
  tpm: Actor<Tpm>;
  host: Actor<Host>;
  issuer: Actor<Issuer>;
  verifier: Actor<Verifier>;
}

type Endorsing = Having<{ tpm: "generateKey"; host: "attach"; issuer: "admit" }>;

export async function endorseTpm({ tpm, host, issuer }: Endorsing): Promise<void> {
  const endorsementKey = await tpm.generateKey();
  await host.attach(endorsementKey);
  await issuer.admit(endorsementKey); // in practice the chip's maker vouches for it
}

type Relaying = Having<{
  tpm: "respond" | "open";
  host: "startJoin" | "forwardRequest" | "forwardResponse" | "forwardCredential" | "finishJoin";
  issuer: "request" | "issue";
}>;

/** The host stands between the issuer and the TPM, and gets the credential once the TPM has opened it. */
export async function relayedJoin({ tpm, host, issuer }: Relaying): Promise<void> {
  const request = await issuer.request(await host.startJoin());
  const response = await tpm.respond(await host.forwardRequest(request));
  const credential = await issuer.issue(await host.forwardResponse(response));
  await host.finishJoin(await tpm.open(await host.forwardCredential(credential)));
}

export async function verifySignature(
  { verifier }: Having<{ verifier: "verify" }>,
  { previous: signature, message, basename }: FlowContext,
): Promise<void> {
  await verifier.verify(signature, message, basename);
}

/** The setting `revoked` adds a phase that fills the verifier's list. */
export function revocationListPhases({ settings }: Choice): Phase<Having<{ verifier: "revokeRandom" }>>[] {
  const revoked = settings?.revoked ?? 0;
  if (revoked === 0) return [];
  const count = bigEndian32(revoked);
  return [
    { name: "revocation-list", repeats: false, hidden: true, flow: ({ verifier }) => verifier.revokeRandom(count) },
  ];
}

/** The phases of the schemes on pairings. */
export function daaPhases<Actors extends Having<{ verifier: "verify" | "revokeRandom" }>>(
  {
    setup,
    join,
    sign,
    verify = verifySignature,
  }: Record<"setup" | "join" | "sign", Phase<Actors>["flow"]> & { verify?: Phase<Actors>["flow"] },
  choice: Choice,
): Phase<Actors>[] {
  return [
    { name: "setup", repeats: false, flow: setup },
    { name: "join", repeats: false, flow: join },
    ...revocationListPhases(choice),
    { name: "sign", repeats: true, flow: sign },
    { name: "verify", repeats: true, flow: verify },
  ];
}

/** The host picks which of the TPM's secrets is certified, through these fields of its first Join. */
export function chosenByHost(secret: string, fields: string[]): Exemption {
  return {
    reason: `The host may choose which ${secret} the TPM derives, as long as the issuer has not yet certified another.`,
    applies: (messages, index, field) =>
      fields.includes(field) && messages.slice(0, index).every(({ name }) => name !== "credential"),
  };
}
