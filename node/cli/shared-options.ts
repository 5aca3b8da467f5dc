// The flags that say what a run does: its settings, its message, its basename and its build.
import type { Command } from "commander";
import * as opt from "../../common/options.js";
import { ALL_SETTINGS, checkRevocable, SETTING_OPTIONS, type GivenSettings } from "../../schemes/catalog/settings.js";
import type { Target } from "../../schemes/catalog/targets.js";
import { DEFAULT_BASENAME, DEFAULT_MESSAGE, type InputOptions } from "../../schemes/shared/local-inputs.js";
import { warn } from "./terminal.js";
import { addTpmFlags, type TpmFlags } from "./tpm-flags.js";

export interface PlayFlags extends GivenSettings, TpmFlags {
  message?: string;
  basename?: string | false;
  simd: boolean;
}

const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

export function addSettingFlags(command: Command, settings = ALL_SETTINGS): Command {
  for (const { name, placeholder, description } of settings)
    command.option(`${flagOf(name)} <${placeholder}>`, description);
  return command;
}

export function refuseBothBasenames(command: Command): Command {
  const given = new Set<string>();
  const note = (flag: string) => (): void => {
    given.add(flag);
    if (given.size > 1) command.error("error: give --basename or --no-basename, not both");
  };
  return command.on("option:basename", note("--basename")).on("option:no-basename", note("--no-basename"));
}

export function addBasenameFlags(command: Command): Command {
  return refuseBothBasenames(command)
    .option("--basename <text>", `signatures under one basename can be linked (default: "${DEFAULT_BASENAME}")`)
    .option("--no-basename", "sign so that nothing can be linked");
}

export type BasenameFlags = Pick<PlayFlags, "basename">;

export const basenameOf = ({ basename }: BasenameFlags): InputOptions["basename"] =>
  basename === false ? null : basename;

/** Adds the flags of every command that plays a scheme. */
export const addPlayFlags = (command: Command): Command => addTpmFlags(addWorkFlags(command));

/** Adds the same flags, without those for a real TPM. */
export function addWorkFlags(command: Command): Command {
  addSettingFlags(command).option("--message <text>", `what to sign (default: "${DEFAULT_MESSAGE}")`);
  return addBasenameFlags(command).option("--no-simd", "use the scalar build");
}

function takesFlag({ scheme }: Target, name: string): boolean {
  return [...scheme.inputs, ...(scheme.binding.settings ?? []).map((setting) => setting.name)].includes(name);
}

/** Picks the settings that were given, as they were typed. */
export const givenSettings = (flags: GivenSettings): GivenSettings => opt.pick(SETTING_OPTIONS, flags);

export function warnOfIdleFlags(flags: Partial<PlayFlags>, targets: Target[]): void {
  checkRevocable(targets, flags);
  const given = [
    ...(["message", "basename"] as const).filter((name) => flags[name] !== undefined),
    ...Object.keys(givenSettings(flags)),
  ];
  for (const name of given.filter((flag) => !targets.some((target) => takesFlag(target, flag)))) {
    warn(`${flagOf(name)} has no effect on ${targets.map((target) => target.name).join(", ")}.`);
  }
}

export function inputsOf({ message, basename, simd }: PlayFlags): InputOptions & { simd: boolean } {
  return { message, basename: basenameOf({ basename }), simd };
}

/** Turns the other flags into library options, and says so if any flag would have no effect. */
export function playOptions(flags: PlayFlags, targets: Target[]): InputOptions & { simd: boolean } {
  warnOfIdleFlags(flags, targets);
  return inputsOf(flags);
}
