// The flags that choose each scheme's set by its strength.
import { Option, type Command } from "commander";
import * as opt from "../../common/options.js";
import { TERMS_OPTIONS, type TermsOptions } from "../../schemes/catalog/terms.js";

export function addStrengthFlag(command: Command): Command {
  const about = "take each scheme's cheapest set with this many bits and no known weakness";
  return command.addOption(new Option("--strength <bits>", about).conflicts("param"));
}

export function addTermsFlags(command: Command): Command {
  const about = "take each scheme's first set, as the papers had them (default: 128 bits for a family)";
  return addStrengthFlag(command).addOption(new Option("--as-published", about).conflicts("strength"));
}

export const givenTerms = (flags: TermsOptions): TermsOptions => opt.pick(TERMS_OPTIONS, flags);
