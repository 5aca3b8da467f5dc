// Reading and writing the user's files, with errors that name the file and the cause.
import * as fs from "node:fs";
import { open } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { addAbortSignal, type Readable } from "node:stream";
import { AttestlabError, messageOf } from "../common/errors.js";
import { checkFree, mayBeInUse, ON_WINDOWS, onceFree, openAsPrivate } from "./windows.js";

/** This name is standard input where a file is read, and standard output where one is written. */
export const STANDARD_STREAM = "-";
export const OWNER_ONLY = 0o600;

const STANDARD_OUTPUT = 1;
const STANDARD_ERROR = 2;
const MOST_LINKS = 40;
const READ_BYTES = 1024 * 1024;

const PROBLEMS: Record<string, string> = {
  EACCES: "permission is denied",
  EBADF: "it is not open for that",
  EDQUOT: "your quota is full",
  EEXIST: "it exists already. Add --force to replace it",
  EFBIG: "it is too large for the disk",
  EISDIR: "it is a folder",
  ENAMETOOLONG: "its name is too long",
  ENOSPC: "the disk is full",
  EROFS: "the disk is read-only",
};

export function cannot(verb: "read" | "write", path: string, cause: unknown): AttestlabError {
  const { code = "" } = cause as NodeJS.ErrnoException;
  const missing = verb === "read" ? "there is no such file" : "its folder does not exist";
  const known = mayBeInUse(cause) ? "another program has it open, or permission is denied" : PROBLEMS[code];
  const reason = code === "ENOENT" || code === "ENOTDIR" ? missing : (known ?? messageOf(cause));
  const name = path === STANDARD_STREAM ? `standard ${verb === "read" ? "input" : "output"}` : `"${path}"`;
  return new AttestlabError("BAD_FILE", `Cannot ${verb} ${name}: ${reason}.`, { cause });
}

/** Runs `work`, and turns whatever it throws into an error that names the file. */
export function accessing(verb: "read" | "write", path: string, work: () => void): void {
  try {
    work();
  } catch (cause) {
    throw cannot(verb, path, cause);
  }
}

export function withDescriptor(descriptor: number, work: (descriptor: number) => void): void {
  try {
    work(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Gives 1 for "-" or /dev/stdout, for example. Opening such a name anew would empty or replace the file behind it. */
export function outputDescriptorOf(path: string): number | undefined {
  if (path === STANDARD_STREAM) return STANDARD_OUTPUT;
  let name = resolve(path);
  for (let links = 0; links < MOST_LINKS; links++) {
    const digits = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(name)?.[1];
    if (digits !== undefined) return Number(digits);
    try {
      name = resolve(dirname(name), fs.readlinkSync(name));
    } catch {
      break; // It is no link.
    }
  }
  return undefined;
}

export const isStandardOutput = (path: string | undefined): boolean =>
  path !== undefined && outputDescriptorOf(path) === STANDARD_OUTPUT;

/** Node's own two streams keep the text in order with what else was printed. */
function writeToDescriptor(descriptor: number, text: string): void {
  if (descriptor === STANDARD_OUTPUT) process.stdout.write(text);
  else if (descriptor === STANDARD_ERROR) process.stderr.write(text);
  else fs.writeFileSync(descriptor, text);
}

let isInputTaken = false;

/** For a folder or a disk, Node's own stream is empty and reports nothing. So those are read as files. */
function takeStandardInput(): Readable {
  if (isInputTaken) throw new Error("only one of the files can be standard input");
  isInputTaken = true;
  const stats = fs.fstatSync(0);
  return stats.isDirectory() || stats.isBlockDevice() ? fs.createReadStream("", { fd: 0 }) : process.stdin;
}

const failure = (code: string): Error => Object.assign(new Error(code), { code });
const statIfThere = (path: string): fs.Stats | undefined => fs.statSync(path, { throwIfNoEntry: false });

/** A symbolic link stays, and the file behind it is replaced. */
const behindLinks = (path: string): string => (statIfThere(path) ? fs.realpathSync(path) : path);

/** Fails now for what would otherwise fail after the work. "-" is standard input. */
export function checkReadable(path: string): void {
  if (path === STANDARD_STREAM) return;
  accessing("read", path, () => {
    fs.accessSync(path, fs.constants.R_OK);
    if (statIfThere(path)?.isDirectory()) throw failure("EISDIR");
  });
}

/** A file's pieces share one buffer, so each is valid only until the next is asked for. */
export async function* readPieces(path: string, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  try {
    if (path === STANDARD_STREAM)
      return yield* addAbortSignal(signal, takeStandardInput()) as AsyncIterable<Uint8Array, void>;
    const buffer = new Uint8Array(READ_BYTES);
    const file = await open(path);
    try {
      for (let read = await file.read(buffer); read.bytesRead > 0; read = await file.read(buffer)) {
        yield buffer.subarray(0, read.bytesRead);
      }
    } finally {
      await file.close();
    }
  } catch (cause) {
    throw cannot("read", path, cause);
  }
}

/** Stops just past `limit`, so that a huge or endless file is no burden. */
export async function readAtMost(path: string, limit: number, signal: AbortSignal): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let length = 0;
  for await (const piece of readPieces(path, signal)) {
    pieces.push(Uint8Array.from(piece));
    length += piece.length;
    if (length > limit) break;
  }
  return Buffer.concat(pieces);
}

/** The order matters, since "-" is one stream as an output and another as an input. */
export function isSameFile(output: string, input: string): boolean {
  // A file's id has 64 bits, and as a number it would be rounded to that of a neighbour.
  const statOf = (path: string, stream: number): fs.BigIntStats | undefined =>
    path === STANDARD_STREAM
      ? fs.fstatSync(stream, { bigint: true })
      : fs.statSync(path, { bigint: true, throwIfNoEntry: false });
  const [a, b] = [statOf(output, STANDARD_OUTPUT), statOf(input, 0)];
  return a !== undefined && a.isFile() && a.dev === b?.dev && a.ino === b.ino;
}

/** Fails now for what would otherwise fail after the work. "-" is standard output. */
export function checkWritable(path: string, { replace = true } = {}): void {
  accessing("write", path, () => {
    const descriptor = outputDescriptorOf(path);
    if (descriptor !== undefined) return void fs.fstatSync(descriptor);
    if (path === "") throw new Error("the name is empty");
    if (statIfThere(path)?.isDirectory()) throw failure("EISDIR");
    if (!replace && fs.lstatSync(path, { throwIfNoEntry: false })) throw failure("EEXIST");
    if (statIfThere(path)?.isFile() !== false) fs.accessSync(dirname(behindLinks(path)), fs.constants.W_OK);
  });
}

/** Checks the name of a folder that is about to be filled. The error's message completes "Cannot write …: ". */
export function checkFolderName(folder: string): void {
  if (folder === "") throw new Error("the name is empty");
  if (fs.existsSync(folder) && !fs.statSync(folder).isDirectory()) throw new Error("it is a file, not a folder");
}

interface NewFile {
  path: string;
  text: string;
  mode?: number | undefined;
}

/** Opens a file that must not exist yet. With `OWNER_ONLY` it is private before it holds a byte, also on Windows. */
export function createFile(path: string, mode?: number): number {
  const descriptor = onceFree(() => fs.openSync(path, "wx", mode));
  if (!ON_WINDOWS || mode !== OWNER_ONLY) return descriptor;
  fs.closeSync(descriptor);
  return openAsPrivate(path);
}

export const renameFile = (from: string, to: string): void => onceFree(() => fs.renameSync(from, to));
export const removeFile = (path: string): void => onceFree(() => fs.rmSync(path, { force: true }));

/** A link fails if the name is taken, where a rename would replace the file. Some file systems have no links. */
function moveWithoutReplacing(from: string, to: string): void {
  try {
    fs.linkSync(from, to);
  } catch {
    if (fs.lstatSync(to, { throwIfNoEntry: false })) throw failure("EEXIST");
    renameFile(from, to);
  }
}

const ignoreSignal = (): void => undefined;

/** Writes every file in full under another name, and only then gives them their own. */
export function writeFilesAtomically(files: NewFile[], { replace = true } = {}): void {
  const staged: { path: string; destination: string; temporary: string }[] = [];
  const stage = ({ path, text, mode }: NewFile): void => {
    const destination = behindLinks(path);
    const name = `.${basename(destination).slice(0, 40)}.${crypto.randomUUID().slice(-12)}`;
    const temporary = join(dirname(destination), name);
    staged.push({ path, destination, temporary });
    withDescriptor(createFile(temporary, mode ?? statIfThere(destination)?.mode), (descriptor) => {
      fs.writeFileSync(descriptor, text);
      fs.fsyncSync(descriptor);
    });
  };
  const move = replace ? renameFile : moveWithoutReplacing;
  let isStaged = false;
  // A signal in this moment is ignored, so that it leaves no pair of files half replaced.
  process.on("SIGTERM", ignoreSignal).on("SIGHUP", ignoreSignal);
  try {
    for (const file of files) accessing("write", file.path, () => stage(file));
    isStaged = true;
    // If one of several files is in use, none is replaced.
    if (staged.length > 1)
      for (const { path, destination } of staged) accessing("write", path, () => checkFree(destination));
    for (const { path, temporary, destination } of staged) accessing("write", path, () => move(temporary, destination));
  } catch (error) {
    if (!isStaged || !(error instanceof Error) || !mayBeInUse(error.cause)) throw error;
    // The work may have taken hours, so a file that stays open elsewhere must not cost it.
    const kept = staged.splice(0).filter(({ temporary }) => fs.existsSync(temporary));
    for (const { path, temporary } of kept) error.message += ` What was meant for "${path}" is in "${temporary}".`;
    throw error;
  } finally {
    process.off("SIGTERM", ignoreSignal).off("SIGHUP", ignoreSignal);
    for (const { temporary } of staged) removeFile(temporary);
  }
}

/** An open stream, a device or a pipe cannot be replaced, and so is written in place. */
export const isWrittenInPlace = (path: string): boolean =>
  outputDescriptorOf(path) !== undefined || statIfThere(path)?.isFile() === false;

/** Leaves either the old file or the whole new one, which gets `mode`. "-" is standard output. */
export function writeAtomically(path: string, text: string, mode?: number): void {
  if (!isWrittenInPlace(path)) return writeFilesAtomically([{ path, text, mode }]);
  accessing("write", path, () => {
    const descriptor = outputDescriptorOf(path);
    if (descriptor === undefined) fs.writeFileSync(path, text);
    else writeToDescriptor(descriptor, text);
  });
}
