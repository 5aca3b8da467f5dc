// What a party remembers, as named byte strings, and the store that makes them last.
import { sha3_256 } from "js-sha3";
import { joinBytes } from "../../wasm/bindings/bytes.js";
import type { Content } from "./side-flow.js";

export type Entries = ReadonlyMap<string, Uint8Array>;

/** Where a party's state lasts. `openStateFile` gives one, and a page can write its own over IndexedDB. */
export interface StateStore {
  /** What errors call it. */
  readonly name: string;
  read(): Entries | Promise<Entries>;
  /**
   * Stores all of these or none, and returns once they would survive a crash. Some may be unchanged.
   * With `erase`, their earlier values are secrets that must not stay behind.
   */
  write(entries: Entries, options: { erase: boolean }): void | Promise<void>;
  close(): void | Promise<void>;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** How keys, members and revocations are named. */
export function idOf(bytes: Uint8Array): string {
  return sha3_256(bytes);
}

export class Memory {
  readonly #entries = new Map<string, Uint8Array>();
  /** The names of the form `group/rest`, so that counting a long list costs nothing. */
  readonly #groups = new Map<string, Set<string>>();
  readonly #store: StateStore | undefined;
  readonly #erase: boolean;
  readonly #unwritten = new Map<string, Uint8Array>();
  #writing: Promise<void> = Promise.resolve();

  constructor(entries: Entries, store: StateStore | undefined, erase: boolean) {
    for (const [name, bytes] of entries) this.#hold(name, bytes);
    this.#store = store;
    this.#erase = erase;
  }

  get lasts(): boolean {
    return this.#store !== undefined;
  }

  get(name: string): Uint8Array | undefined {
    return this.#entries.get(name);
  }

  set(name: string, bytes: Uint8Array): void {
    this.#hold(name, bytes);
    if (this.#store) this.#unwritten.set(name, bytes);
  }

  getContent(name: string): Content | undefined {
    const stored = this.get(name);
    const end = stored?.indexOf(0) ?? 0;
    return stored && { name: decoder.decode(stored.subarray(0, end)), bytes: stored.subarray(end + 1) };
  }

  setContent(name: string, content: Content): void {
    this.set(name, joinBytes(encoder.encode(`${content.name}\0`), content.bytes));
  }

  /** The rest of each name in a group, oldest first. */
  group(name: string): ReadonlySet<string> {
    return this.#groups.get(name) ?? new Set();
  }

  /** Settles once all that was set is in the store. What a failed write held goes with the next. */
  flush(): Promise<void> {
    const write = async (): Promise<void> => {
      if (this.#unwritten.size === 0) return;
      const batch = new Map(this.#unwritten);
      await this.#store?.write(batch, { erase: this.#erase });
      for (const [name, bytes] of batch) if (this.#unwritten.get(name) === bytes) this.#unwritten.delete(name);
    };
    this.#writing = this.#writing.then(write, write);
    return this.#writing;
  }

  async close(): Promise<void> {
    await this.#writing.catch(() => undefined); // its run has reported that
    await this.#store?.close();
  }

  #hold(name: string, bytes: Uint8Array): void {
    this.#entries.set(name, bytes);
    const [group = "", rest] = name.split("/");
    if (rest !== undefined) this.#groups.set(group, (this.#groups.get(group) ?? new Set<string>()).add(rest));
  }
}
