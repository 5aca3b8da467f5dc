// A real TPM 2.0 in a scheme's tpm role. The host's commands go to it, and its responses come back unchanged. Steps,
// messages and fields have the names that the software TPM gives them.
import { createHash, randomBytes } from "node:crypto";
import { AttestlabError, roleError } from "../../common/errors.js";
import type { TpmKey } from "../../schemes/shared/definition.js";
import { ENDORSEMENT_KINDS, hex, messageOf, type EndorsementKind } from "../../schemes/shared/tpm2/structures.js";
import type { Outcome, Reply } from "../../wasm/bindings/outcome.js";
import type { KeptKey, Player } from "../../workers/player.js";
import type { TpmConnection } from "./connection.js";
import { activate, endorse } from "./endorsement.js";
import { tpmFailure } from "./failure.js";
import { createDaaKey, type DaaKey } from "./keys.js";
import { hashInSequence } from "./reading.js";
import { HEADER_BYTES } from "./response.js";
import { isCommand, readResponse, type CommandName } from "./wire.js";

/** A layout gives each field's length in bytes, or how to find it. */
type Layout = Record<string, number | "sized" | "rest">;

const SIGNATURE: Layout = { scheme: 4, nT: "sized", s: "sized", session: "rest" };
const REPORT: Layout = { parameterSize: 4, attest: "sized", ...SIGNATURE };

/** `keyAt` is where the command names the ECDAA key. */
const PASSED_ON: Record<string, { command: CommandName; keyAt?: number; layout: Layout }> = {
  commit: {
    ...{ command: "TPM2_Commit", keyAt: HEADER_BYTES },
    layout: { parameterSize: 4, K: "sized", L: "sized", E: "sized", counter: 2, session: "rest" },
  },
  hash: { command: "TPM2_Hash", layout: { digest: "sized", ticket: "rest" } },
  sign: { command: "TPM2_Sign", keyAt: HEADER_BYTES, layout: { parameterSize: 4, ...SIGNATURE } },
  quote: { command: "TPM2_Quote", keyAt: HEADER_BYTES, layout: REPORT },
  certify: { command: "TPM2_Certify", keyAt: HEADER_BYTES + 4, layout: REPORT },
};

const OTHER_PARTS: Record<string, string> = {
  generateKey: "Key Generation",
  publicKey: "Key Export",
  endorse: "TPM2_NV_Read",
  activate: "TPM2_ActivateCredential",
};

/** A host that is saved knows its key by this handle, whichever the TPM gives it when it is next loaded. */
const LASTING_HANDLE = hex("80000000");

const TOO_OLD =
  "The TPM is too old for ECDAA as it is used today. It signs the digest with no nonce of its own, as TPMs did before " +
  "erratum 1.5 of revision 1.16. A firmware update may mend that.";

/** Such a TPM gives the digest back where the nonce should be. */
function isBeforeErratum(command: Buffer, nonce: Buffer): boolean {
  return nonce.length >= 32 && command.includes(nonce.subarray(-32));
}

export class RealTpmPlayer implements Player {
  readonly #connection: TpmConnection;
  readonly #kind: TpmKey;
  readonly #kept: KeptKey | undefined;
  readonly #endorsementKinds: readonly EndorsementKind[];
  #unique: Buffer | undefined;
  #point: Uint8Array | undefined;
  #key: DaaKey | undefined;

  /** Unless the key is one to keep, each `generateKey` makes a new one. */
  constructor(connection: TpmConnection, kind: TpmKey, kept: KeptKey | undefined, endorsementKey?: string) {
    this.#connection = connection;
    this.#kind = kind;
    this.#kept = kept;
    this.#point = kept?.publicKey;
    this.#endorsementKinds = ENDORSEMENT_KINDS.filter(({ name }) => [name, "any"].includes(endorsementKey ?? name));
    if (kept) this.#unique = kept.keyName ? createHash("sha256").update(kept.keyName).digest() : Buffer.alloc(0);
  }

  call(step: string, [input = new Uint8Array()]: Uint8Array[]): Promise<Reply> {
    const connection = this.#connection;
    return connection.inTurn(async () => {
      const before = connection.busyMs;
      let outcome: Outcome;
      try {
        outcome = await this.#step(step, Buffer.from(input));
      } catch (error) {
        await connection.flush().catch(() => undefined); // the first failure names the cause
        throw error;
      }
      const ms = connection.busyMs - before;
      // A kept key takes no slot between uses, so a reboot, a crash or another program cannot leave its handle stale.
      const staysLoaded = !this.#kept || (outcome.accepted && (step === "commit" || step === "hash"));
      await connection.flush(staysLoaded ? this.#key?.handle : undefined);
      return { outcome, spans: [{ name: PASSED_ON[step]?.command ?? OTHER_PARTS[step] ?? step, ms }] };
    });
  }

  async #step(step: string, input: Buffer): Promise<Outcome> {
    if (step === "generateKey" && !this.#kept)
      [this.#unique, this.#key, this.#point] = [randomBytes(32), undefined, undefined];
    if (!Object.hasOwn(PASSED_ON, step) && !Object.hasOwn(OTHER_PARTS, step)) {
      throw roleError("BAD_ARGUMENT", "a real TPM has no such step", { role: "tpm", step });
    }
    const key = await this.#load(step);
    const handle = this.#kept ? LASTING_HANDLE : key.handle;
    if (step === "generateKey") return messageOf("loaded-key", { handle, tpk: key.point });
    if (step === "publicKey") return messageOf("tpm-key", { tpk: key.point });
    if (step === "endorse") {
      const asked = input.toString() || "any";
      return endorse(
        this.#connection,
        key,
        this.#endorsementKinds.filter(({ name }) => asked === "any" || asked === name),
      );
    }
    if (step === "activate") return activate(this.#connection, key, input);

    const { command, keyAt, layout } = PASSED_ON[step] as (typeof PASSED_ON)[string];
    // A message that was tampered with must not reach someone's TPM as a different command, or for a different key.
    const isSequence = step === "hash" && isCommand(input, "TPM2_HashSequenceStart");
    if (!isSequence && !isCommand(input, command)) return { accepted: false, failedCheck: "tpm-code" };
    if (keyAt !== undefined) {
      if (!input.subarray(keyAt, keyAt + 4).equals(handle)) return { accepted: false, failedCheck: "tpm-handle" };
      key.handle.copy(input, keyAt);
    }
    const response = await (isSequence
      ? hashInSequence(this.#connection, input.subarray(HEADER_BYTES))
      : this.#connection.send(command, input));

    const reader = readResponse(response, command);
    for (const [name, length] of Object.entries(layout)) {
      const content =
        length === "sized"
          ? reader.takeSized(name)
          : length === "rest"
            ? reader.takeRest(name)
            : reader.take(name, length);
      if (name === "nT" && isBeforeErratum(input, content)) throw tpmFailure(TOO_OLD);
    }
    return { accepted: true, name: `${step}-response`, bytes: new Uint8Array(response), fields: reader.fields };
  }

  async #load(step: string): Promise<DaaKey> {
    if (this.#key && this.#connection.isLoaded(this.#key.handle)) return this.#key;
    if (!this.#unique) throw roleError("OUT_OF_ORDER", "it has no key yet", { role: "tpm", step });
    await this.#connection.flush();
    const key = await createDaaKey(this.#connection, this.#kind, this.#unique);
    if (!key.point.equals((this.#point ??= key.point))) {
      const reason = `It is another TPM, or the key has another name, or the ${this.#kind.hierarchy} hierarchy was reset.`;
      throw new AttestlabError("BAD_STATE", `The TPM does not have this platform's key. ${reason}`, { role: "tpm" });
    }
    return (this.#key = key);
  }
}
