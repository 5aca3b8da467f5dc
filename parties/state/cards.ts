// The cards that a reader knows: the one whose key it has pinned, and those that were admitted beside it.
import { AttestlabError } from "../../common/errors.js";
import { idOf, MARK, type Memory } from "./memory.js";

const MOST_CARDS = 100_000;

export class Cards {
  readonly #memory: Memory;

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  /** This stays true when the last card is removed, or that very card could come back and be pinned again. */
  get hasKnownAny(): boolean {
    return ["public-key", "had-cards"].some((name) => this.#memory.get(name)) || this.admitted.size > 0;
  }

  get admitted(): ReadonlySet<string> {
    return this.#memory.group("card");
  }

  keyOf(id: string): Uint8Array | undefined {
    return this.#memory.get(`card/${id}`);
  }

  /** Call this and `remove` inside `Memory.change`. */
  admit(publicKey: Uint8Array): void {
    const id = idOf(publicKey);
    if (this.keyOf(id)) return;
    if (this.admitted.size >= MOST_CARDS) {
      throw new AttestlabError("LIMIT", "Nothing was added: a reader admits at most 100,000 cards.");
    }
    this.#memory.set(`card/${id}`, publicKey.slice());
  }

  remove(id: string): void {
    this.#memory.delete(`card/${id}`);
    this.#memory.set("had-cards", MARK);
  }
}
