// attestlab/conformance: the rules that every scheme here keeps, for a plug-in and for any test runner.
import type { InputOptions } from "../../schemes/local-inputs.js";
import { list, resolveTarget, type Target } from "../../schemes/targets.js";
import { HONEST_RULES } from "./honest.js";
import { MISUSE_RULES } from "./misuse.js";
import { Rehearsal, type Call } from "./rehearsal.js";
import { demandAccepted, type HonestRun } from "./rules.js";
import { TAMPERING_RULES } from "./tampering.js";

export interface ConformanceCheck {
  /** The target, with any variation of its inputs. */
  target: string;
  rule: string;
  /** Throws if the rule is broken. Where the rule does not apply, it says why. */
  run(): Promise<{ skipped?: string }>;
}

const RULES = { ...HONEST_RULES, ...TAMPERING_RULES, ...MISUSE_RULES };

async function playHonestly(target: Target, inputs: InputOptions): Promise<HonestRun> {
  const rehearsal = await Rehearsal.open(target, inputs);
  const calls: Call[] = [];
  const transcript = await rehearsal.play({ onCall: (call) => calls.push(call) });
  demandAccepted(transcript, "An honest run");
  return { rehearsal, inputs, transcript, calls };
}

function checksOf(target: Target, label: string, inputs: InputOptions): ConformanceCheck[] {
  let honest: Promise<HonestRun> | undefined;
  return Object.entries(RULES).map(([rule, check]) => ({
    target: label,
    rule,
    async run() {
      const skipped = await check(await (honest ??= playHonestly(target, inputs)));
      return typeof skipped === "string" ? { skipped } : {};
    },
  }));
}

/** Every rule on every target that the patterns select. A scheme's name stands for all of its targets. */
export function conformanceChecks(patterns: string | readonly string[]): ConformanceCheck[] {
  return list(patterns).flatMap(({ target: name }) => {
    const target = resolveTarget(name);
    const unlinkable = target.scheme.inputs.includes("basename");
    return [
      ...checksOf(target, name, {}),
      ...(unlinkable ? checksOf(target, `${name}, no basename`, { basename: null }) : []),
    ];
  });
}
