// The flags of `play` and of the operator's commands.
import type { Command } from "commander";
import { KEY_SETTINGS, type KeySettings } from "../../schemes/catalog/settings.js";
import type { PluginFlags } from "./custom-flags.js";
import { addSettingFlags } from "./shared-options.js";
import { addBootStateFlags, addTpmFlags, type BootStateFlags, type TpmFlags } from "./tpm-flags.js";

export interface PartyFlags extends KeySettings, PluginFlags, TpmFlags, BootStateFlags {
  as: string;
  state?: string;
}

export const addNames = (text: string, earlier?: string): string =>
  earlier === undefined ? text : `${earlier},${text}`;

/** Adds the argument and the flags that say who a party is. */
export function addPartyFlags(command: Command, ofPcrs?: string): Command {
  addSettingFlags(command, KEY_SETTINGS)
    .argument("<target>", "a scheme's name alone means its strongest set, or that of the state")
    .requiredOption("--as <roles>", "this side's roles, with commas", addNames);
  return addBootStateFlags(addTpmFlags(command), ofPcrs);
}
