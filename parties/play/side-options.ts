// The options of one run, checked against the side that would play it.
import { refuseArgument } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import { INPUT_OPTIONS, localInputs, type InputOptions } from "../../schemes/shared/local-inputs.js";
import { PCRS_OPTION } from "../../workers/boot-state.js";
import { pickNames, type Names } from "../identity.js";
import type { Side } from "../state/side.js";
import { MAX_TIMEOUT_SECONDS } from "../wire/peer.js";
import type { SideRunSettings } from "./session.js";

export const SIDE_OPTIONS = {
  ...INPUT_OPTIONS,
  ...PCRS_OPTION,
  /** By default a platform joins, and once it has joined it attests. A card proves, and the other roles follow. */
  phases: opt.unchecked<Names>(),
  /** Admits any key that arrives in the run. By default only a side that plays one run and knows nobody does so. */
  admitAnyone: opt.flag,
  /** The side waits this many seconds for each whole frame. The default is 30. */
  timeout: opt.above0(MAX_TIMEOUT_SECONDS),
  signal: opt.signal,
  /** Hears of each message that crosses the wire. */
  onMessage: opt.callback<SideRunSettings["onMessage"]>(),
};

export type SideOptions = opt.OptionsOf<typeof SIDE_OPTIONS>;

/** An order names a pseudonym under one basename, so a verifier that takes any would let its platform through. */
export function checkBasename({ judge, target, revocations: { all } }: Side, { basename }: InputOptions): void {
  if (basename !== undefined || judge === undefined || !target.scheme.operator?.order) return;
  if (![...all.values()].some(({ kind }) => kind !== "leaked-key")) return;
  const reason = "This verifier lists an order, which holds only under a basename.";
  refuseArgument(`${reason} Give --basename, or --no-basename (null) to go without.`);
}

/** Some TPMs sign what their host hands them, and a setting that would change nothing must not seem to protect. */
export function checkLoneTpm({ roles, surveys }: Side, { message, basename }: InputOptions): void {
  if (roles.join() !== "tpm" || (message ?? basename ?? undefined) === undefined) return;
  if (surveys.some(({ takeInputs }) => takeInputs.has("tpm"))) return;
  refuseArgument("This TPM takes its message and its basename from its host. Give them there.");
}

export function settingsOf({ target, bootState }: Side, options: SideOptions, serves: boolean): SideRunSettings {
  bootState.requireTpm();
  if (options.admitAnyone && bootState.gate) refuseArgument("This issuer has roots, so it cannot admit anyone.");
  const inputs = localInputs({ message: options.message, basename: options.basename ?? null });
  const known = target.phases.map(({ name }) => name);
  return {
    serves,
    phases: options.phases === undefined ? null : pickNames(options.phases, known, "phase", target.name),
    inputs: { ...inputs, quote: bootState.quoteFor(options.pcrs) },
    admitAnyone: options.admitAnyone,
    onMessage: options.onMessage,
  };
}
