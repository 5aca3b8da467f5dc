// A party's state on disk. It is replaced whole, except that a large one takes small changes as appended records.
import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import { checkOptionNames } from "../../wasm/bindings/spelling.js";
import type { Entries, StateStore } from "../../workers/play/memory.js";
import { cannot, checkWritable, readAtMost } from "../files.js";
import { checkStateSize, HEADER_BYTES, MOST_STATE_BYTES, parseState, Records } from "./format.js";
import { lockFile } from "./lock.js";
import { makePatch, type Patch } from "./patch.js";

const OWNER_ONLY = 0o600;

/** Below this, rewriting the file costs no more than appending to it. */
const LEAST_GROWING_BYTES = 32 * 1024;

/** Opening replays each appended record, so their number is bounded. */
const MOST_APPENDED_RECORDS = 1024;

export interface StateFileOptions {
  /** Reads a file that must exist, takes no lock and never writes, as when another process is serving from it. */
  readOnly?: boolean | undefined;
}

/** A file that has been replaced by this process, and can take records at its end. */
interface Growth {
  descriptor: number;
  records: Records;
  first: { count: number; bytes: number };
}

/** The lock makes this name ours, so a crash leaves one such file at most, and the next opener removes it. */
const stagedPathOf = (path: string): string => `${path}.lock/next`;

function writeAt(descriptor: number, text: string, position: number): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) {
    done += fs.writeSync(descriptor, bytes, done, bytes.length - done, position + done);
  }
  fs.fdatasyncSync(descriptor);
}

/** A rename lasts only once its folder is on disk. Windows cannot be asked for that. */
function syncFolder(folder: string): void {
  if (process.platform === "win32") return;
  const descriptor = fs.openSync(folder, "r");
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function patchesFrom(before: Entries, after: Entries): [string, Patch][] {
  return [...after].flatMap(([name, bytes]) => {
    const patch = makePatch(before.get(name), bytes);
    return patch ? [[name, patch]] : [];
  });
}

class StateFile implements StateStore {
  readonly name: string;
  readonly #path: string;
  readonly #entries: Map<string, Uint8Array>;
  #unlock: (() => void) | undefined;
  #growth: Growth | undefined;

  constructor(name: string, path: string, entries: Map<string, Uint8Array>, unlock: (() => void) | undefined) {
    this.name = name;
    this.#path = path;
    this.#entries = entries;
    this.#unlock = unlock;
  }

  read(): Entries {
    return this.#entries;
  }

  write(entries: Entries, { erase }: { erase: boolean }): void {
    const patches = patchesFrom(this.#entries, entries);
    if (patches.length === 0) return;
    if (!this.#unlock) throw new AttestlabError("BAD_FILE", `Cannot write "${this.name}": it is not open for that.`);
    try {
      if (erase || !this.#append(patches)) this.#replace(new Map([...this.#entries, ...entries]), !erase);
    } catch (cause) {
      this.#stopGrowing(); // so that the next write starts from a whole file
      throw cannot("write", this.name, cause);
    }
    for (const [name, bytes] of entries) this.#entries.set(name, bytes);
  }

  close(): void {
    try {
      if (this.#growth) this.#replace(this.#entries, false);
    } catch (cause) {
      throw cannot("write", this.name, cause);
    } finally {
      this.#unlock?.();
      this.#unlock = undefined;
    }
  }

  /** The records are on disk before the header counts them, so a crash leaves the old state or the new. */
  #append(patches: [string, Patch][]): boolean {
    if (!this.#growth) return false;
    const { descriptor, records, first } = this.#growth;
    if (records.count - first.count >= MOST_APPENDED_RECORDS || records.bytes > 2 * first.bytes) return false;
    const end = HEADER_BYTES + records.bytes;
    writeAt(descriptor, records.add(patches), end);
    writeAt(descriptor, records.header(true), 0);
    return true;
  }

  #replace(entries: Entries, mayGrow: boolean): void {
    this.#stopGrowing();
    const records = new Records();
    const body = records.add(patchesFrom(new Map(), entries));
    if (records.bytes > MOST_STATE_BYTES / 4) throw new Error("the state would be too large to read back");
    const growing = mayGrow && records.bytes >= LEAST_GROWING_BYTES;
    const staged = stagedPathOf(this.#path);
    const descriptor = fs.openSync(staged, "wx", OWNER_ONLY);
    try {
      try {
        writeAt(descriptor, records.header(growing) + body, 0);
      } finally {
        fs.closeSync(descriptor);
      }
      fs.renameSync(staged, this.#path);
    } finally {
      fs.rmSync(staged, { force: true });
    }
    syncFolder(dirname(this.#path));
    const first = { count: records.count, bytes: records.bytes };
    if (growing) this.#growth = { descriptor: fs.openSync(this.#path, "r+"), records, first };
  }

  #stopGrowing(): void {
    if (this.#growth) fs.closeSync(this.#growth.descriptor);
    this.#growth = undefined;
  }
}

async function readEntries(name: string, path: string): Promise<Map<string, Uint8Array>> {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw cannot("read", name, new Error("it is not an ordinary file"));
  checkStateSize(name, stats?.size ?? 0);
  return parseState(name, await readAtMost(path, MOST_STATE_BYTES, new AbortController().signal));
}

/** Locks and reads a party's state file. One that does not exist yet is made at the first write. */
export async function openStateFile(name: string, options: StateFileOptions = {}): Promise<StateStore> {
  checkOptionNames(options, ["readOnly"]);
  if (typeof name !== "string") throw new AttestlabError("BAD_ARGUMENT", "The state file's path must be text.");
  // Through a symbolic link, the lock and the replacement belong to the file itself.
  const path = fs.existsSync(name) ? fs.realpathSync(name) : resolve(name);
  if (options.readOnly) return new StateFile(name, path, await readEntries(name, path), undefined);

  checkWritable(name);
  const unlock = await lockFile(path, name).catch((cause: unknown) => {
    throw cause instanceof AttestlabError ? cause : cannot("write", name, cause);
  });
  try {
    fs.rmSync(stagedPathOf(path), { force: true });
    const isNew = !fs.lstatSync(path, { throwIfNoEntry: false });
    return new StateFile(name, path, isNew ? new Map<string, Uint8Array>() : await readEntries(name, path), unlock);
  } catch (error) {
    unlock();
    throw error;
  }
}
