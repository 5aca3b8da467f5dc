import type { Command } from "commander";
import { schemesSheet, targetsSheet } from "../../../report/tables/list.js";
import { list } from "../../../schemes/catalog/targets.js";
import { addOwnWorkFlags, withOwnWork, type OwnWorkFlags } from "../own-work.js";
import { addOutputFlags, printResult, TEXT_FORMATS, type OutputFlags } from "../sheet-output.js";

export function addListCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("list")
    .description("list the schemes, or the targets that are named, with their strength")
    .argument("[targets...]", 'schemes, families or patterns with *; "primitive" lists the building blocks');
  const json = "print JSON, with every target and the method of each estimate";
  addOutputFlags(addOwnWorkFlags(command), TEXT_FORMATS, { json }).action(
    async (typed: string[], flags: OwnWorkFlags & OutputFlags) => {
      const patterns = await withOwnWork(typed, flags, signal);
      const targets = list(patterns);
      await printResult(flags, targets, () => (patterns.length === 0 ? schemesSheet : targetsSheet)(targets));
    },
  );
}
