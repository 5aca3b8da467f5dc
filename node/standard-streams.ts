// The names under which a file stands for a stream that the process already has open.
import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import type { Readable } from "node:stream";

/** As an input it is standard input, and as an output standard output. */
export const STANDARD_STREAM = "-";

const STANDARD_OUTPUT = 1;
const STANDARD_ERROR = 2;
const MOST_LINKS = 40;

let isInputTaken = false;

/** Such as 1 for "-" and for /dev/stdout. To open that name anew would empty or replace the file behind it. */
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
export function writeToDescriptor(descriptor: number, text: string): void {
  if (descriptor === STANDARD_OUTPUT) process.stdout.write(text);
  else if (descriptor === STANDARD_ERROR) process.stderr.write(text);
  else fs.writeFileSync(descriptor, text);
}

/** For a folder or a disk, Node's own stream is empty and reports nothing. So those are read as files. */
export function takeStandardInput(): Readable {
  if (isInputTaken) throw new Error("only one of the files can be standard input");
  isInputTaken = true;
  const stats = fs.fstatSync(0);
  return stats.isDirectory() || stats.isBlockDevice() ? fs.createReadStream("", { fd: 0 }) : process.stdin;
}
