// The flags that turn a comparison into an exit status.
import type { Command } from "commander";
import { EXACT_MEASURES, MEASURES, type Measure } from "../../bench/results/results.js";
import { unique } from "../../common/collections.js";
import { AttestlabError } from "../../common/errors.js";
import { parseIncrease } from "../../common/quantities.js";
import type { Gate } from "../../report/gate.js";
import { parseNames } from "./parsers.js";
import { EXIT, printable, tell, warn } from "./terminal.js";

export interface GateFlags {
  failOver?: number;
  gate?: Measure[];
}

/** A whole number may go without its sign. A bare 0.1 could mean a tenth or a thousandth, so it is refused. */
const parsePercent = (text: string): number =>
  parseIncrease(/^\s*\d+\s*$/.test(text) ? `${text}%` : text, "The allowance", { allowZero: true });

const parseMeasures = (text: string): Measure[] =>
  unique(parseNames(text, [...MEASURES, "exact"]).flatMap((name) => (name === "exact" ? EXACT_MEASURES : name)));

export function addGateFlags(command: Command): Command {
  return command
    .option(
      "--fail-over <percent>",
      "exit with 1 if work, memory or time grew by this, such as 1%, or bytes or rounds at all",
      parsePercent,
    )
    .option(
      "--gate <measures>",
      `judge only exact, or some of ${MEASURES.join(",")} (default: all that there are)`,
      parseMeasures,
    )
    .hook("preAction", () => {
      const { gate, failOver } = command.opts<GateFlags>();
      if (gate && failOver === undefined) command.error("error: --gate needs --fail-over");
    });
}

/** A regression gives status 1, even if other rows cannot be judged. Without one, such rows are an error. */
export function enforce({ regressions, refusals, doubts, measures }: Gate): void {
  for (const doubt of doubts) warn(printable(doubt));
  for (const regression of regressions) tell(`regression: ${printable(regression)}`);
  if (regressions.length > 0) {
    for (const refusal of refusals) warn(printable(refusal));
    process.exitCode = EXIT.rejected;
  } else if (refusals.length > 0) {
    const remedy = measures.includes("time") ? " Allow more, measure for longer, or give --gate exact." : "";
    throw new AttestlabError("UNMEASURABLE", `${refusals.join(" ")} So --fail-over cannot judge.${remedy}`);
  }
}
