// The flags that name files, in every command. No output may take the place of an input, a state or another output.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { refuseArgument } from "../../common/errors.js";
import { checkWritable, isSameFile, isStandardOutput, STANDARD_STREAM } from "../files.js";
import { reserveStandardOutput } from "./terminal.js";

const OUTPUT_FLAGS = ["--out", "--attestation", "--pcrs-out"];

/** Some of these also take a preset's name, a sweep or JSON in place of a file. */
const INPUT_FLAGS = [
  ...["--plugin", "--param", "--link", "--device", "--again", "--against", "--capabilities"],
  ...["--expect", "--roots", "--tpm-password-file"],
];

interface NamedFile {
  flag: string;
  path: string;
}

function filesNamedBy(command: Command, flags: string[]): NamedFile[] {
  const given = command.opts<Record<string, string | string[] | undefined>>();
  return flags.flatMap((flag) => {
    const option = command.options.find(({ long }) => long === flag);
    return [(option && given[option.attributeName()]) ?? []].flat().map((path) => ({ flag, path }));
  });
}

/** A value that is no path may be too long to look up, and `existsSync` then says no where `statSync` throws. */
const exists = (path: string): boolean => path === STANDARD_STREAM || existsSync(path);

const replaces = (output: string, input: string): boolean =>
  exists(output) && exists(input) && isSameFile(output, input);

/** Compares two files that will be written, and so need not exist yet. */
const collide = (one: string, other: string): boolean =>
  resolve(one) === resolve(other) || [one, other].every(isStandardOutput) || replaces(one, other);

function protectInputs({ flag, path }: NamedFile, inputs: string[]): void {
  if (inputs.some((input) => replaces(path, input)))
    refuseArgument(`${flag} would replace "${path}", which is being read. Choose another name.`);
}

/** Checks --out before the work. `inputs` are the files that the command takes as arguments, and not through flags. */
export function checkOutput(out: string | undefined, inputs: string[] = []): void {
  if (out === undefined) return;
  checkWritable(out);
  protectInputs({ flag: "--out", path: out }, inputs);
}

/** Runs before every command. If an output is standard output, all else that is printed goes to standard error. */
export function checkFileFlags(command: Command): void {
  const { state } = command.opts<{ state?: string }>();
  if (state === STANDARD_STREAM) refuseArgument("A state must be a file, since it is locked and rewritten.");
  const inputs = filesNamedBy(command, INPUT_FLAGS).map(({ path }) => path);
  const outputs = filesNamedBy(command, OUTPUT_FLAGS);
  for (const [at, output] of outputs.entries()) {
    const { flag, path } = output;
    protectInputs(output, inputs);
    if (state !== undefined && collide(path, state))
      refuseArgument(`"${path}" is the state file. Give ${flag} another name.`);
    const earlier = outputs.slice(0, at).find((other) => collide(other.path, path));
    if (earlier) refuseArgument(`${earlier.flag} and ${flag} name the same file. Give one of them another name.`);
    if (isStandardOutput(path)) reserveStandardOutput();
  }
}
