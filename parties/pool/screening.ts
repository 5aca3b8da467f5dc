// Searches the revocation list for a pseudonym. Where all pseudonyms share one base, as under a basename, those of the
// revoked keys are computed once and the search is a look-up. Otherwise every entry is tried. Both are done in short
// batches on all of the pool, so that other runs get their turns between them.
import { joinBytes } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import type { StepProgress } from "../../wasm/bindings/core.js";
import type { Rejected } from "../../wasm/bindings/outcome.js";
import { keyText } from "../../wasm/bindings/record-list.js";
import { idOf } from "../state/memory.js";
import type { Revocation, RevocationStore } from "../state/revocation-store.js";
import type { Helpers } from "./helpers.js";
import type { StepReport, Suspect } from "./instances.js";

const BATCH_MS = 100;
const FEWEST_IN_BATCH = 32;
const MOST_BATCH_BYTES = 1024 * 1024;

const MOST_TABLES = 4;
const MOST_REMEMBERED = 10_000;
const DIGEST_BYTES = 32;

const ROGUE: Rejected = { accepted: false, failedCheck: "rogue" };

/** A verifier's pseudonyms have its basename as their base, and an issuer's take no input. */
export interface Base {
  role: string;
  /** This step lists the pseudonyms. */
  step: string;
  inputs: Uint8Array[];
}

export interface Watcher {
  onProgress: StepProgress;
  /** Settles as `work` does, or rejects as soon as the run has lost its peer. */
  whileWanted<T>(work: Promise<T>): Promise<T>;
}

interface Table extends Base {
  /** Maps the digest of each revoked pseudonym to the subject of its revocation. */
  subjects: Map<string, string>;
  covered: Set<string>;
  version: number;
  preparing: Promise<void> | undefined;
  listeners: Set<StepProgress>;
}

export class Screening {
  readonly #store: RevocationStore;
  readonly #helpers: Helpers;
  /** The most recently used table comes last. */
  readonly #tables = new Map<string, Table>();
  /** This version of the list does not cover these subjects, so a pseudonym's second search is a look-up. */
  #cleared = { version: -1, ids: new Set<string>() };

  constructor(store: RevocationStore, helpers: Helpers) {
    this.#store = store;
    this.#helpers = helpers;
  }

  async lookUp(base: Base, { digest }: Suspect, watcher: Watcher): Promise<Rejected | undefined> {
    if (this.#store.size === 0) return undefined;
    const { subjects } = await watcher.whileWanted(this.prepare(base, watcher.onProgress));
    return this.#store.bySubject.has(subjects.get(keyText(digest)) ?? "") ? ROGUE : undefined;
  }

  async scan({ subject }: Suspect, watcher: Watcher): Promise<Rejected | undefined> {
    if (this.#store.size === 0) return undefined;
    if (this.#cleared.version !== this.#store.version) this.#cleared = { version: this.#store.version, ids: new Set() };
    const [{ ids }, id] = [this.#cleared, idOf(subject)];
    if (ids.has(id)) return undefined;

    let refusal: Rejected | undefined;
    let isWanted = true;
    const listed = [...this.#store.bySubject.values()];
    const scanning = this.#inBatches(["verifier", "screen", [subject]], listed, watcher.onProgress, ({ outcome }) => {
      if (!outcome.accepted) refusal ??= outcome;
      return isWanted && !refusal;
    });
    await watcher.whileWanted(scanning).finally(() => (isWanted = false));
    if (ids.size === MOST_REMEMBERED) ids.clear();
    if (!refusal) ids.add(id);
    return refusal;
  }

  /** Settles once the table for this base covers the list. */
  async prepare(base: Base, onProgress?: StepProgress): Promise<Table> {
    const table = this.#tableFor(base);
    if (onProgress) table.listeners.add(onProgress);
    try {
      while (table.version !== this.#store.version) {
        await (table.preparing ??= this.#extend(table).finally(() => (table.preparing = undefined)));
      }
    } finally {
      if (onProgress) table.listeners.delete(onProgress);
    }
    return table;
  }

  /** Brings every table up to date, so that no run has to wait for that. */
  async refresh(onProgress?: StepProgress): Promise<void> {
    for (const table of [...this.#tables.values()]) await this.prepare(table, onProgress);
  }

  /** Call this when the issuer's key has changed. */
  reset(): void {
    this.#tables.clear();
  }

  #tableFor({ role, step, inputs }: Base): Table {
    const name = `${role} ${step} ${inputs.map(idOf).join()}`;
    const table = this.#tables.get(name) ?? {
      ...{ role, step, inputs, version: -1, preparing: undefined },
      ...{ subjects: new Map(), covered: new Set(), listeners: new Set() },
    };
    this.#tables.delete(name);
    const [oldest = ""] = this.#tables.keys();
    if (this.#tables.size === MOST_TABLES) this.#tables.delete(oldest);
    this.#tables.set(name, table);
    return table;
  }

  async #extend(table: Table): Promise<void> {
    const { version, bySubject } = this.#store;
    const missing = [...bySubject.values()].filter(({ subject }) => !table.covered.has(subject));
    const report: StepProgress = (done, total) => table.listeners.forEach((listener) => listener(done, total));
    await this.#inBatches([table.role, table.step, table.inputs], missing, report, ({ outcome }, batch) => {
      if (!outcome.accepted) throw new AttestlabError("BAD_STATE", "A key on the revocation list does not decode.");
      for (const [at, { subject }] of batch.entries()) {
        table.subjects.set(keyText(outcome.bytes.subarray(at * DIGEST_BYTES, (at + 1) * DIGEST_BYTES)), subject);
        table.covered.add(subject);
      }
      return true;
    });
    table.version = version;
  }

  /** Lends each batch to a step, for as long as `take` returns true. */
  async #inBatches(
    call: [role: string, step: string, inputs: Uint8Array[]],
    revocations: Revocation[],
    onProgress: StepProgress,
    take: (report: StepReport, batch: Revocation[]) => boolean,
  ): Promise<void> {
    let [done, goesOn] = [0, true];
    for (const name of new Set(revocations.map(({ list }) => list))) {
      const listed = revocations.filter(({ list }) => list === name);
      const most = Math.ceil(MOST_BATCH_BYTES / (listed[0]?.record.length ?? 1));
      let [next, size] = [0, FEWEST_IN_BATCH];
      await this.#helpers.onEveryThread(async () => {
        const batch = listed.slice(next, (next += Math.min(size, most)));
        if (!goesOn || batch.length === 0) return false;
        const report = await this.#helpers.step(...call, { [name]: joinBytes(...batch.map(({ record }) => record)) });
        size = Math.max(FEWEST_IN_BATCH, Math.floor(batch.length * Math.min(2, BATCH_MS / report.ms)));
        goesOn = take(report, batch) && goesOn;
        onProgress((done += batch.length), revocations.length);
        return goesOn && next < listed.length;
      });
    }
  }
}
