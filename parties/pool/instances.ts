// Holds a party's role instances in one thread. Each step is lent the records that it may need, and reports what it
// looked for and what it wrote, so that the lists themselves stay with the party.
import { AttestlabError } from "../../common/errors.js";
import type { RoleSetup, StepProgress } from "../../wasm/bindings/core.js";
import { LocalRole, type Engine } from "../../wasm/bindings/local-role.js";
import type { Outcome } from "../../wasm/bindings/outcome.js";
import { keyText, RecordList, RoleLists, type ListShape } from "../../wasm/bindings/record-list.js";
import type { Program } from "../../workers/cast.js";

/** Maps the name of each list to its lent records, joined. */
export type Lent = Record<string, Uint8Array>;

export interface Lookup {
  shape: ListShape;
  key: Uint8Array;
  found: Uint8Array | undefined;
}

export interface Written {
  shape: ListShape;
  record: Uint8Array;
}

/** A suspect is a pseudonym that the party must look for on its revocation list. */
export interface Suspect {
  digest: Uint8Array;
  subject: Uint8Array;
}

export interface StepReport {
  outcome: Outcome;
  lookups: Lookup[];
  writes: Written[];
  suspects: Suspect[];
  ms: number;
}

/** A saved state of version 1 brings its lists with it. */
export interface LoadedList {
  shape: ListShape;
  records: Uint8Array;
}

type Notes = Pick<StepReport, "lookups" | "writes" | "suspects">;

class LentList extends RecordList {
  readonly #shape: ListShape;
  readonly #notes: Notes;
  /** A later search for one of these finds the step's own work, and not the party's. */
  readonly #touched = new Set<string>();

  constructor(shape: ListShape, records: Uint8Array | undefined, notes: Notes) {
    super(shape, records);
    this.#shape = shape;
    this.#notes = notes;
  }

  override find(key: Uint8Array): Uint8Array | undefined {
    const found = super.find(key);
    if (this.#touch(key)) this.#notes.lookups.push({ shape: this.#shape, key: key.slice(), found: found?.slice() });
    return found;
  }

  override append(record: Uint8Array): void {
    super.append(record);
    this.#note(record);
  }

  override replace(record: Uint8Array): void {
    super.replace(record);
    this.#note(record);
  }

  #note(record: Uint8Array): void {
    this.#touch(record);
    this.#notes.writes.push({ shape: this.#shape, record: record.slice() });
  }

  #touch(key: Uint8Array): boolean {
    const { size } = this.#touched;
    return this.#touched.add(keyText(key.subarray(0, this.#shape.keyBytes))).size > size;
  }
}

class LentLists extends RoleLists {
  readonly notes: Notes = { lookups: [], writes: [], suspects: [] };
  readonly #lent: Lent;

  constructor(lent: Lent) {
    super();
    this.#lent = lent;
  }

  override onSuspect(digest: Uint8Array, subject: Uint8Array): void {
    this.notes.suspects.push({ digest, subject });
  }

  protected override make(shape: ListShape): RecordList {
    return new LentList(shape, this.#lent[shape.name], this.notes);
  }
}

export type InstanceService = {
  open(id: number, program: Program, setup: RoleSetup, state: Uint8Array | undefined): Promise<LoadedList[]>;
  step(id: number, step: string, inputs: Uint8Array[], lent: Lent): StepReport;
  /** One step on many inputs, each with empty lists. Pinning a key is for good, so `trust` takes a new role each time. */
  stepEach(id: number, step: string, inputs: Uint8Array[][]): StepReport[];
  save(id: number): Uint8Array;
  close(id: number): void;
};

interface Held {
  role: LocalRole;
  setup: RoleSetup;
}

export function serveInstances(
  engineOf: (program: Program) => Promise<Engine>,
  onProgress?: StepProgress,
): InstanceService {
  const held = new Map<number, Held>();

  function take(id: number, lists: RoleLists): Held {
    const instance = held.get(id);
    if (!instance) throw new AttestlabError("DESTROYED", "The role was destroyed.");
    instance.role.slot.lists = lists;
    return instance;
  }

  function step(id: number, name: string, inputs: Uint8Array[], lent: Lent): StepReport {
    const lists = new LentLists(lent);
    const { outcome, spans } = take(id, lists).role.call(name, inputs);
    return { outcome, ...lists.notes, ms: spans.reduce((total, { ms }) => total + ms, 0) };
  }

  return {
    async open(id, program, setup, state) {
      const engine = await engineOf(program);
      engine.onProgress = onProgress;
      const role = new LocalRole(engine, setup);
      const lists = (role.slot.lists = new RoleLists());
      if (state) role.load(state);
      held.set(id, { role, setup });
      return [...lists.all.values()].map((list) => ({ shape: list.shape as ListShape, records: list.view() }));
    },
    step,
    stepEach: (id, name, inputs) =>
      inputs.map((each) => {
        if (name === "trust") {
          const instance = take(id, new RoleLists());
          instance.role.stop();
          instance.role = new LocalRole(instance.role.engine, instance.setup);
        }
        return step(id, name, each, {});
      }),
    save: (id) => take(id, new RoleLists()).role.save(),
    close(id) {
      const instance = held.get(id);
      held.delete(id);
      instance?.role.stop();
    },
  };
}
