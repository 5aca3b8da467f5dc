// A party's revocations. Each keeps its evidence, so that the list can be passed on, and the record that a verifier
// made of it, which is what a search needs.
import { joinBytes } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import type { ListShape } from "../../wasm/bindings/record-list.js";
import { MOST_REVOCATIONS_BYTES } from "../operator/documents.js";
import type { Written } from "../pool/instances.js";
import { idOf, type Memory } from "./memory.js";

const GROUP = "revocation";

/** More than the indented JSON around an entry takes, and around the whole list. */
const ENTRY_FRAME_BYTES = 160;
const LIST_FRAME_BYTES = 4096;

export interface Evidence {
  kind: string;
  parts: Uint8Array[];
}

/** Evidence that a verifier has taken. */
export type Checked = Evidence & Written;

export interface Revocation extends Evidence {
  /** The role's list that the record belongs on. */
  list: string;
  record: Uint8Array;
  /** The record's id. Two pieces of evidence may revoke the same. */
  subject: string;
}

interface Label extends Pick<Revocation, "kind" | "list" | "subject"> {
  lengths: number[];
}

export const idOfEvidence = ({ parts }: Evidence): string => idOf(joinBytes(...parts));

const documentBytes = ({ parts }: Evidence): number =>
  parts.reduce((total, part) => total + 2 * part.length, ENTRY_FRAME_BYTES);

export class RevocationStore {
  /** It changes whenever the list does. */
  version = 0;
  readonly #memory: Memory;
  #byId: Map<string, Revocation> | undefined;
  #bySubject: Map<string, Revocation> | undefined;

  constructor(memory: Memory) {
    this.#memory = memory;
    memory.onUndo(() => this.forget());
  }

  get size(): number {
    return this.#memory.group(GROUP).size;
  }

  /** By the id of their evidence, oldest first. */
  get all(): ReadonlyMap<string, Revocation> {
    return (this.#byId ??= new Map(Array.from(this.#memory.group(GROUP), (id) => [id, this.#read(id)])));
  }

  get bySubject(): ReadonlyMap<string, Revocation> {
    return (this.#bySubject ??= new Map(Array.from(this.all.values(), (each) => [each.subject, each])));
  }

  /** Throws LIMIT unless all fit, and returns how many were new. Call it inside `Memory.change`. */
  add(checked: Checked[]): number {
    const fresh = new Map(checked.map((each) => [idOf(each.record), each]));
    for (const subject of fresh.keys()) if (this.bySubject.has(subject)) fresh.delete(subject);
    this.#checkRoom([...fresh.values()]);
    for (const [subject, each] of fresh) this.keep(each, subject);
    return fresh.size;
  }

  keep({ kind, parts, shape, record }: Checked, subject = idOf(record)): void {
    const id = idOfEvidence({ kind, parts });
    const label: Label = { kind, list: shape.name, subject, lengths: parts.map(({ length }) => length) };
    this.#memory.setContent(`${GROUP}/${id}`, { name: JSON.stringify(label), bytes: joinBytes(...parts, record) });
    const revocation = this.#read(id);
    this.#byId?.set(id, revocation);
    this.#bySubject?.set(subject, revocation);
    this.version++;
  }

  /** Also removes other evidence against the same, and returns how many entries went. */
  remove(ids: string[]): number {
    const subjects = new Set(ids.map((id) => this.all.get(id)?.subject));
    const removed = [...this.all].filter(([, { subject }]) => subjects.has(subject));
    for (const [id] of removed) this.#memory.delete(`${GROUP}/${id}`);
    if (removed.length > 0) this.forget();
    return removed.length;
  }

  /** For when the memory has changed under it. */
  forget(): void {
    this.#byId = this.#bySubject = undefined;
    this.version++;
  }

  #checkRoom(fresh: Checked[]): void {
    const refuse = (reason: string): never => {
      throw new AttestlabError("LIMIT", `Nothing was added: ${reason}.`);
    };
    const listed = [...this.bySubject.values()];
    for (const { name, most, whenFull } of new Map<string, ListShape>(
      fresh.map(({ shape }) => [shape.name, shape]),
    ).values()) {
      const before = listed.filter(({ list }) => list === name).length;
      if (before + fresh.filter(({ shape }) => shape.name === name).length > most) refuse(whenFull);
    }
    const bytes = [...this.all.values(), ...fresh].reduce((sum, each) => sum + documentBytes(each), LIST_FRAME_BYTES);
    if (bytes > MOST_REVOCATIONS_BYTES) refuse("the revocation list would be too large to read from a file");
  }

  #read(id: string): Revocation {
    const { name, bytes } = this.#memory.getContent(`${GROUP}/${id}`) ?? { name: "", bytes: new Uint8Array() };
    const { lengths, ...label } = JSON.parse(name) as Label;
    let end = 0;
    const parts = lengths.map((length) => bytes.subarray(end, (end += length)));
    return { ...label, parts, record: bytes.subarray(end) };
  }
}
