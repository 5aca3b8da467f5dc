// What a run and a party share for a scheme that proves a boot state: joins by certificate, and quotes.
import { readRoots } from "#roots";
import { refuseArgument } from "../common/errors.js";
import * as opt from "../common/options.js";
import { SCHEMES } from "../schemes/catalog/list.js";
import type { Target } from "../schemes/catalog/targets.js";
import type { LocalInputs, TpmKey } from "../schemes/shared/definition.js";
import {
  readKind,
  type Certificates,
  type EndorsementKeyKind,
  type Roots,
} from "../schemes/shared/tpm2/endorsement.js";
import { expectationOf, maskOf, type Pcrs, type PcrValues } from "../schemes/shared/tpm2/pcrs.js";
import type { Outcome, Reply } from "../wasm/bindings/outcome.js";
import type { Player } from "./player.js";

export const ROOTS_OPTIONS = {
  /** Only a TPM whose endorsement certificate comes from these may join. Give their intermediate certificates too. */
  roots: opt.unchecked<Certificates>(),
  /** With roots, the issuer takes only this kind of key, by default "rsa". With "any", a TPM that has two can join twice. */
  endorsementKey: opt.unchecked<EndorsementKeyKind>(),
};

export const PCRS_OPTION = {
  /** The TPM quotes these registers in place of signing. */
  pcrs: opt.unchecked<Pcrs>(),
};

export const EXPECTED_OPTION = {
  /** The verifier takes only a quote of these values. With `pcrs` it looks only at those. */
  expectedPcrs: opt.unchecked<PcrValues>(),
};

/** An option that would change nothing must not seem to protect. */
export function requireBootState({ scheme, name }: Target, what: string): void {
  if (scheme.provesBootState) return;
  const able = SCHEMES.filter((each) => each.provesBootState).map(({ binding }) => binding.scheme);
  refuseArgument(`${name} has no ${what}. That is for ${able.join(", ")}.`);
}

export function quoteInput(pcrs: Pcrs, expected: PcrValues | undefined): LocalInputs["quote"] {
  return { mask: maskOf(pcrs), expected: expected && expectationOf(expected) };
}

type Step = (step: string, inputs: Uint8Array[]) => Promise<Outcome>;

/** An issuer with roots never gives a nonce in the open. It wraps each for a TPM whose certificate it has checked. */
export class EndorsementGate {
  readonly pem: string;
  readonly #kind: EndorsementKeyKind;
  readonly #check: (endorsement: Uint8Array) => ReturnType<Roots["check"]>;

  constructor(target: Target, certificates: Certificates, kind: EndorsementKeyKind = "rsa") {
    requireBootState(target, "join by certificate");
    const { curve } = target.scheme.realTpmKey?.(target.choice) as TpmKey;
    const roots = readRoots(certificates);
    this.#kind = readKind(kind);
    this.pem = roots.pem;
    this.#check = (endorsement) => roots.check(endorsement, curve, kind);
  }

  /** Takes a step of the issuer. `ofCore` takes one of the role that lies behind the gate. */
  async step(step: string, inputs: Uint8Array[], ofCore: Step): Promise<Outcome> {
    if (step === "request") {
      const bytes = new TextEncoder().encode(this.#kind);
      return { accepted: true, name: "endorsement-request", bytes, fields: [{ name: "kind", end: bytes.length }] };
    }
    if (step !== "wrap") return ofCore(step, inputs);
    const endorsed = this.#check(inputs[0] ?? new Uint8Array());
    if (!endorsed.accepted) return endorsed;
    const nonce = await ofCore("requestEndorsed", [new Uint8Array(endorsed.daaKey), new Uint8Array(endorsed.id)]);
    return nonce.accepted ? endorsed.wrap(nonce.bytes) : nonce;
  }

  /** Puts the gate before a run's issuer. */
  before(player: Player): Player {
    return {
      call: async (step, inputs) => {
        const start = performance.now();
        let ownMs: number | undefined;
        let behind: Omit<Reply, "outcome"> = { spans: [] };
        const outcome = await this.step(step, inputs, async (...call) => {
          ownMs = performance.now() - start;
          const reply = await player.call(...call);
          behind = reply;
          return reply.outcome;
        });
        const own = { name: "Certificate Check", ms: ownMs ?? performance.now() - start };
        return {
          ...behind,
          outcome,
          spans: step === "request" || step === "wrap" ? [own, ...behind.spans] : behind.spans,
        };
      },
    };
  }
}
