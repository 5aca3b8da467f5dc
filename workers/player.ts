import { AttestlabError, refuseArgument } from "../common/errors.js";
import type { Target } from "../schemes/catalog/targets.js";
import type { Reply } from "../wasm/bindings/outcome.js";

/** Plays a role, wherever that is done, and times itself. */
export interface Player {
  call(step: string, inputs: Uint8Array[]): Reply | Promise<Reply>;
}

/** A key to keep is found again by its name, and checked against the public key if that is known. */
export interface KeptKey {
  keyName?: string | undefined;
  publicKey?: Uint8Array | undefined;
}

/** A stand-in, such as a real TPM, takes over one role from the core. It plays one run at a time. */
export interface StandIn {
  readonly role: string;
  /** Every figure that includes the stand-in's time carries this label. */
  readonly label: string;
  /** @internal Returns undefined if it cannot play the role in this target. */
  playerFor(target: Target, kept?: KeptKey): Player | undefined;
  /** @internal Its keys are lost when it is closed. */
  readonly isTemporary?: boolean;
  /** @internal A TPM gives its registers' present values. */
  readPcrs?(pcrs: number[]): Promise<Record<number, string>>;
}

/** Returns the stand-in's player for each target, and throws if it fits none of them. */
export function standInPlayers(
  standIn: StandIn | undefined,
  targets: Target[],
  kept?: KeptKey,
): (Player | undefined)[] {
  if (standIn === undefined) return [];
  if (typeof standIn?.playerFor !== "function") {
    refuseArgument("standIn must be a player for a role, such as withRealTpm provides.");
  }
  const players = targets.map((target) => standIn.playerFor(target, kept));
  if (players.some(Boolean)) return players;
  const names = targets.map(({ name }) => name).join(", ");
  refuseArgument(`${standIn.label} cannot play the ${standIn.role} of ${names}.`);
}

/** Lets a cancelled run end at once, without waiting for a player that cannot be interrupted. */
export class StoppablePlayer implements Player {
  readonly #player: Player;
  readonly #role: string;
  #stopped: AttestlabError | undefined;
  #interrupt: ((error: AttestlabError) => void) | undefined;

  constructor(player: Player, role: string) {
    this.#player = player;
    this.#role = role;
  }

  call(step: string, inputs: Uint8Array[]): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.#stopped) throw this.#stopped;
      this.#interrupt = reject;
      Promise.resolve(this.#player.call(step, inputs)).then(resolve, reject);
    });
  }

  stop(cause?: unknown): void {
    this.#stopped ??= new AttestlabError("CANCELLED", `The ${this.#role} was cancelled.`, { role: this.#role, cause });
    this.#interrupt?.(this.#stopped);
  }
}
