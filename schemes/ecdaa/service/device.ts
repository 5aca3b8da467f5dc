// A device: the host around a real TPM. It keeps nothing between two requests, and after its join only the credential.
import { joinBytes, viewBytes, type Bytes, type BytesOrText } from "../../../common/bytes.js";
import { AttestlabError, refuseArgument } from "../../../common/errors.js";
import * as opt from "../../../common/options.js";
import { TaskQueue } from "../../../common/queue.js";
import type { Accepted, Outcome } from "../../../wasm/bindings/outcome.js";
import type { Pcrs } from "../../shared/tpm2/pcrs.js";
import type { RealTpmRole } from "../../shared/tpm2/roles.js";
import { sized } from "../../shared/tpm2/structures.js";
import { Host } from "../roles.js";
import * as messages from "./messages.js";

/** `openRealTpm` of attestlab/real-tpm gives one. */
export interface DeviceTpm {
  typedRole(target: string, options: { keyName?: string | undefined; publicKey?: Bytes | undefined }): RealTpmRole;
  readPublic(handle: number): Promise<Uint8Array>;
}

const DEVICE_OPTIONS = {
  ...messages.SET_OPTIONS,
  tpm: opt.unchecked<DeviceTpm>(),
  /** Take it from a publication that everyone shares. An issuer could give one device a key of its own, and so know it. */
  issuerKey: opt.unchecked<Bytes>(),
  /** What `finishJoin` returned. */
  state: opt.unchecked<Bytes>(),
  /** Each name gives another ECDAA key. The default is none. */
  keyName: opt.text,
};

const ANSWER_OPTIONS = {
  /** The device's own name for the service. A name that the service supplied would let two services link the device. */
  basename: opt.unchecked<BytesOrText | null>(),
  message: opt.unchecked<BytesOrText>(),
};

type Given = opt.OptionsOf<typeof DEVICE_OPTIONS>;
export type DeviceOptions = Given & Required<Pick<Given, "tpm" | "issuerKey">>;
export type ReportOptions = opt.OptionsOf<typeof ANSWER_OPTIONS>;

/** A step that refuses what it received throws PEER_FAILED, with the check's name. */
export interface Device {
  /** Gives the offer for the issuer's `challenge`. It names the TPM. */
  startJoin(): Promise<Uint8Array>;
  /** Gives the answer for the issuer's `issue`. */
  answerJoin(challenge: Bytes): Promise<Uint8Array>;
  /** Checks the credential, and returns the state to keep. */
  finishJoin(credential: Bytes): Promise<Uint8Array>;
  /** Gives the answer for the verifier's `verifyQuote`. */
  quote(challenge: Bytes, options: ReportOptions & { pcrs: Pcrs }): Promise<Uint8Array>;
  /** Gives the answer for `verifyCertification`, on the key at this handle, which must have an empty password. */
  certify(challenge: Bytes, options: ReportOptions & { handle: number }): Promise<Uint8Array>;
  /** Wipes the credential from memory. The TPM stays open. */
  close(): void;
}

function stopAt(failedCheck: string): never {
  const { explanation } = messages.refusal(failedCheck);
  throw new AttestlabError("PEER_FAILED", `The device stopped at the check "${failedCheck}": ${explanation}`);
}

const passed = (outcome: Outcome): Accepted => (outcome.accepted ? outcome : stopAt(outcome.failedCheck));

const bounded = (message: Bytes): Buffer => messages.splitMessage(message, 0)?.rest ?? stopAt("length");

export async function openDevice(options: DeviceOptions): Promise<Device> {
  opt.check(DEVICE_OPTIONS, options);
  messages.requireOptions(options, "tpm", "issuerKey");
  const { set, state, keyName, onWarning } = options;
  if (typeof options.tpm?.typedRole !== "function")
    refuseArgument("tpm must be what openRealTpm of attestlab/real-tpm gives.");
  const host = state === undefined ? await Host.create({ set, onWarning }) : await Host.load(state, { onWarning });
  if (set !== undefined && host.target !== `ecdaa/${set}`)
    refuseArgument(`The state is of ${host.target}, and not of the set ${set}.`);
  const trusted = host.trust(viewBytes(options.issuerKey, "issuerKey"));
  if (!trusted.accepted) {
    const reason = trusted.failedCheck === "pinned-key" ? "is not that of the state" : `is no key of ${host.target}`;
    refuseArgument(`issuerKey ${reason}: it failed the check "${trusted.failedCheck}".`);
  }
  const tpm = options.tpm.typedRole(host.target, { keyName, publicKey: state && host.startJoin().bytes });
  if (state === undefined) passed(host.attach(await tpm.generateKey()));
  // The host takes one exchange at a time.
  const exchanges = new TaskQueue();

  async function report(command: "quote" | "certify", started: Outcome): Promise<Uint8Array> {
    let next = passed(started);
    while (next.name === "commit-command") {
      const asked = passed(host.forwardCommitment(passed(await tpm.commit(next))));
      next = passed(host.finishReport(passed(await tpm[command](asked))));
    }
    return next.bytes;
  }

  return {
    startJoin: async () => passed(await tpm.endorse()).bytes,

    answerJoin: (challenge) =>
      exchanges.add(async () => {
        const { strings, rest: token } = messages.splitMessage(challenge, 2) ?? stopAt("length");
        const nonce = passed(await tpm.activate(joinBytes(...strings.map((each) => sized(each)))));
        host.startJoin();
        let next = passed(host.forwardRequest(nonce));
        while (next.name === "commit-command") {
          const hashed = await tpm.hash(passed(host.forwardCommitment(passed(await tpm.commit(next)))));
          next = passed(host.forwardResponse(passed(await tpm.sign(passed(host.forwardDigest(passed(hashed)))))));
        }
        return joinBytes(sized(token), next.bytes);
      }),

    finishJoin: (credential) =>
      exchanges.add(() => {
        passed(host.finishJoin(bounded(credential)));
        return Promise.resolve(host.save());
      }),

    quote: (challenge, given) =>
      exchanges.add(async () => {
        opt.check({ ...ANSWER_OPTIONS, pcrs: opt.unchecked() }, given);
        const [token, basename] = [bounded(challenge), messages.readBasename(given.basename)];
        const started = host.startQuote(messages.sha256(token), given.message ?? "", given.pcrs, basename);
        return joinBytes(sized(token), await report("quote", started));
      }),

    certify: (challenge, given) =>
      exchanges.add(async () => {
        opt.check({ ...ANSWER_OPTIONS, handle: opt.unchecked() }, given);
        const [token, basename] = [bounded(challenge), messages.readBasename(given.basename)];
        const started = host.startCertify(messages.sha256(token), given.message ?? "", given.handle, basename);
        const publicArea = await options.tpm.readPublic(given.handle);
        return joinBytes(sized(token), sized(publicArea), await report("certify", started));
      }),

    close: () => host.destroy(),
  };
}
