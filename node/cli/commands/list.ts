import type { Command } from "commander";
import { SHEET_FORMATS } from "../../../common/sheet/sheet.js";
import { schemesSheet, targetsSheet } from "../../../report/tables/list.js";
import { chooseTargets, list, type TermsOptions } from "../../../schemes/catalog/terms.js";
import { addCustomFlags, expandPatterns, type CustomFlags } from "../custom-flags.js";
import { addOutputFlags, printResult, type OutputFlags } from "../sheet-output.js";
import { addStrengthFlag } from "../terms-flags.js";

export function addListCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("list")
    .description("list the schemes, or the targets that are named, with their strength")
    .argument("[targets...]", 'schemes, families or patterns with *; "primitive" lists the building blocks');
  const json = "print JSON, with every target and the method of each estimate";
  addOutputFlags(addCustomFlags(addStrengthFlag(command)), SHEET_FORMATS, { json });
  command.action(async (typed: string[], flags: CustomFlags & OutputFlags & TermsOptions) => {
    const patterns = await expandPatterns(typed, flags, signal);
    const { strength } = flags;
    const targets = list(patterns, { strength });
    await printResult(flags, targets, () => {
      if (strength !== undefined) return targetsSheet(targets, chooseTargets(patterns, { strength }).terms);
      return patterns.length === 0 ? schemesSheet(targets) : targetsSheet(targets);
    });
  });
}
