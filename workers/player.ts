import { AttestlabError } from "../common/errors.js";
import type { Target } from "../schemes/catalog/targets.js";
import type { Reply } from "../wasm/bindings/outcome.js";

/** Plays a role, wherever that is done, and times itself. */
export interface Player {
  call(step: string, inputs: Uint8Array[]): Reply | Promise<Reply>;
}

/** Something outside the core that takes over one role, such as a real TPM. It plays one run at a time. */
export interface StandIn {
  readonly role: string;
  /** Says what it is. Every figure that includes its time carries this. */
  readonly label: string;
  /** @internal Undefined if it cannot play the role in this target. */
  playerFor(target: Target): Player | undefined;
}

/** Its player for each target. It is an error if it fits none of them. */
export function standInPlayers(standIn: StandIn | undefined, targets: Target[]): (Player | undefined)[] {
  if (standIn === undefined) return [];
  if (typeof standIn?.playerFor !== "function") {
    throw new AttestlabError("BAD_ARGUMENT", "standIn must be a player for a role, such as withRealTpm provides.");
  }
  const players = targets.map((target) => standIn.playerFor(target));
  if (players.some(Boolean)) return players;
  const names = targets.map(({ name }) => name).join(", ");
  throw new AttestlabError("BAD_ARGUMENT", `${standIn.label} cannot play the ${standIn.role} of ${names}.`);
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
