// What a party remembers, as named byte strings, and the store that makes them last.
import { sha3_256 } from "js-sha3";
import { bigEndian32, joinBytes } from "../../common/bytes.js";
import type { Content } from "../play/side-flow.js";
import { TaskQueue } from "../../common/queue.js";

export type Entries = ReadonlyMap<string, Uint8Array>;

/** A store makes a party's state last. `openStateFile` gives one, and a page can write its own over IndexedDB. */
export interface StateStore {
  /** Errors call the store by this name. */
  readonly name: string;
  /** A store is locked if nobody else can open it meanwhile. Only then is a verifier's unused nonce written to it. */
  readonly locked?: boolean | undefined;
  read(): Entries | Promise<Entries>;
  /**
   * Stores all of these or none, and returns once they would survive a crash. Some may be unchanged, and an empty one
   * may be deleted. With `erase`, their earlier values are secrets that must not stay behind.
   */
  write(entries: Entries, options: { erase: boolean }): void | Promise<void>;
  close(): void | Promise<void>;
}

/** An entry that only needs to exist has this value. */
export const MARK = Uint8Array.of(1);

const DELETED = new Uint8Array();

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Keys, members and revocations are named by this digest. */
export function idOf(bytes: Uint8Array): string {
  return sha3_256(bytes);
}

/** Each part comes with its length, so that no two lists of parts share an id. */
export const idOfParts = (parts: Uint8Array[]): string =>
  idOf(joinBytes(...parts.flatMap((part) => [bigEndian32(part.length), part])));

/** What undoes a change: the earlier value of each entry that it set, and the order of each group that it deleted from. */
interface Earlier {
  values: Map<string, Uint8Array>;
  orders: Map<string, string[]>;
}

/** An empty entry is no entry. */
export class Memory {
  readonly #entries = new Map<string, Uint8Array>();
  /** Indexes the names of the form `group/rest`, so that counting a long list costs nothing. */
  readonly #groups = new Map<string, Set<string>>();
  readonly #store: StateStore | undefined;
  readonly #erase: boolean;
  readonly #unwritten = new Map<string, Uint8Array>();
  readonly #undoListeners: (() => void)[] = [];
  /** It is set only during a change. */
  #earlier: Earlier | undefined;
  readonly #queue = new TaskQueue();

  constructor(entries: Entries, store: StateStore | undefined, erase: boolean) {
    for (const [name, bytes] of entries) this.#hold(name, bytes);
    this.#store = store;
    this.#erase = erase;
  }

  get lasts(): boolean {
    return this.#store !== undefined;
  }

  get isLocked(): boolean {
    return this.#store?.locked === true;
  }

  get entries(): Entries {
    return this.#entries;
  }

  get(name: string): Uint8Array | undefined {
    return this.#entries.get(name);
  }

  /** Unless `lasting`, the store never hears of it. */
  set(name: string, bytes: Uint8Array, lasting = true): void {
    if (this.#earlier) this.#noteEarlier(this.#earlier, name, bytes.length === 0);
    // A new entry must reach the store as the newest, even if a failed write has left its name waiting.
    if (lasting && !this.#entries.has(name)) this.#unwritten.delete(name);
    this.#hold(name, bytes);
    if (this.#store && lasting) this.#unwritten.set(name, bytes);
  }

  delete(name: string): void {
    if (this.#entries.has(name)) this.set(name, DELETED);
  }

  deleteGroup(group: string): void {
    for (const rest of [...this.group(group)]) this.delete(`${group}/${rest}`);
  }

  getContent(name: string): Content | undefined {
    const stored = this.get(name);
    const end = stored?.indexOf(0) ?? 0;
    return stored && { name: decoder.decode(stored.subarray(0, end)), bytes: stored.subarray(end + 1) };
  }

  setContent(name: string, content: Content, lasting = true): void {
    this.set(name, joinBytes(encoder.encode(`${content.name}\0`), content.bytes), lasting);
  }

  /** Gives the rest of each name in a group, oldest first. */
  group(name: string): ReadonlySet<string> {
    return this.#groups.get(name) ?? new Set();
  }

  /** Settles once all that was set is in the store. What a failed write held goes with the next. */
  flush(): Promise<void> {
    return this.#queue.add(() => this.#write());
  }

  /** Stores all that `apply` sets. If it throws or the write fails, none of that has happened. */
  change<T>(apply: () => T): Promise<T> {
    return this.#queue.add(async () => {
      const earlier: Earlier = (this.#earlier = { values: new Map(), orders: new Map() });
      try {
        const result = apply();
        this.#earlier = undefined;
        if (earlier.values.size > 0) await this.#write();
        return result;
      } catch (error) {
        this.#earlier = undefined;
        if (earlier.values.size > 0) this.#undo(earlier);
        throw error;
      }
    });
  }

  /** Whatever is derived from the entries listens here, since it must be read again after a change was undone. */
  onUndo(listener: () => void): void {
    this.#undoListeners.push(listener);
  }

  async close(): Promise<void> {
    await this.#queue.idle;
    await this.#store?.close();
  }

  #noteEarlier({ values, orders }: Earlier, name: string, isDeleted: boolean): void {
    if (!values.has(name)) values.set(name, this.get(name) ?? DELETED);
    const [group = ""] = name.split("/");
    if (isDeleted && !orders.has(group)) orders.set(group, [...this.group(group)]);
  }

  #undo({ values, orders }: Earlier): void {
    for (const [name, bytes] of values) this.set(name, bytes);
    for (const [group, order] of orders) {
      const held = this.group(group);
      this.#groups.set(group, new Set([...order.filter((rest) => held.has(rest)), ...held]));
    }
    for (const listener of this.#undoListeners) listener();
  }

  async #write(): Promise<void> {
    if (this.#unwritten.size === 0) return;
    const batch = new Map(this.#unwritten);
    await this.#store?.write(batch, { erase: this.#erase });
    for (const [name, bytes] of batch) if (this.#unwritten.get(name) === bytes) this.#unwritten.delete(name);
  }

  #hold(name: string, bytes: Uint8Array): void {
    const [group = "", rest] = name.split("/");
    if (bytes.length === 0) {
      this.#entries.delete(name);
      if (rest !== undefined) this.#groups.get(group)?.delete(rest);
      return;
    }
    this.#entries.set(name, bytes);
    if (rest !== undefined) this.#groups.set(group, (this.#groups.get(group) ?? new Set<string>()).add(rest));
  }
}
