// What a party remembers about real TPMs: that its own key is in one, whose certificates it takes, and what it expects.
import { AttestlabError, refuseArgument } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { LocalInputs } from "../../schemes/shared/definition.js";
import { readKind, type EndorsementKeyKind } from "../../schemes/shared/tpm2/endorsement.js";
import { readPcrValues, type Pcrs, type PcrValues } from "../../schemes/shared/tpm2/pcrs.js";
import {
  EndorsementGate,
  EXPECTED_OPTION,
  quoteInput,
  requireBootState,
  ROOTS_OPTIONS,
} from "../../workers/boot-state.js";
import { standInPlayers, type Player, type StandIn } from "../../workers/player.js";
import { MARK, type Memory } from "./memory.js";

/** The state keeps the roots and the expected values, so that a later start cannot forget them. */
export const BOOT_STATE_OPTIONS = {
  ...ROOTS_OPTIONS,
  ...EXPECTED_OPTION,
  /** A real TPM plays the tpm role. A state that was made with one needs it for every run. */
  standIn: opt.unchecked<StandIn>(),
};

export type BootStateOptions = opt.OptionsOf<typeof BOOT_STATE_OPTIONS>;

const NEEDS_TPM = "This platform's key is in a real TPM. Give that with --tpm, or as standIn.";

export class BootState {
  readonly gate: EndorsementGate | undefined;
  /** This is present if the key is in a real TPM, even while none is at hand. */
  readonly tpm: Player | undefined;
  /** The options have changed what the state holds. */
  hasChanged = false;
  readonly #expected: PcrValues | undefined;
  readonly #lacksTpm: boolean;
  readonly #target: Target;
  readonly #roles: readonly string[];
  readonly #memory: Memory;

  constructor(
    target: Target,
    roles: readonly string[],
    memory: Memory,
    { roots, endorsementKey, expectedPcrs, standIn }: BootStateOptions,
  ) {
    [this.#target, this.#roles, this.#memory] = [target, roles, memory];
    if (roots !== undefined) {
      if (!roles.includes("issuer") || roles.includes("tpm"))
        refuseArgument("Roots are for an issuer, apart from the TPM.");
      this.#keep("roots", new EndorsementGate(target, roots).pem);
    }
    if (endorsementKey !== undefined) {
      if (this.#text("roots") === undefined) refuseArgument("The kind of endorsement key is for an issuer with roots.");
      this.#keep("endorsement-kind", readKind(endorsementKey));
    }
    if (expectedPcrs !== undefined) {
      requireBootState(target, "quotes");
      if (!roles.includes("verifier")) refuseArgument("Expected values are for a verifier.");
      if (roles.includes("issuer"))
        refuseArgument(
          "A verifier that expects values must be no issuer, since a mere join would then be accepted too.",
        );
      this.#keep("expected-pcrs", JSON.stringify(readPcrValues(expectedPcrs)));
    }
    const [pem, expected] = [this.#text("roots"), this.#text("expected-pcrs")];
    this.gate =
      pem === undefined
        ? undefined
        : new EndorsementGate(target, pem, this.#text("endorsement-kind") as EndorsementKeyKind | undefined);
    this.#expected = expected === undefined ? undefined : (JSON.parse(expected) as PcrValues);

    this.#lacksTpm = standIn === undefined && memory.get("real-tpm") !== undefined;
    const absent: Player = { call: () => refuseArgument(NEEDS_TPM) };
    this.tpm = standIn === undefined ? (this.#lacksTpm ? absent : undefined) : this.#attach(standIn);
  }

  requireTpm(): void {
    if (this.#lacksTpm) refuseArgument(NEEDS_TPM);
  }

  /** A verifier asks for all that it has values for, unless `pcrs` names fewer. A platform quotes only what it names. */
  quoteFor(pcrs: Pcrs | undefined): LocalInputs["quote"] {
    if (this.#expected) {
      const values = readPcrValues(this.#expected, pcrs);
      return quoteInput(Object.keys(values).map(Number), values);
    }
    if (pcrs === undefined) return undefined;
    requireBootState(this.#target, "quotes");
    if (this.#roles.includes("verifier")) {
      refuseArgument("A verifier needs the values that it expects of the registers. Give --expect, or expectedPcrs.");
    }
    if (this.#roles.join() === "issuer") refuseArgument("Registers are for a platform or a verifier.");
    return quoteInput(pcrs, undefined);
  }

  #attach(standIn: StandIn): Player | undefined {
    const memory = this.#memory;
    const publicKey = memory.getContent("once/tpm.publicKey")?.bytes;
    const [player] = standInPlayers(standIn, [this.#target], { publicKey });
    if (!this.#roles.includes(standIn.role))
      refuseArgument(`A real TPM is for the side that plays the ${standIn.role}.`);
    if (standIn.isTemporary && memory.lasts) {
      refuseArgument("A private swtpm loses its keys when it ends, so a state cannot use one. Start swtpm yourself.");
    }
    if (memory.get("role/tpm"))
      throw new AttestlabError("BAD_STATE", "This state has a software TPM, and no real one can take its key.");
    memory.set("real-tpm", MARK);
    return player;
  }

  #text(entry: string): string | undefined {
    const bytes = this.#memory.get(entry);
    return bytes && new TextDecoder().decode(bytes);
  }

  #keep(entry: string, text: string): void {
    if (this.#text(entry) === text) return;
    this.#memory.set(entry, new TextEncoder().encode(text));
    this.hasChanged = true;
  }
}
