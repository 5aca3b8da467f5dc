// The records that one run lends to its issuer. A step runs on what it was lent, and counts only if each of its
// searches would have ended alike in the real list. Otherwise it runs again, with the records that it missed.
import { joinBytes, toHex } from "../../common/bytes.js";
import type { Outcome, Rejected } from "../../wasm/bindings/outcome.js";
import { keyText, type ListShape } from "../../wasm/bindings/record-list.js";
import type { Lent, Lookup, StepReport, Suspect, Written } from "../pool/instances.js";
import { UNDELIVERED, type IssuerLists } from "../state/issuer-lists.js";
import type { Memory } from "../state/memory.js";

const nameOf = ({ name, keyBytes }: ListShape, key: Uint8Array): string =>
  `${name} ${keyText(key.subarray(0, keyBytes))}`;

const textOf = (record: Uint8Array | undefined): string | undefined => record && keyText(record);

export class LentRecords {
  readonly #memory: Memory;
  readonly #lists: IssuerLists;
  readonly #admitsStrangers: () => boolean;
  readonly #asked = new Map<string, Lookup>();
  /** A stranger whom the settings let in is a member for this run, and for good once it has joined. */
  newcomer: Written | undefined;

  constructor(memory: Memory, lists: IssuerLists, admitsStrangers: () => boolean) {
    this.#admitsStrangers = admitsStrangers;
    this.#memory = memory;
    this.#lists = lists;
  }

  /** Keeps the newcomer after a run that the issuer has named, and that ends before the join. */
  async admitNewcomer(): Promise<void> {
    const newcomer = this.newcomer;
    if (!newcomer || !this.#admitsStrangers()) return;
    await this.#memory.change(() => this.#lists.find(newcomer.shape, newcomer.record) ?? this.#lists.put([newcomer]));
  }

  /** What the step wrote is stored before its outcome is returned. */
  async run(
    step: (lent: Lent) => Promise<StepReport>,
    screen: (suspect: Suspect) => Promise<Rejected | undefined>,
  ): Promise<Outcome> {
    for (;;) {
      const { outcome, lookups, writes, suspects } = await step(this.#lent());
      for (const lookup of lookups) this.#asked.set(nameOf(lookup.shape, lookup.key), lookup);
      const holds = (): boolean => lookups.every((lookup) => textOf(lookup.found) === textOf(this.#find(lookup)));
      if (!holds()) continue;
      if (!outcome.accepted) return outcome;
      for (const suspect of suspects) {
        const refusal = await screen(suspect);
        if (refusal) return refusal;
      }
      if (lookups.length === 0) return outcome;
      const wasStored = await this.#memory.change(() => {
        if (!holds()) return false; // another run came between
        this.#lists.put(writes);
        return true;
      });
      if (wasStored) return outcome;
    }
  }

  /** The platform has said that it has stored its credential, so the issuer need not keep it. */
  async acknowledge(): Promise<void> {
    const delivered = [...this.#asked.values()].filter(({ shape }) => shape.name === UNDELIVERED);
    if (delivered.length === 0) return;
    await this.#memory.change(() =>
      delivered.forEach(({ key }) => this.#memory.delete(`${UNDELIVERED}/${toHex(key)}`)),
    );
  }

  #find({ shape, key }: Lookup): Uint8Array | undefined {
    const newcomer = this.#admitsStrangers() ? this.newcomer : undefined;
    const isNewcomer = newcomer && nameOf(newcomer.shape, newcomer.record) === nameOf(shape, key);
    return this.#lists.find(shape, key) ?? (isNewcomer ? newcomer.record : undefined);
  }

  #lent(): Lent {
    const lent: Lent = {};
    for (const lookup of this.#asked.values()) {
      const { name } = lookup.shape;
      const record = this.#find(lookup);
      if (record) lent[name] = joinBytes(lent[name] ?? new Uint8Array(), record);
    }
    return lent;
  }
}
