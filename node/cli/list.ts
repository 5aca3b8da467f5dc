import type { Command } from "commander";
import { formatBytes, formatOdds } from "../../bench/format.js";
import type { Facts } from "../../schemes/definition.js";
import { list, type TargetInfo } from "../../schemes/targets.js";
import { addOwnWorkFlags, withOwnWork, type OwnWorkFlags } from "./own-work.js";
import { colours, printJson, strengthCell, table, warningLines } from "./terminal.js";

const COLUMNS = [
  ...["Target", "Family", "Claimed", "Today"].map((title) => ({ title })),
  ...["Rounds", "Cheat's odds", "Key", "Matrix"].map((title) => ({ title, numeric: true })),
  { title: "Written in" },
  { title: "" },
];

function factCells({ rounds, soundnessBits, publicKeyBytes, matrixBytes }: Facts): string[] {
  const cell = (value: number | undefined, format: (value: number) => string): string =>
    value === undefined ? "" : format(value);
  return [
    cell(rounds, String),
    cell(soundnessBits, formatOdds),
    cell(publicKeyBytes, formatBytes),
    cell(matrixBytes, formatBytes),
  ];
}

function row({ target, family, strength, facts, implementation }: TargetInfo): string[] {
  const claimed = strength?.claimedBits ? `${strength.claimedBits} bits` : "";
  return [
    target,
    family,
    claimed,
    strengthCell(strength),
    ...factCells(facts),
    implementation,
    facts.forgeable ? colours.red("forgeable") : "",
  ];
}

export function addListCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("list")
    .description("list the targets, with their strength")
    .argument("[targets...]", 'schemes, families or patterns with *; "primitive" lists the building blocks')
    .option("--json", "print JSON, with the method of each estimate");
  addOwnWorkFlags(command).action(async (patterns: string[], flags: OwnWorkFlags & { json?: boolean }) => {
    const targets = list(await withOwnWork(patterns, flags, signal));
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
