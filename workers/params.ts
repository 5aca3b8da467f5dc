// What follows from a target's parameters: its strength, the sizes of a real run, and what its scheme can derive.
import { groupBy } from "../common/collections.js";
import { refuseArgument } from "../common/errors.js";
import * as opt from "../common/options.js";
import { SETTING_OPTIONS } from "../schemes/catalog/settings.js";
import { describeTarget, resolveTarget, withSettings, type TargetInfo } from "../schemes/catalog/targets.js";
import type { Derivation, OwnValues } from "../schemes/shared/definition.js";
import { noEstimate } from "../schemes/shared/strength.js";
import { run } from "./run.js";
import type { Message } from "./transcript.js";

export const PARAMS_BASENAME = "zone 7";

const PARAMS_OPTIONS = {
  ...SETTING_OPTIONS,
  /** Values in place of the set's own, for a scheme that derives its bounds. They are not run. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-assertion -- it keeps the type's name in the .d.ts
  own: opt.unchecked() as opt.Optional<OwnValues>,
  signal: opt.signal,
};

export type ParamsOptions = opt.OptionsOf<typeof PARAMS_OPTIONS>;

/** The size of one kind of message may differ from round to round of a run. */
export interface MessageSize {
  name: string;
  /** The message is first sent in this phase. */
  phase: string;
  leastBytes: number;
  mostBytes: number;
}

export interface TargetParams extends TargetInfo {
  /** The roles are created with these parameters. */
  parameters: Record<string, string | number>;
  /** The sizes are measured in a run, so one's own values and building blocks have none. */
  sizes: MessageSize[];
  derivation: Derivation | null;
}

function sizesOf(messages: readonly Message[]): MessageSize[] {
  return [...groupBy(messages, ({ name }) => name)].map(([name, sent]) => {
    const sizes = sent.map(({ size }) => size);
    return { name, phase: sent[0].phase, leastBytes: Math.min(...sizes), mostBytes: Math.max(...sizes) };
  });
}

export async function params(targetName: string, options: ParamsOptions = {}): Promise<TargetParams> {
  opt.check(PARAMS_OPTIONS, options);
  const { own = {}, ...runOptions } = options;
  const target = withSettings(resolveTarget(targetName), options);
  const { scheme, choice } = target;
  const info = describeTarget(target);
  const derivation = (await scheme.derivation?.(choice, own)) ?? null;

  const changes = Object.entries(own).map(([name, value]) => `${name}=${value}`);
  if (changes.length > 0) {
    if (!derivation) refuseArgument(`${target.name} derives nothing from one's own values.`);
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
