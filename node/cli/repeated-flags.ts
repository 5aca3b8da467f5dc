// A flag that is given twice keeps both values, or is refused. By itself, commander drops the first in silence.
import { isDeepStrictEqual } from "node:util";
import type { Command, Option } from "commander";

/** A parser that gathers values gives another result than it would for the last one alone. */
function keepsEarlier({ parseArg }: Option, text: string | null, earlier: unknown, now: unknown): boolean {
  if (Array.isArray(earlier) && Array.isArray(now)) return earlier.every((value) => now.includes(value));
  if (isDeepStrictEqual(earlier, now)) return true;
  return parseArg !== undefined && text !== null && !isDeepStrictEqual(parseArg<unknown>(text, undefined), now);
}

export function refuseDroppedValues(command: Command): void {
  for (const option of command.options.filter(({ required, optional }) => required || optional)) {
    let earlier: unknown;
    // Commander's own listener comes first, and has stored the value by now.
    command.on(`option:${option.name()}`, (text: string | null) => {
      const now: unknown = command.getOptionValue(option.attributeName());
      if (earlier !== undefined && !keepsEarlier(option, text, earlier, now)) {
        command.error(`error: ${option.long} is given twice, with different values. Give it once`);
      }
      earlier = now;
    });
  }
}
