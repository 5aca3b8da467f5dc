import type { Command } from "commander";
import { list, type TargetInfo } from "../../schemes/targets.js";
import { colours, printJson, strengthCell, table, warningLines } from "./terminal.js";

const COLUMNS = [
  { title: "Target" },
  { title: "Family" },
  { title: "Claimed" },
  { title: "Today" },
  { title: "Phases" },
];

function row({ target, family, strength, phases }: TargetInfo): string[] {
  const claimed = strength?.claimedBits ? `${strength.claimedBits} bits` : "";
  return [target, family, claimed, strengthCell(strength), phases.join(" ")];
}

export function addListCommand(program: Command): void {
  program
    .command("list")
    .description("list the targets, with their strength")
    .argument("[targets...]", 'schemes, families or patterns with *; "primitive" lists the building blocks')
    .option("--json", "print JSON, with the method of each estimate")
    .action((patterns: string[], flags: { json?: boolean }) => {
      const targets = list(patterns);
      if (flags.json) return printJson(targets);
      const hint = colours.dim(
        'A scheme\'s name alone means its first target. "list primitive" shows the building blocks.',
      );
      const sections = [
        table(COLUMNS, targets.map(row)),
        warningLines(targets).join("\n"),
        patterns.length > 0 ? "" : hint,
      ];
      console.log(sections.filter(Boolean).join("\n\n"));
    });
}
