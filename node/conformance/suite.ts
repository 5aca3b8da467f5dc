// attestlab/conformance: the rules that every scheme here keeps, for a plug-in and for any test runner.
import { resolveTarget, selectEveryTarget, type Target } from "../../schemes/catalog/targets.js";
import type { InputOptions } from "../../schemes/shared/local-inputs.js";
import { HONEST_RULES } from "./honest.js";
import { MISUSE_RULES } from "./misuse.js";
import { Subject } from "./subject.js";
import { TAMPERING_RULES } from "./tampering.js";

export interface ConformanceCheck {
  /** The target, with any variation of its inputs. */
  target: string;
  rule: string;
  /** Throws if the rule is broken. Where the rule does not apply, it says why. */
  run(): Promise<{ skipped?: string }>;
}

function checksOf(target: Target, label: string, inputs: InputOptions): ConformanceCheck[] {
  let subject: Promise<Subject> | undefined;
  return Object.entries({ ...HONEST_RULES, ...TAMPERING_RULES, ...MISUSE_RULES }).map(([rule, check]) => ({
    target: label,
    rule,
    async run() {
      const skipped = await check(await (subject ??= Subject.open(target, inputs)));
      return typeof skipped === "string" ? { skipped } : {};
    },
  }));
}

/** Every rule on every target that the patterns select. A scheme's name stands for all of its targets. */
export function conformanceChecks(patterns: string | readonly string[]): ConformanceCheck[] {
  return selectEveryTarget(patterns).flatMap(({ name }) => {
    const target = resolveTarget(name);
    const unlinkable = target.scheme.inputs.includes("basename");
    return [
      ...checksOf(target, name, {}),
      ...(unlinkable ? checksOf(target, `${name}, no basename`, { basename: null }) : []),
    ];
  });
}
