// A party's state on disk. It is replaced whole, except that a large one takes small changes as appended records.
import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { AttestlabError } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import type { Entries, StateStore } from "../../parties/state/memory.js";
import {
  cannot,
  checkWritable,
  createFile,
  OWNER_ONLY,
  readPieces,
  removeFile,
  renameFile,
  withDescriptor,
} from "../files.js";
import { ON_WINDOWS, onceFree } from "../windows.js";
import {
  HEADER_BYTES,
  lineOf,
  MOST_ENTRY_BYTES,
  MOST_STATE_BYTES,
  parseState,
  Records,
  type ParsedState,
} from "./format.js";
import { lockFile } from "./lock.js";
import { makePatch } from "./patch.js";

/** Below this, rewriting the file costs no more than appending to it. */
const LEAST_GROWING_BYTES = 32 * 1024;

/** Up to this, closing rewrites a file that has grown, so that nothing deleted stays in it. */
const MOST_TIDIED_BYTES = 32 * 1024 * 1024;

/** A file may grow to twice what its entries take. */
const MOST_CONTENT_BYTES = MOST_STATE_BYTES / 2;

/** A line takes less than this beside its name and its bytes. */
const LINE_FRAME_BYTES = 64;

const WRITE_BYTES = 1024 * 1024;
const READ_ATTEMPTS = 4;

export interface StateFileOptions {
  /** Reads a file that must exist, takes no lock and never writes, as when another process is serving from it. */
  readOnly?: boolean | undefined;
}

/** The lock makes this name ours, so a crash leaves one such file at most, and the next opener removes it. */
const stagedPathOf = (path: string): string => `${path}.lock/next`;

/** Returns the position after the text. */
function writeAt(descriptor: number, text: string, position: number): number {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) {
    done += fs.writeSync(descriptor, bytes, done, bytes.length - done, position + done);
  }
  return position + bytes.length;
}

function writeRecords(descriptor: number, records: Records, lines: Iterable<string>): void {
  let [text, position] = ["", HEADER_BYTES + records.bytes];
  for (const line of lines) {
    text += records.add(line);
    if (text.length >= WRITE_BYTES) [text, position] = ["", writeAt(descriptor, text, position)];
  }
  writeAt(descriptor, text, position);
}

function writeHeader(descriptor: number, records: Records, growing: boolean): void {
  writeAt(descriptor, records.header(growing), 0);
  fs.fdatasyncSync(descriptor);
}

function* linesFrom(before: Entries, after: Iterable<[string, Uint8Array]>): Generator<string> {
  for (const [name, bytes] of after) {
    const patch = bytes.length > 0 || before.has(name) ? makePatch(before.get(name), bytes) : undefined;
    if (patch) yield lineOf(name, patch);
  }
}

/** Gives an upper bound on what an entry takes in a file that is written anew. */
function contentBytesOf(name: string, bytes: Uint8Array | undefined): number {
  return bytes?.length
    ? LINE_FRAME_BYTES + Buffer.byteLength(JSON.stringify(name)) + Math.ceil(bytes.length / 3) * 4
    : 0;
}

class StateFile implements StateStore {
  readonly name: string;
  readonly #path: string;
  readonly #entries: Map<string, Uint8Array>;
  #contentBytes = 0;
  #unlock: (() => void) | undefined;
  /** The file's records are kept only while more may be appended to it. */
  #records: Records | undefined;
  /** The descriptor is open while the header says that the file is growing. */
  #descriptor: number | undefined;
  /** A write that fails late may have reached the disk all the same. */
  #isInDoubt = false;

  constructor(name: string, path: string, { entries, records }: ParsedState, unlock: (() => void) | undefined) {
    this.name = name;
    this.#path = path;
    this.#entries = entries;
    this.#records = records;
    this.#unlock = unlock;
    for (const entry of entries) this.#contentBytes += contentBytesOf(...entry);
  }

  get locked(): boolean {
    return this.#unlock !== undefined;
  }

  read(): Entries {
    return this.#entries;
  }

  write(entries: Entries, { erase }: { erase: boolean }): void {
    const changed = [...entries].filter(
      ([name, bytes]) => Buffer.compare(this.#entries.get(name) ?? Buffer.of(), bytes) !== 0,
    );
    if (changed.length === 0 && !this.#isInDoubt) return;
    if (!this.#unlock) throw new AttestlabError("BAD_FILE", `Cannot write "${this.name}": it is not open for that.`);
    let [contentBytes, changedBytes] = [this.#contentBytes, 0];
    for (const [name, bytes] of changed) {
      contentBytes += contentBytesOf(name, bytes) - contentBytesOf(name, this.#entries.get(name));
      changedBytes += contentBytesOf(name, bytes) + LINE_FRAME_BYTES + name.length;
    }
    const isTooLarge = changed.some(([name, bytes]) => name.length + bytes.length > MOST_ENTRY_BYTES);
    try {
      if (isTooLarge || contentBytes > MOST_CONTENT_BYTES - HEADER_BYTES)
        throw new Error("the state would be too large to read back");
      this.#isInDoubt = true;
      // Rewriting only when the file has doubled costs each change the same, however large the state is.
      const records = erase || contentBytes < LEAST_GROWING_BYTES ? undefined : this.#records;
      if (records && records.bytes + 2 * changedBytes < 2 * contentBytes) this.#append(records, changed);
      else this.#replace(new Map([...this.#entries, ...changed]));
    } catch (cause) {
      this.#stopGrowing();
      this.#records = undefined; // so that the next write starts from a whole file
      throw cannot("write", this.name, cause);
    }
    this.#isInDoubt = false;
    this.#contentBytes = contentBytes;
    for (const [name, bytes] of changed) {
      if (bytes.length > 0) this.#entries.set(name, bytes);
      else this.#entries.delete(name);
    }
  }

  close(): void {
    try {
      if (this.#descriptor === undefined || !this.#records) return;
      if (this.#contentBytes <= MOST_TIDIED_BYTES) this.#replace(this.#entries);
      else writeHeader(this.#descriptor, this.#records, false);
    } catch (cause) {
      throw cannot("write", this.name, cause);
    } finally {
      this.#stopGrowing();
      this.#unlock?.();
      this.#unlock = undefined;
    }
  }

  /** The records are on disk before the header counts them, so a crash leaves the old state or the new. */
  #append(records: Records, changed: [string, Uint8Array][]): void {
    if (this.#descriptor === undefined) {
      this.#descriptor = onceFree(() => fs.openSync(this.#path, "r+"));
      writeHeader(this.#descriptor, records, true);
    }
    writeRecords(this.#descriptor, records, linesFrom(this.#entries, changed));
    fs.fdatasyncSync(this.#descriptor);
    writeHeader(this.#descriptor, records, true);
  }

  #replace(entries: Entries): void {
    this.#stopGrowing();
    const records = new Records();
    const staged = stagedPathOf(this.#path);
    try {
      withDescriptor(createFile(staged, OWNER_ONLY), (descriptor) => {
        writeRecords(descriptor, records, linesFrom(new Map(), entries));
        writeHeader(descriptor, records, false);
      });
      renameFile(staged, this.#path);
    } finally {
      removeFile(staged);
    }
    // A rename lasts only once its folder is on disk. Windows cannot be asked for that.
    if (!ON_WINDOWS) withDescriptor(fs.openSync(dirname(this.#path), "r"), fs.fsyncSync);
    this.#records = records;
  }

  #stopGrowing(): void {
    if (this.#descriptor !== undefined) fs.closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}

/** Without the lock, a read may meet a header just as a server rewrites it. It is then tried again. */
async function readState(name: string, path: string): Promise<ParsedState> {
  const statOf = (): fs.Stats | undefined => fs.statSync(path, { throwIfNoEntry: false });
  for (let attempt = 1; ; attempt++) {
    const stats = statOf();
    if (stats && !stats.isFile()) throw cannot("read", name, new Error("it is not an ordinary file"));
    try {
      return await parseState(name, readPieces(path, new AbortController().signal), stats?.size ?? 0);
    } catch (error) {
      if (attempt === READ_ATTEMPTS || statOf()?.mtimeMs === stats?.mtimeMs) throw error;
    }
  }
}

/** Locks and reads a party's state file. One that does not exist yet is made at the first write. */
export async function openStateFile(name: string, options: StateFileOptions = {}): Promise<StateStore> {
  opt.check({ readOnly: opt.flag }, options);
  if (typeof name !== "string") throw new AttestlabError("BAD_ARGUMENT", "The state file's path must be text.");
  // Through a symbolic link, the lock and the replacement belong to the file itself.
  const path = fs.existsSync(name) ? fs.realpathSync(name) : resolve(name);
  if (options.readOnly) return new StateFile(name, path, await readState(name, path), undefined);

  checkWritable(name);
  const unlock = await lockFile(path, name).catch((cause: unknown) => {
    throw cause instanceof AttestlabError ? cause : cannot("write", name, cause);
  });
  try {
    removeFile(stagedPathOf(path));
    const isNew = !fs.lstatSync(path, { throwIfNoEntry: false });
    const state = isNew ? { entries: new Map<string, Uint8Array>(), records: undefined } : await readState(name, path);
    return new StateFile(name, path, state, unlock);
  } catch (error) {
    unlock();
    throw error;
  }
}
