// A party's revocations. Each keeps its evidence, so that the list can be passed on, and the record that a verifier
// made of it, which is what a search needs.
import { joinBytes } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import { REVOCATIONS_FILE } from "../operator/documents.js";
import type { Written } from "../pool/instances.js";
import { idOf, type Memory } from "./memory.js";

const GROUP = "revocation";

/** The indented JSON around an entry, and around the whole list, takes less than this. */
const ENTRY_FRAME_BYTES = 160;
const LIST_FRAME_BYTES = 4096;

export interface Evidence {
  kind: string;
  parts: Uint8Array[];
}

/** Evidence is checked once a verifier has taken it and made its record. */
export type Checked = Evidence & Written;

export interface Revocation extends Evidence {
  /** The record belongs on the role's list of this name. */
  list: string;
  record: Uint8Array;
  /** The record's id. Two pieces of evidence may revoke the same key or pseudonym. */
  subject: string;
}

interface Label extends Pick<Revocation, "kind" | "list" | "subject"> {
  lengths: number[];
}

export const idOfEvidence = ({ parts }: Evidence): string => idOf(joinBytes(...parts));

const documentBytes = ({ parts }: Evidence): number =>
  parts.reduce((total, part) => total + 2 * part.length, ENTRY_FRAME_BYTES);

export class RevocationStore {
  /** The version changes whenever the list does. */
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

  /** Gives the revocations by the id of their evidence, oldest first. */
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

  /** Also removes other evidence against the same subjects. */
  remove(ids: string[]): void {
    const subjects = new Set(ids.map((id) => this.all.get(id)?.subject));
    const removed = [...this.all].filter(([, { subject }]) => subjects.has(subject));
    for (const [id] of removed) this.#memory.delete(`${GROUP}/${id}`);
    if (removed.length > 0) this.forget();
  }

  /** Call this when the memory's entries have changed by another way. */
  forget(): void {
    this.#byId = this.#bySubject = undefined;
    this.version++;
  }

  #checkRoom(fresh: Checked[]): void {
    const refuse = (reason: string): never => {
      throw new AttestlabError("LIMIT", `Nothing was added: ${reason}.`);
    };
    const listed = [...this.bySubject.values()];
    const shapes = new Map(fresh.map(({ shape }) => [shape.name, shape]));
    for (const { name, most, whenFull } of shapes.values()) {
      const before = listed.filter(({ list }) => list === name).length;
      if (before + fresh.filter(({ shape }) => shape.name === name).length > most) refuse(whenFull);
    }
    const bytes = [...this.all.values(), ...fresh].reduce((sum, each) => sum + documentBytes(each), LIST_FRAME_BYTES);
    if (bytes > REVOCATIONS_FILE.limitBytes) refuse("the revocation list would be too large to read from a file");
  }

  #read(id: string): Revocation {
    const { name, bytes } = this.#memory.getContent(`${GROUP}/${id}`) ?? { name: "", bytes: new Uint8Array() };
    const { lengths, ...label } = JSON.parse(name) as Label;
    let end = 0;
    const parts = lengths.map((length) => bytes.subarray(end, (end += length)));
    return { ...label, parts, record: bytes.subarray(end) };
  }
}
