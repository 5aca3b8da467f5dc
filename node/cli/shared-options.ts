import { InvalidArgumentError, type Command } from "commander";
import { DEFAULT_BASENAME, DEFAULT_MESSAGE, type InputOptions } from "../../schemes/local-inputs.js";
import { SETTINGS, type GivenSettings } from "../../schemes/settings.js";
import type { Target } from "../../schemes/targets.js";

export interface PlayFlags extends GivenSettings {
  message?: string;
  basename?: string | false;
  tpm?: string;
  simd: boolean;
  json?: boolean;
}

const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

export function addSettingFlags(command: Command): Command {
  for (const { name, placeholder, description } of SETTINGS)
    command.option(`${flagOf(name)} <${placeholder}>`, description);
  return command;
}

/** The flags of every command that plays a scheme. */
export function addPlayFlags(command: Command): Command {
  const given = new Set<string>();
  const note = (flag: string) => (): void => {
    given.add(flag);
    if (given.size > 1) command.error("error: give --basename or --no-basename, not both");
  };
  return addSettingFlags(command)
    .option("--message <text>", `what to sign (default: "${DEFAULT_MESSAGE}")`)
    .option("--basename <text>", `signatures under one basename can be linked (default: "${DEFAULT_BASENAME}")`)
    .option("--no-basename", "sign so that nothing can be linked")
    .option("--tpm <where>", 'let a real TPM 2.0 play the TPM: "swtpm" starts one, or give a socket or a device')
    .option("--no-simd", "use the scalar build")
    .option("--json", "print JSON")
    .on("option:basename", note("--basename"))
    .on("option:no-basename", note("--no-basename"));
}

function takesFlag({ scheme }: Target, name: string): boolean {
  return [...scheme.inputs, ...(scheme.binding.settings ?? []).map((setting) => setting.name)].includes(name);
}

/** The settings that were given, as typed. */
export function givenSettings(flags: GivenSettings): Record<string, string> {
  return Object.fromEntries(
    Object.entries(flags).filter(([name]) => SETTINGS.some((setting) => setting.name === name)),
  );
}

export function warnOfIdleFlags(flags: Partial<PlayFlags>, targets: Target[]): void {
  const given = [
    ...(["message", "basename"] as const).filter((name) => flags[name] !== undefined),
    ...Object.keys(givenSettings(flags)),
  ];
  for (const name of given.filter((flag) => !targets.some((target) => takesFlag(target, flag)))) {
    console.error(`warning: ${flagOf(name)} has no effect on ${targets.map((target) => target.name).join(", ")}.`);
  }
}

/** Turns the other flags into library options, and says so if any flag would have no effect. */
export function playOptions(flags: PlayFlags, targets: Target[]): InputOptions & { simd: boolean } {
  warnOfIdleFlags(flags, targets);
  return { message: flags.message, basename: flags.basename === false ? null : flags.basename, simd: flags.simd };
}

/** Reads seconds as people type them: 2, 0.5, 0,5 or 2s. */
export function parseSeconds(text: string, most: number): number {
  const digits = /^\s*(\d+|\d*\.\d+|\d*,\d{1,2})\s*s?\s*$/.exec(text)?.[1];
  const seconds = Number(digits?.replace(",", "."));
  if (!(seconds > 0 && seconds <= most)) {
    throw new InvalidArgumentError(`Give a number of seconds above 0 and at most ${most}.`);
  }
  return seconds;
}

export function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65535) {
    throw new InvalidArgumentError("Give a port from 1 to 65535, or 0 for any that is free.");
  }
  return Number(text);
}

/** Reads a list of names in any letter case. PowerShell turns the commas of an unquoted list into spaces. */
export function parseNames<Name extends string>(
  text: string,
  known: readonly Name[],
  otherNames: Record<string, Name> = {},
): Name[] {
  const given = text.toLowerCase().match(/[^\s,]+/g) ?? [""];
  const names = given.map((word) => known.find((name) => name === word || name === otherNames[word]));
  if (names.every((name) => name !== undefined)) return [...new Set(names)];
  throw new InvalidArgumentError(`Give some of ${known.join(", ")}.`);
}
