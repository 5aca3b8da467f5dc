// The parts of a flow in which a host drives a TPM 2.0.
import type { ActorStep, FlowContext, Having, Parcel, TpmCurve } from "../definition.js";

export const TPM_CURVES = {
  "bn-p256": { name: "BN_P256", id: 0x10, bytes: 32 },
  "bn-p638": { name: "BN_P638", id: 0x11, bytes: 80 },
} satisfies Record<string, TpmCurve>;

type SettingUp = Having<{
  tpm: "generateKey" | "publicKey";
  host: "trust" | "attach";
  issuer: "generateKey" | "admit";
  verifier: "trust";
}>;

export async function setUpWithTpm({ tpm, host, issuer, verifier }: SettingUp): Promise<void> {
  const publicKey = await issuer.generateKey();
  for (const receiver of [host, verifier]) await receiver.trust(publicKey);
  await host.attach(await tpm.generateKey());
  await issuer.admit(await tpm.publicKey());
}

type Proving = Having<{ tpm: "commit" | "hash" | "sign"; host: "forwardCommitment" | "forwardDigest" }>;

/** Commit, Hash and Sign, and again for as long as the host asks. */
export async function proveWithTpm({ tpm, host }: Proving, command: Parcel, finish: ActorStep): Promise<Parcel> {
  let next = command;
  while (next.name === "commit-command") {
    const hashCommand = await host.forwardCommitment(await tpm.commit(next));
    const signCommand = await host.forwardDigest(await tpm.hash(hashCommand));
    next = await finish(await tpm.sign(signCommand));
  }
  return next;
}

type Joining = Proving &
  Having<{ host: "startJoin" | "forwardRequest" | "forwardResponse" | "finishJoin"; issuer: "request" | "issue" }>;

export async function joinWithTpm(actors: Joining): Promise<void> {
  const { host, issuer } = actors;
  const command = await host.forwardRequest(await issuer.request(await host.startJoin()));
  await host.finishJoin(await issuer.issue(await proveWithTpm(actors, command, host.forwardResponse)));
}

type Signing = Proving & Having<{ host: "startSign" | "finishSign"; verifier: "challenge" }>;

export async function signWithTpm(actors: Signing, { message, basename }: FlowContext): Promise<Parcel> {
  const { host, verifier } = actors;
  return proveWithTpm(actors, await host.startSign(await verifier.challenge(), message, basename), host.finishSign);
}
