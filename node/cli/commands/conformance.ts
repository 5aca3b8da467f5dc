import type { Command } from "commander";
import { messageOf } from "../../../common/errors.js";
import { plural } from "../../../common/format.js";
import type { ConformanceCheck } from "../../conformance/suite.js";
import { addPluginFiles, addPluginFlag, type PluginFlags } from "../custom-flags.js";
import { exitInterrupted } from "../process.js";
import { colours, EXIT, printable, printJson, say } from "../terminal.js";
import { watchForCtrlC } from "../watchdog.js";

interface RuleResult extends Pick<ConformanceCheck, "target" | "rule"> {
  status: "kept" | "broken" | "skipped";
  reason?: string;
}

async function runCheck(check: ConformanceCheck): Promise<RuleResult> {
  const { target, rule } = check;
  try {
    const { skipped } = await check.run();
    return skipped === undefined
      ? { target, rule, status: "kept" }
      : { target, rule, status: "skipped", reason: skipped };
  } catch (error) {
    return { target, rule, status: "broken", reason: messageOf(error) };
  }
}

function describeResult({ rule, status, reason }: RuleResult): string {
  const paint = { kept: colours.green, broken: colours.red, skipped: colours.dim }[status];
  return `  ${paint(status.padEnd(7))}  ${rule}${reason === undefined ? "" : `\n           ${printable(reason)}`}`;
}

export function addConformanceCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("conformance")
    .description("check that a plug-in replays from a seed, rejects altered messages and refuses misuse")
    .argument("[targets...]", "targets, schemes or patterns with * (default: every set of the plug-ins)")
    .option("--json", "print JSON");
  addPluginFlag(command).action(async (patterns: string[], flags: PluginFlags & { json?: boolean }) => {
    const plugins = await addPluginFiles(flags);
    if (patterns.length + plugins.length === 0) command.error("error: give --plugin, or name a target");
    const { conformanceChecks } = await import("../../conformance/suite.js");
    await watchForCtrlC(); // the checks play every step in this thread
    signal.throwIfAborted();
    signal.addEventListener("abort", exitInterrupted);
    const results: RuleResult[] = [];
    for (const check of conformanceChecks(patterns.length > 0 ? patterns : plugins)) {
      if (!flags.json && check.target !== results.at(-1)?.target) say(colours.bold(check.target));
      const result = await runCheck(check);
      await new Promise(setImmediate); // lets Ctrl-C through
      results.push(result);
      if (!flags.json) say(describeResult(result));
    }
    const broken = results.filter(({ status }) => status === "broken").length;
    process.exitCode = broken === 0 ? EXIT.yes : EXIT.rejected;
    if (flags.json) printJson(results);
    else say(`\n${broken === 0 ? "No rule" : plural(broken, "rule")} broken. That is no proof of security.`);
  });
}
