import type { Command } from "commander";
import { formatBytes, formatFacts, formatTarget } from "../../bench/format.js";
import type { Condition, DerivedTable, OwnValues } from "../../schemes/derivation.js";
import type { GivenSettings } from "../../schemes/settings.js";
import { resolveTarget } from "../../schemes/targets.js";
import { params, PARAMS_BASENAME, type TargetParams } from "../../workers/params.js";
import { addPluginFiles, addPluginFlag, withOwnTarget, type OwnWorkFlags } from "./own-work.js";
import { collect } from "./parsers.js";
import { addSettingFlags, givenSettings, warnOfIdleFlags } from "./shared-options.js";
import { colours, printable, printJson, strengthCell, table } from "./terminal.js";

interface ParamsFlags extends GivenSettings, OwnWorkFlags {
  json?: boolean;
}

const FIGURE = /^([<>≤] )?[\d,.^]+( B)?$|^none$| B to /;

function section({ title, columns, rows, note }: DerivedTable): string {
  const headings = columns.map((name, at) => ({
    title: name,
    numeric: rows.every((row) => FIGURE.test(row[at] ?? "")),
  }));
  return [colours.bold(title), table(headings, rows), ...(note ? [colours.dim(note)] : [])].join("\n");
}

function heading(found: TargetParams): string {
  const { strength, facts, parameters, derivation } = found;
  const given = derivation ? [] : Object.entries(parameters).map(([name, value]) => `${name}=${value}`);
  const lines = [
    `${colours.bold(printable(formatTarget(found)))}  ${strengthCell(strength)}`.trim(),
    strength?.warning && colours.yellow(strength.warning),
    strength?.claimedBits && `Its paper claims ${strength.claimedBits} bits.`,
    strength?.method,
    given.join(" "),
    formatFacts(facts).join(", "),
  ];
  return lines.filter(Boolean).join("\n");
}

function measuredSizes({ sizes, family }: TargetParams): DerivedTable {
  const rows = sizes.map(({ name, phase, leastBytes, mostBytes }) => {
    const ends = [...new Set([leastBytes, mostBytes])];
    return [name, phase, ends.map(formatBytes).join(" to ")];
  });
  const note = `From one run${family === "daa" ? `, under the basename "${PARAMS_BASENAME}"` : ""}.`;
  return { title: "Sizes, measured", columns: ["Message", "Phase", "Size"], rows, note };
}

function describeConditions(conditions: Condition[]): string {
  const rows = conditions.map(({ statement, holds, purpose }) => [
    statement,
    holds ? colours.green("holds") : colours.red("BROKEN"),
    purpose,
  ]);
  const broken = conditions.filter(({ holds }) => !holds).map(({ statement }) => statement);
  const verdict = broken.length === 0 ? "It meets every condition." : `It breaks: ${broken.join("; ")}.`;
  return `${section({ title: "Conditions of soundness", columns: ["Condition", "", "So that"], rows })}\n${verdict}`;
}

function describeParams(found: TargetParams): string {
  const { derivation, sizes } = found;
  return [
    heading(found),
    ...(sizes.length > 0 ? [section(measuredSizes(found))] : []),
    ...(derivation ? [...derivation.tables.map(section), describeConditions(derivation.conditions)] : []),
  ].join("\n\n");
}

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
    .option("--param <name=value>", "use your own value, as in k=4 or q=2^85-61; may be repeated", collect)
    .option("--json", "print JSON");
  addSettingFlags(addPluginFlag(command)).action(async (name: string, flags: ParamsFlags) => {
    await addPluginFiles(flags);
    const target = resolveTarget(name);
    const { param = [] } = flags;
    warnOfIdleFlags(flags, [target]);
    const options = { ...givenSettings(flags), signal };
    // A scheme that derives nothing may still run with other numbers.
    const found = target.scheme.derivation
      ? await params(name, { ...options, own: readOwnValues(param) })
      : await params(await withOwnTarget(name, { param: flags.param }, signal), options);
    if (flags.json) return printJson(found);
    console.log(describeParams(found));
  });
}
