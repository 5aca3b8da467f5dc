// An issuer's lists in its party's memory. Members and tags lie in pages, so that a join rewrites one small entry and
// a million members are not a million entries. Each undelivered credential has an entry, since they come and go.
import { joinBytes, toHex } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import { RecordList, type ListShape, type RecordLayout } from "../../wasm/bindings/record-list.js";
import type { Written } from "../pool/instances.js";
import { MARK, type Memory } from "./memory.js";

export const MEMBERS = "members";
export const UNDELIVERED = "undelivered";

const PAGE_BYTES = 8192;

const recordsPerPage = ({ recordBytes }: RecordLayout): number => Math.ceil(PAGE_BYTES / recordBytes);

export class IssuerLists {
  readonly #memory: Memory;
  readonly #lists = new Map<string, RecordList>();

  constructor(memory: Memory) {
    this.#memory = memory;
    memory.onUndo(() => this.#lists.clear());
  }

  /** This stays true when the last member is removed, since that must not let strangers in. */
  get hasAdmitted(): boolean {
    return this.#memory.get("had-members") !== undefined;
  }

  noteAdmission(): void {
    this.#memory.set("had-members", MARK);
  }

  /** Gives undefined until the list has had a record. */
  list(name: string): RecordList | undefined {
    const known = this.#lists.get(name);
    const described = this.#memory.get(`list/${name}`);
    if (known || !described) return known;
    const layout = JSON.parse(new TextDecoder().decode(described)) as RecordLayout;
    const pageBytes = recordsPerPage(layout) * layout.recordBytes;
    const pages = Array.from(this.#memory.group(name), (_, at) => this.#memory.get(`${name}/${at}`));
    const records = new Uint8Array(pages.length * pageBytes);
    pages.forEach((page, at) => records.set(page ?? [], at * pageBytes));
    const length = pages.reduce((total, page) => total + (page?.length ?? 0), 0);
    const list = new RecordList(layout, records.subarray(0, length));
    this.#lists.set(name, list);
    return list;
  }

  /** A server builds the indexes ahead, so that its first join costs no more than the others. */
  buildIndexes(): void {
    for (const name of this.#memory.group("list")) this.list(name)?.completeIndex();
  }

  find({ name }: ListShape, key: Uint8Array): Uint8Array | undefined {
    return name === UNDELIVERED ? this.#memory.get(`${name}/${toHex(key)}`) : this.list(name)?.find(key);
  }

  /** Adds each record, or replaces the one with its key. Call it inside `Memory.change`. */
  put(writes: Iterable<Written>): void {
    const changedPages = new Map<string, Set<number>>();
    try {
      for (const { shape, record } of writes) {
        if (shape.name === UNDELIVERED) {
          this.#keepUndelivered(shape, record);
          continue;
        }
        const list = this.list(shape.name) ?? this.#create(shape);
        const index = list.indexOf(record) ?? list.size;
        if (index >= shape.most) throw new AttestlabError("LIMIT", `Nothing was added: ${shape.whenFull}.`);
        if (index < list.size) list.replace(record);
        else list.append(record);
        const pages = changedPages.get(shape.name) ?? new Set<number>();
        changedPages.set(shape.name, pages.add(Math.floor(index / recordsPerPage(shape))));
      }
    } catch (error) {
      for (const name of changedPages.keys()) this.#lists.delete(name);
      throw error;
    }
    for (const [name, pages] of changedPages) for (const page of pages) this.#storePage(name, page);
  }

  /** Removes the members at these places, with any credential that waits for them. */
  removeMembers(removed: ReadonlyMap<number, string>): void {
    const list = this.list(MEMBERS);
    if (!list || removed.size === 0) return;
    const kept = new RecordList(list.shape);
    let start = 0;
    for (const index of [...[...removed.keys()].sort((a, b) => a - b), list.size]) {
      kept.append(list.view(start, index - start));
      start = index + 1;
    }
    this.#lists.set(MEMBERS, kept);
    for (let page = this.#memory.group(MEMBERS).size; page-- > 0;) this.#storePage(MEMBERS, page);
    for (const id of removed.values()) this.#memory.delete(`${UNDELIVERED}/${id}`);
  }

  #create({ name, keyBytes, recordBytes }: ListShape): RecordList {
    this.noteAdmission();
    this.#memory.set(`list/${name}`, new TextEncoder().encode(JSON.stringify({ keyBytes, recordBytes })));
    return this.list(name) as RecordList;
  }

  #storePage(name: string, page: number): void {
    const list = this.list(name) as RecordList;
    const count = recordsPerPage(list.shape);
    this.#memory.set(`${name}/${page}`, joinBytes(list.view(page * count, count)));
  }

  /** Receipts that never come must not stop all joins, so the oldest credential gives way. */
  #keepUndelivered({ keyBytes, most }: ListShape, record: Uint8Array): void {
    const waiting = this.#memory.group(UNDELIVERED);
    const [oldest] = waiting;
    if (waiting.size >= most) this.#memory.delete(`${UNDELIVERED}/${oldest}`);
    this.#memory.set(`${UNDELIVERED}/${toHex(record.subarray(0, keyBytes))}`, record);
  }
}
