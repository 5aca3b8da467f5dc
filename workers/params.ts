// What follows from a target's parameters: its strength, the sizes of a real run, and what its scheme can derive.
import { AttestlabError } from "../common/errors.js";
import { checkOptions, optional, optionalSignal, type Optional, type OptionsOf } from "../common/options.js";
import { SETTING_OPTIONS, withSettings } from "../schemes/catalog/settings.js";
import { describeTarget, resolveTarget, type TargetInfo } from "../schemes/catalog/targets.js";
import type { Derivation, OwnValues } from "../schemes/shared/derivation.js";
import { noEstimate } from "../schemes/shared/strength.js";
import { run } from "./run.js";
import type { Message } from "./transcript.js";

export const PARAMS_BASENAME = "zone 7";

const PARAMS_OPTIONS = {
  ...SETTING_OPTIONS,
  /** Values in place of the set's own, for a scheme that derives its bounds. They are not run. */
  own: optional() as Optional<OwnValues>,
  signal: optionalSignal,
};

export type ParamsOptions = OptionsOf<typeof PARAMS_OPTIONS>;

/** One kind of message in one run. Its size may differ from round to round. */
export interface MessageSize {
  name: string;
  /** In which it is first sent. */
  phase: string;
  leastBytes: number;
  mostBytes: number;
}

export interface TargetParams extends TargetInfo {
  /** What the roles are created with. */
  parameters: Record<string, string | number>;
  /** Measured. Empty for one's own values, and for a building block. */
  sizes: MessageSize[];
  derivation: Derivation | null;
}

function sizesOf(messages: readonly Message[]): MessageSize[] {
  const sizes = new Map<string, MessageSize>();
  for (const { name, phase, size } of messages) {
    const seen = sizes.get(name) ?? { name, phase, leastBytes: size, mostBytes: size };
    sizes.set(name, {
      ...seen,
      leastBytes: Math.min(seen.leastBytes, size),
      mostBytes: Math.max(seen.mostBytes, size),
    });
  }
  return [...sizes.values()];
}

export async function params(targetName: string, options: ParamsOptions = {}): Promise<TargetParams> {
  checkOptions(PARAMS_OPTIONS, options);
  const { own = {}, ...runOptions } = options;
  const target = withSettings(resolveTarget(targetName), options);
  const { scheme, choice } = target;
  const info = describeTarget(target);
  const derivation = (await scheme.derivation?.(choice, own)) ?? null;

  const changes = Object.entries(own).map(([name, value]) => `${name}=${value}`);
  if (changes.length > 0) {
    if (!derivation) throw new AttestlabError("BAD_ARGUMENT", `${target.name} derives nothing from one's own values.`);
    const strength = noEstimate(
      "See the estimate of each problem.",
      "These values are derived only, and were not run.",
    );
    const name = `${target.name} with ${changes.join(", ")}`;
    return { ...info, target: name, facts: {}, strength, parameters: {}, sizes: [], derivation };
  }

  const isRun = scheme.family !== "primitive";
  const played = isRun ? await run(target.name, { ...runOptions, seed: "params", basename: PARAMS_BASENAME }) : null;
  return { ...info, parameters: scheme.binding.params(choice), sizes: sizesOf(played?.messages ?? []), derivation };
}
