import type { Command } from "commander";
import { paramsSheet } from "../../../report/tables/params.js";
import type { GivenSettings } from "../../../schemes/catalog/settings.js";
import { resolveTarget } from "../../../schemes/catalog/targets.js";
import type { OwnValues } from "../../../schemes/shared/definition.js";
import { params } from "../../../workers/params.js";
import { addPluginFiles, addPluginFlag, expandTarget, type CustomFlags } from "../custom-flags.js";
import { collect } from "../parsers.js";
import { addSettingFlags, givenSettings, warnOfIdleFlags } from "../shared-options.js";
import { addOutputFlags, printResult, type OutputFlags } from "../sheet-output.js";

type ParamsFlags = GivenSettings & CustomFlags & OutputFlags;

function readOwnValues(assignments: string[]): OwnValues {
  const entries = assignments.map((text): [string, string] => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (name === undefined || value === undefined) throw new Error(`--param takes name=value here, but got "${text}".`);
    return [name.trim(), value.trim()];
  });
  const twice = entries.find(([name], at) => entries.findIndex(([other]) => other === name) < at);
  if (twice) throw new Error(`--param gives ${twice[0]} twice.`);
  return Object.fromEntries(entries);
}

export function addParamsCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("params")
    .description("show what follows from a target's parameters: sizes, bounds and strength")
    .argument("<target>", "scheme[/set][+option...]")
    .option("--param <name=value>", "use your own value, as in k=4 or q=2^85-61; may be repeated", collect);
  addOutputFlags(addSettingFlags(addPluginFlag(command))).action(async (name: string, flags: ParamsFlags) => {
    await addPluginFiles(flags);
    const target = resolveTarget(name);
    const { param = [] } = flags;
    warnOfIdleFlags(flags, [target]);
    const options = { ...givenSettings(flags), signal };
    // A scheme that derives nothing may still run with other numbers.
    const found = target.scheme.derivation
      ? await params(name, { ...options, own: readOwnValues(param) })
      : await params(await expandTarget(name, { param: flags.param }, signal), options);
    await printResult(flags, found, () => paramsSheet(found));
  });
}
