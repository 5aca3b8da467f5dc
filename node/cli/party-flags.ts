// The flags of `play` and of the operator's commands.
import type { Command } from "commander";
import { KEY_SETTINGS, type KeySettings } from "../../schemes/catalog/settings.js";
import type { Address } from "../sockets/connections.js";
import type { PluginFlags } from "./own-work.js";
import { addSettingFlags, type PlayFlags } from "./shared-options.js";
import type { OutputFlags } from "./sheet-output.js";

export interface PartyFlags extends KeySettings, PluginFlags {
  as: string;
  state?: string;
}

export interface SideFlags extends PartyFlags, PlayFlags, OutputFlags {
  listen?: number;
  connect?: Address;
  host?: string;
  websocket?: true;
  origin?: string[];
  serve?: true;
  maxPending?: string;
  admitAnyone?: true;
  phase?: string;
  timeout?: number;
  attestation?: string;
}

export interface JobFlags {
  state: string;
  out?: string;
  signer?: boolean;
  json?: boolean;
}

export const addNames = (text: string, earlier?: string): string =>
  earlier === undefined ? text : `${earlier},${text}`;

/** What says who a party is. */
export function addPartyFlags(command: Command): Command {
  return addSettingFlags(command, KEY_SETTINGS)
    .argument("<target>", "a scheme's name alone means its strongest set, or that of the state")
    .requiredOption("--as <roles>", "this side's roles, with commas", addNames);
}
