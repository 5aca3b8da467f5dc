import { bigEndian32, cut } from "../../common/bytes.js";
import type { Choice } from "../../wasm/bindings/binding.js";
import { daaPhases, type DaaActors } from "../shared/attestation-flows.js";
import type { FlowContext, Operator, Parcel, Phase, Scheme } from "../shared/definition.js";
import { joinWithTpm, setUpWithTpm, signWithTpm, TPM_CURVES } from "../shared/tpm2/flows.js";
import { epidGuide } from "./guide.js";
import { epidNotes } from "./notes.js";
import type { Host, Issuer, Tpm, Verifier } from "./roles.js";
import { binding, isSplit, type Curve } from "./sets.js";

type Actors = DaaActors<Tpm, Host, Issuer, Verifier>;

const ENTRIES_AT = 28;
const SIGNATURE_BYTES = 64;
const ENTRY_BYTES = 128;

/** The chip is the whole member. */
const PLAIN = {
  async setup({ tpm, host, issuer, verifier }: Actors): Promise<void> {
    const publicKey = await issuer.generateKey();
    for (const receiver of [tpm, verifier]) await receiver.trust(publicKey);
    const tpmKey = await tpm.generateKey();
    await host.attach(tpmKey);
    await issuer.admit(tpmKey);
  },
  async join({ tpm, host, issuer }: Actors): Promise<void> {
    const request = await issuer.request(await host.startJoin());
    const response = await tpm.respond(await host.forwardRequest(request));
    await tpm.open(await host.finishJoin(await issuer.issue(await host.forwardResponse(response))));
  },
  async sign({ tpm, host, verifier }: Actors, { message, basename }: FlowContext): Promise<Parcel> {
    await tpm.takeList(await host.takeList(await verifier.revokedSignatures()));
    return host.finishSign(await tpm.attest(await host.startSign(await verifier.challenge(), message, basename)));
  },
};

const SPLIT = {
  setup: setUpWithTpm,
  join: joinWithTpm,
  async sign(actors: Actors, context: FlowContext): Promise<Parcel> {
    await actors.host.takeList(await actors.verifier.revokedSignatures());
    return signWithTpm(actors, context);
  },
};

/** The setting `revokedSignatures` adds a phase that gives the verifier such a list. */
function phases(choice: Choice): Phase<Actors>[] {
  const all = daaPhases<Actors>(isSplit(choice) ? SPLIT : PLAIN, choice);
  const count = choice.settings?.revokedSignatures ?? 0;
  if (count === 0) return all;
  const flow = async ({ issuer, verifier }: Actors): Promise<Parcel> =>
    verifier.takeList(await issuer.revokeRandomSigners(bigEndian32(count)));
  return all.toSpliced(-2, 0, { name: "signature-list", repeats: false, hidden: true, flow });
}

const operator: Operator<Actors> = {
  attestation: ["signature", "nonce"],
  leak: async ({ tpm }) => [await tpm.leakSecret()],
  pseudonyms: "equal",
  listing: { "leaked-key": { issuer: "revoke", verifier: "revoke" } },
  signedList: {
    kind: "revoked-signatures",
    takers: (choice) => ["verifier", isSplit(choice) ? "host" : "tpm"],
    entriesOf: (list) =>
      cut(list.subarray(ENTRIES_AT, -SIGNATURE_BYTES), ENTRY_BYTES).filter(({ length }) => length > 0),
  },
};

export const epid: Scheme<Curve, "split"> = {
  binding,
  family: "daa",
  title: "EPID",
  summary: "Intel's attestation. It can revoke a platform from one of its signatures, without its key or its name.",
  roles: ["tpm", "host", "issuer", "verifier"],
  inputs: ["message", "basename"],
  traits: () => ({ assumption: "q-SDH, DDH", postQuantum: false, zeroKnowledge: "yes" }),
  phases,
  realTpmKey: (choice) => (isSplit(choice) ? { curve: TPM_CURVES[choice.set], hierarchy: "owner" } : undefined),
  strength: binding.strength,
  images: ({ set, options }) => (options.includes("split") ? { "cortex-m0": `epid-split-${set}` } : {}),
  operator,
  guide: epidGuide,
  notes: epidNotes,
};
