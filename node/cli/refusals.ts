// What no command takes: a secret's content in place of its file's name, and two values for a flag that keeps one.
import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { Command, Option } from "commander";
import { refuseArgument } from "../../common/errors.js";

const SECRETS: [sign: RegExp, noun: string][] = [
  [/(BEGIN|END)[A-Z\s]{1,20}(SECRET|PRIVATE)\s+KEY/, "a secret key"],
  [/format\W+attestlab-party\/\d/, "a party's state"],
  [/format\W+attestlab-revocations\/\d/, "a revocation list"],
];

/** The body of a secret key file is its 32-byte seed. */
const KEY_BODY = /^\s*[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=?\s*$/;

interface Argument {
  flag: string | undefined;
  value: string;
}

function withFlags(args: string[]): Argument[] {
  return args.map((text, at) => {
    const [, flag, value] = /^(--[a-z-]{1,24})=(.*)$/s.exec(text) ?? [];
    return value === undefined
      ? { flag: /^--[a-z-]{1,24}$/.exec(args[at - 1] ?? "")?.[0], value: text }
      : { flag, value };
  });
}

const secretIn = (text: string): string | undefined => SECRETS.find(([sign]) => sign.test(text))?.[1];

/** A CI variable often holds a file in base64. */
function secretOf({ flag, value }: Argument): string | undefined {
  if (flag === "--key" && KEY_BODY.test(value) && !existsSync(value)) return "a secret key";
  return secretIn(value) ?? secretIn(Buffer.from(value, "base64").toString("latin1"));
}

function refuse(place: string, noun: string): never {
  refuseArgument(`${place} is the content of ${noun}, and is not shown. Give the name of its file.`);
}

/** This runs before parsing, so that no error can quote the secret. Any text may be signed, so --message passes. */
export function refuseSecretArguments(args: string[]): void {
  const named = withFlags(args).filter(({ flag }) => flag !== "--message");
  for (const argument of named) {
    const noun = secretOf(argument);
    if (noun) refuse(argument.flag === undefined ? "An argument" : `What follows ${argument.flag}`, noun);
  }
  // Without quotes, a shell splits the content into many arguments.
  const noun = secretIn(named.map(({ value }) => value).join(" "));
  if (noun) refuse("A part of the command line", noun);
}

/** A parser that gathers values gives another result than it would for the last one alone. */
function keepsEarlier({ parseArg }: Option, text: string | null, earlier: unknown, now: unknown): boolean {
  if (Array.isArray(earlier) && Array.isArray(now)) return earlier.every((value) => now.includes(value));
  if (isDeepStrictEqual(earlier, now)) return true;
  return parseArg !== undefined && text !== null && !isDeepStrictEqual(parseArg<unknown>(text, undefined), now);
}

/** By itself, commander drops the first of two values in silence. */
export function refuseDroppedValues(command: Command): void {
  for (const option of command.options.filter(({ required, optional }) => required || optional)) {
    let earlier: unknown;
    // Commander's own listener comes first, and has stored the value by now.
    command.on(`option:${option.name()}`, (text: string | null) => {
      const now: unknown = command.getOptionValue(option.attributeName());
      if (earlier !== undefined && !keepsEarlier(option, text, earlier, now)) {
        command.error(`error: ${option.long} is given twice, with different values. Give it once`);
      }
      earlier = now;
    });
  }
}
